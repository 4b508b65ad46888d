package physics3d

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/internal/figure"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
	"github.com/orrery-ecs/orrery/system/transform"
)

// part is an entity's collider, placed in the world. All that a query reads of it follows from
// the components alone, bit for bit, whichever way it came to be there.
type part struct {
	entity entity.Entity
	id     int32 // in the index
	awake  int32 // its place in the roster's list, from 1; 0 while it is static
	placed bool  // it has a shape, and is in the index
	// ball is set for a sphere about its entity with an even scale, whose rotation does not count.
	ball bool
	// due is set until it has been looked at.
	due bool
	// fresh is set from then until the next step, if it is static.
	fresh bool

	// What it was made from.
	local    transform.Transform
	collider Collider
	parent   entity.Entity
	stamp    uint64         // of the parent's pose
	borrowed *figure.Figure // from its model or mesh

	// offset leads from the entity to the shape's origin. around is the shape's bounds, seen from there.
	offset mgl64.Vec3
	around broad.Bounds
	middle mgl64.Vec3 // of its bounds, in the world
	shape  solid.Solid
	mesh   *sharedMesh
}

var (
	transformRule = shadow.RuleFor[transform.Transform]()
	colliderRule  = shadow.RuleFor[Collider]()
	nowhere       transform.Transform
)

func (s *Space) localOf(e entity.Entity) *transform.Transform {
	if t := s.transforms.Get(e); t != nil {
		return t
	}
	return &nowhere
}

func (p *part) bounds() broad.Bounds {
	return broad.Bounds{Middle: p.middle, Half: p.around.Half, Radius: p.around.Radius}
}

// rest puts p where the index keeps what stays, and stray where it keeps what moves.
func (s *Space) rest(p *part) {
	bounds := p.bounds()
	s.index.Put(p.id, uint64(p.entity.ID()), &bounds, p.collider.tags())
}

func (s *Space) stray(p *part) {
	s.index.Move(p.id, uint64(p.entity.ID()), &p.middle, p.around.Radius, p.collider.tags())
}

// look brings a member's part up to date, within a pass of the poses.
func (s *Space) look(p *part) {
	t, c := s.localOf(p.entity), s.colliders.Get(p.entity)
	isRoot := p.parent == entity.Entity{}
	switch {
	case colliderRule.Differs(&p.collider, c), !isRoot && s.poses.Of(p.parent).Stamp != p.stamp,
		p.borrowed != nil && s.meshes.differs(p):
		s.place(p)
	case !transformRule.Differs(&p.local, t):
	case isRoot && p.placed && p.onlyMoved(t) && inRange(&t.Position):
		p.local = *t
		s.shift(p, &t.Position)
		s.stray(p)
	default:
		s.place(p)
	}
}

func (p *part) onlyMoved(t *transform.Transform) bool {
	return (p.ball && t.Rotation.Dot(t.Rotation) <= huge || t.Rotation == p.local.Rotation) && t.Scale == p.local.Scale
}

// place makes p anew from the components.
func (s *Space) place(p *part) {
	e, before := p.entity, p.bounds()
	s.count(p, -1)
	defer s.count(p, 1)
	transformRule.Take(&p.local, s.localOf(e))
	colliderRule.Take(&p.collider, s.colliders.Get(e))
	p.parent = e.Parent()
	p.stamp = s.poses.Of(p.parent).Stamp
	origin, err := s.form(p)
	if !s.faults.Note(e, err) {
		s.index.Remove(p.id)
		p.placed = false
		return
	}
	s.shift(p, &origin)
	if p.placed && (p.bounds() != before || s.index.Moving(p.id)) {
		s.stray(p)
	} else {
		s.rest(p)
	}
	p.placed = true
}

// count keeps the counts of sensors true across a change to p.
func (s *Space) count(p *part, sign int) {
	if p.placed && p.collider.Sensor {
		if s.sensors += sign; p.awake == 0 {
			s.stillSensors += sign
		}
	}
}

// form gives p its shape, and returns where its entity is.
func (s *Space) form(p *part) (origin mgl64.Vec3, err error) {
	c, t := &p.collider, &p.local
	scale, meshErr := s.meshes.take(p)
	if err = c.check(); err != nil {
		return origin, err
	}
	if meshErr != nil {
		return origin, meshErr
	}
	rotation := t.Rotation
	p.ball = c.Shape == Sphere && c.Offset == mgl64.Vec3{} && t.Scale[0] == t.Scale[1] && t.Scale[1] == t.Scale[2]
	if p.ball && rotation.Dot(rotation) <= huge {
		rotation = mgl64.Quat{}
	}
	var m mgl64.Mat4
	if affine.Set(&m, &t.Position, &rotation, &t.Scale); p.parent != (entity.Entity{}) {
		s.poses.Of(p.parent).Carry(&m)
	}
	origin = mgl64.Vec3{m[12], m[13], m[14]}
	m[12], m[13], m[14] = 0, 0, 0
	p.offset = mgl64.Vec3{}
	if c.Offset != p.offset {
		p.offset = m.Mul4x1(c.Offset.Vec4(0)).Vec3()
	}
	switch c.Shape {
	case Box:
		p.shape, err = solid.Box(&m, c.Width, c.Height, c.Depth)
	case Sphere:
		p.shape, err = solid.Sphere(&m, c.Diameter)
	case Capsule:
		p.shape, err = solid.Capsule(&m, c.Diameter, c.Height)
	case Triangles:
		m = m.Mul4(mgl64.Scale3D(scale[0], scale[1], scale[2]))
		p.shape, err = solid.Triangles(&m, p.mesh.mesh)
	}
	if err != nil {
		return origin, fmt.Errorf("%v: %w", c.Shape, err)
	}
	if !inRange(&origin) || !inRange(&p.offset) {
		return origin, errAstray
	}
	b := p.shape.Bounds()
	p.around = broad.Between(b.Min, b.Max)
	if pill, ok := p.shape.Pill(); ok {
		p.around.Radius = pill.B.Len() + pill.Radius
	}
	return origin, nil
}

// errAstray has no numbers, so that an entity which falls for ever is reported once.
var errAstray = fmt.Errorf("its place is not a number, or is beyond ±%v", huge)

// shift puts a part that has a shape where its entity is.
func (s *Space) shift(p *part, origin *mgl64.Vec3) {
	x, y, z := origin[0]+p.offset[0], origin[1]+p.offset[1], origin[2]+p.offset[2]
	p.shape.MoveTo(x, y, z)
	x, y, z = x+p.around.Middle[0], y+p.around.Middle[1], z+p.around.Middle[2]
	p.middle[0], p.middle[1], p.middle[2] = x, y, z
	if far := math.Abs(x) + math.Abs(y) + math.Abs(z); far > s.extent {
		s.extent = far
	}
}

// moved takes up, in the middle of a step, that a member's Transform was written. Its
// descendants follow at the next sync.
func (s *Space) moved(p *part) {
	s.poses.Begin()
	s.look(p)
	for range p.entity.Children() {
		s.dragged = true
		break
	}
}
