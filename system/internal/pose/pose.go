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
	answer  mgl64.Mat4
	pass    uint64
	parents *entity.Private[parentPose]
	path    []entity.Entity
}

type parentPose struct {
	pass   uint64
	matrix mgl64.Mat4
}

// NewCache returns a cache that ends as an [entity.Private] does. local is a [Local] that
// writes in place, since copying a matrix costs more than making it.
func NewCache(s *entity.Store, local func(*mgl64.Mat4, entity.Entity)) *Cache {
	return &Cache{local: local, pass: 1, parents: entity.NewPrivate[parentPose](s)}
}

// Begin starts a pass, in which no transform and no parent may change.
func (c *Cache) Begin() { c.pass++ }

// Matrix returns what leads from e's space to the world's. It is good until the next call.
func (c *Cache) Matrix(e entity.Entity) *mgl64.Mat4 {
	c.local(&c.answer, e)
	if parent := e.Parent(); parent != (entity.Entity{}) {
		affine.Prepend(&c.answer, c.ofParent(parent))
	}
	return &c.answer
}

// Position returns where e's origin is in the world.
func (c *Cache) Position(e entity.Entity) mgl64.Vec3 { return c.Matrix(e).Col(3).Vec3() }

func (c *Cache) ofParent(e entity.Entity) *mgl64.Mat4 {
	var above *mgl64.Mat4
	c.path = c.path[:0]
	for ; e != (entity.Entity{}); e = e.Parent() {
		if known := c.parents.Get(e); known != nil && known.pass == c.pass {
			above = &known.matrix
			break
		}
		c.path = append(c.path, e)
	}
	for _, e := range slices.Backward(c.path) {
		pose := c.parents.Ensure(e)
		pose.pass = c.pass
		c.local(&pose.matrix, e)
		if above != nil {
			affine.Prepend(&pose.matrix, above)
		}
		above = &pose.matrix
	}
	return above
}
