// Package pose works out where an entity is in the world, from the transforms of the
// entity and its ancestors. It is the one place that walks a hierarchy for that.
//
// [Climb] answers for one entity, and keeps nothing. A [Cache] answers for many.
package pose

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

// Local returns the matrix that leads from an entity's space to its parent's.
type Local func(entity.Entity) mgl64.Mat4

// Climb takes m, which leads to the space of the entity from, on to the space of its
// ancestor until. The zero Entity stands for the world.
//
// It multiplies from the leaf up. The rules of games and recorded runs depend on the last
// bits of that, so it must not share the order of a Cache.
func Climb(m mgl64.Mat4, from, until entity.Entity, local Local) mgl64.Mat4 {
	for e := from; e != until; e = e.Parent() {
		m = local(e).Mul4(m)
	}
	return m
}

// Cache remembers parents, so that a pass over a hierarchy takes linear time however
// deep that is. It multiplies from the root down.
type Cache struct {
	local   func(*mgl64.Mat4, entity.Entity)
	marks   func(entity.Entity) Marks
	answer  mgl64.Mat4
	pass    uint64
	stamps  uint64
	parents *entity.Private[Parent]
	path    []entity.Entity

	// Siblings tend to come together, so the last parent is kept at hand.
	last     entity.Entity
	lastID   entity.ID
	lastPose *Parent
	world    Parent
}

// Marks is bits that an entity hands down to all its descendants.
type Marks uint8

// Parent is what an entity hands down.
type Parent struct {
	// Stamp changes whenever the rest does, and no two entities have the same. The world's is 0.
	Stamp uint64
	// Marks is the entity's own, and those of its ancestors.
	Marks Marks

	pass   uint64
	matrix mgl64.Mat4
}

// Carry takes m, which leads to the parent's space, on to the world's.
func (p *Parent) Carry(m *mgl64.Mat4) { affine.Prepend(m, &p.matrix) }

// NewCache returns a cache that ends as an [entity.Private] does, and is in no snapshot. local is
// a [Local] that writes in place, since copying a matrix costs more than making it.
func NewCache(s *entity.Store, local func(*mgl64.Mat4, entity.Entity)) *Cache {
	c := &Cache{local: local, marks: func(entity.Entity) Marks { return 0 }, parents: entity.NewPrivate[Parent](s).Transient()}
	c.Begin()
	return c
}

// HandDown sets what gives an entity's own marks. By default none has any.
func (c *Cache) HandDown(own func(entity.Entity) Marks) { c.marks = own }

// Begin starts a pass, in which no transform, mark or parent may change.
func (c *Cache) Begin() {
	c.pass++
	c.last, c.lastID, c.lastPose = entity.Entity{}, 0, &c.world
}

// Matrix returns what leads from e's space to the world's. It is good until the next call.
func (c *Cache) Matrix(e entity.Entity) *mgl64.Mat4 {
	c.local(&c.answer, e)
	if parent := e.Parent(); parent != (entity.Entity{}) {
		c.Of(parent).Carry(&c.answer)
	}
	return &c.answer
}

// Position returns where e's origin is in the world.
func (c *Cache) Position(e entity.Entity) mgl64.Vec3 { return c.Matrix(e).Col(3).Vec3() }

// Marks returns e's own, and those of its ancestors.
func (c *Cache) Marks(e entity.Entity) Marks { return c.marks(e) | c.Of(e.Parent()).Marks }

// Of returns what e hands down. The zero Entity stands for the world.
func (c *Cache) Of(e entity.Entity) *Parent {
	if e != c.last {
		c.find(e)
	}
	return c.lastPose
}

// Above is Of for e's parent, whose ID the caller knows. For a root, and among siblings, it need
// not ask the store.
func (c *Cache) Above(e entity.Entity, parent entity.ID) *Parent {
	if parent == 0 {
		return &c.world
	}
	if parent != c.lastID {
		c.findAbove(e)
	}
	return c.lastPose
}

// findAbove is apart so that Above inlines.
//
//go:noinline
func (c *Cache) findAbove(e entity.Entity) { c.find(e.Parent()) }

func (c *Cache) find(e entity.Entity) {
	above := &c.world
	c.last, c.lastID, c.path = e, e.ID(), c.path[:0]
	for ; e != (entity.Entity{}); e = e.Parent() {
		if known := c.parents.Get(e); known != nil && known.pass == c.pass {
			above = known
			break
		}
		c.path = append(c.path, e)
	}
	for _, e := range slices.Backward(c.path) {
		pose := c.parents.Ensure(e)
		c.refresh(pose, e, above)
		above = pose
	}
	c.lastPose = above
}

func (c *Cache) refresh(pose *Parent, e entity.Entity, above *Parent) {
	old, marks := pose.matrix, c.marks(e)|above.Marks
	if c.local(&pose.matrix, e); above != &c.world {
		above.Carry(&pose.matrix)
	}
	if pose.Stamp == 0 || marks != pose.Marks || pose.matrix != old {
		c.stamps++
		pose.Stamp, pose.Marks = c.stamps, marks
	}
	pose.pass = c.pass
}
