package physics2d

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/physics2d/internal/broad"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// node is what the engine has of an entity. A part has only a shape, on the body of an
// ancestor. Any other node has a body of its own, unless its values were refused.
type node struct {
	body  *cp.Body
	shape *cp.Shape
	leaf  *broad.Leaf
	// leaves has the shapes on the body, which is crowded once they have been more than
	// fewShapes, and always in an exact space. The last settle to go over them is in settled.
	leaves  []*broad.Leaf
	crowded bool
	settled uint64

	// The components as they were last read or written, to tell a user's edit.
	transform shadow.Of[transform.Transform]
	spec      shadow.Of[Body]
	collider  shadow.Of[Collider]
	points    []mgl64.Vec2         // the collider's own slice
	parent    *shadow.Of[ancestry] // nil for a root

	solid, part bool
	// stale is set if the body is to be placed anew, whether or not there is an edit.
	stale  bool
	entity entity.Entity
	// placed is where the user last put the body.
	placed placement
	// stretch leads from the entity's space to that of the body.
	stretch affine
	// nudges is how often this step has found the body stuck in another.
	nudges int
	// pushed is what acted on it in the last step, and touched the last step with a contact.
	pushed  push
	touched uint64
	// problem is what was last reported.
	problem string
}

// ancestry is what a node depends on above it.
type ancestry struct {
	// matrix leads from the parent's space to the world's, or for a part to its owner's.
	matrix mgl64.Mat4
	// owner is the nearest ancestor with a Body, with its node's body and stretch.
	owner   entity.Entity
	body    *cp.Body
	stretch affine
}

type placement struct {
	at     cp.Vector
	angle  float64
	local  transform.Transform
	parent affine
	turn   float64 // since then
}

type problem struct {
	code string
	err  error
}

func nodeOf(shape *cp.Shape) *node { return shape.UserData.(*node) }

// nodeFor returns e's node, or nil.
func (s *Space) nodeFor(e entity.Entity) *node {
	if n := s.nodes.Get(e); n != nil {
		return *n
	}
	return nil
}

// hasOwner reports whether an ancestor of n has a Body.
func (n *node) hasOwner() bool { return n.parent != nil && n.parent.Value().owner.Alive() }

var wall = Body{Kind: Static}

// sync brings the engine up to date with the components of all entities. It runs no
// code of the user's, so call [Space.reportProblems] when it is safe to.
func (s *Space) sync() {
	s.catchUp()
	s.checkNewcomers()
	// The engine's tables never shrink, and a step goes over them.
	if gone := len(s.dropped); gone > 64 && gone > s.system.Entities().Len() {
		s.restart()
	}
	s.moving, s.parts = s.moving[:0], s.parts[:0]
	for e := range s.system.Entities().All() {
		spec := s.bodies.Get(e)
		if spec == nil && s.ownerOf(e).Alive() {
			s.parts = append(s.parts, e)
		} else if n := s.read(e, spec); n.body != nil && n.spec.Value().Kind != Static {
			s.moving = append(s.moving, n)
		}
	}
	for _, e := range s.parts {
		s.read(e, nil)
	}
	s.settle()
}

// checkNewcomers forgets those that have left, also while no step comes to empty the list.
func (s *Space) checkNewcomers() {
	s.newcomers = slices.DeleteFunc(s.newcomers, func(n *node) bool {
		if !s.system.Entities().Has(n.entity) {
			s.dropBody(n)
			s.forget(n.entity)
			return true
		}
		replaced := s.nodeFor(n.entity) != n // a rewind can give its ID out again
		if replaced {
			s.dropBody(n)
		}
		return replaced
	})
}

// syncBody is sync for one entity with a Body, and its parts. It returns the engine's
// body, or nil if there is none.
func (s *Space) syncBody(e entity.Entity) *cp.Body {
	s.catchUp()
	members := s.system.Entities()
	var visit func(entity.Entity)
	visit = func(e entity.Entity) {
		if members.Has(e) {
			s.read(e, s.bodies.Get(e))
		}
		for child := range e.Children() {
			visit(child)
		}
	}
	if !members.Has(e) {
		return nil
	}
	if mostlyGone := len(s.newcomers) > 2*members.Len(); mostlyGone {
		s.checkNewcomers()
	}
	visit(e)
	n := s.nodeFor(e)
	if s.exact != nil {
		s.dropFormerParts(n)
	}
	s.settle()
	return n.body
}

// dropFormerParts takes the shapes off n's body that are no longer below it, without
// waiting for the next sync.
func (s *Space) dropFormerParts(n *node) {
	for _, leaf := range n.leaves {
		part := nodeOf(leaf.Shape)
		if gone := !s.system.Entities().Has(part.entity) || s.ownerOf(part.entity) != n.entity; gone && part.leaf == leaf {
			s.dropShape(part)
			part.stale = true
		}
	}
}

// ownerOf returns e or its nearest ancestor with a Body, or the zero Entity.
func (s *Space) ownerOf(e entity.Entity) entity.Entity {
	for e != (entity.Entity{}) && s.bodies.Get(e) == nil {
		e = e.Parent()
	}
	return e
}

func (s *Space) ancestryOf(parent entity.Entity) ancestry {
	a := ancestry{owner: s.ownerOf(parent)}
	a.matrix = pose.Climb(mgl64.Ident4(), parent, a.owner, s.local)
	if a.owner.Alive() {
		if n := s.nodeFor(a.owner); n != nil {
			a.body, a.stretch = n.body, n.stretch
		}
	}
	return a
}

func (s *Space) local(e entity.Entity) mgl64.Mat4 {
	if t := s.transforms.Get(e); t != nil {
		return t.Matrix()
	}
	return mgl64.Ident4()
}

// read takes up any change to e, whose Body is spec.
func (s *Space) read(e entity.Entity, spec *Body) *node {
	slot := s.nodes.Ensure(e)
	if *slot == nil {
		*slot = &node{entity: e}
		s.newcomers = append(s.newcomers, *slot)
	}
	n, t, collider := *slot, s.transforms.Get(e), s.colliders.Get(e)
	if len(s.carry.Halted) > 0 && s.isHalted(e) {
		s.dropBody(n)
		n.stale = true
		return n
	}

	moved := n.stale || n.transform.Differs(t)
	n.stale = false
	if parent := e.Parent(); parent != (entity.Entity{}) {
		if n.parent == nil {
			n.parent = new(shadow.Of[ancestry])
		}
		if above := s.ancestryOf(parent); n.parent.Differs(&above) {
			n.parent.Take(&above)
			moved = true
		}
	} else if n.parent != nil {
		n.parent, moved = nil, true
	}
	part := spec == nil && n.hasOwner()
	if spec == nil {
		spec = &wall
	}
	reshaped := n.solid != (collider != nil) || n.solid && (n.collider.Differs(collider) || !isSameSlice(collider.Points, n.points))
	if !moved && !reshaped && part == n.part && !n.spec.Differs(spec) {
		return n
	}

	if part != n.part || spec.Kind != n.spec.Value().Kind {
		s.dropBody(n)
	}
	if spec.Mass != n.spec.Value().Mass || spec.FixedRotation != n.spec.Value().FixedRotation {
		s.unweighed = append(s.unweighed, n)
	}
	n.transform.Take(t)
	n.spec.Take(spec)
	n.part, n.solid = part, collider != nil
	if reshaped {
		s.dropShape(n)
		if n.solid {
			n.collider.Take(collider)
			n.points = collider.Points
		}
	}
	if code, err := s.apply(n, moved); err != nil {
		s.refuse(n, code, err)
	} else {
		n.problem = ""
	}
	return n
}

// isSameSlice tells a new slice of equal points from the old. It gives a new shape, whose
// contacts start afresh, and recorded runs depend on that.
func isSameSlice(a, b []mgl64.Vec2) bool {
	return cap(a) == cap(b) && (len(a) == 0 || len(b) == 0 || &a[0] == &b[0])
}

// refuse takes n out of the engine, and has the reason reported unless it just was.
func (s *Space) refuse(n *node, code string, err error) {
	s.dropBody(n)
	if text := err.Error(); text != n.problem {
		n.problem = text
		s.problems = append(s.problems, problem{code, fmt.Errorf("entity %v: %w", n.entity, err)})
	}
}

func (s *Space) forget(e entity.Entity) {
	if n := s.nodeFor(e); n != nil {
		s.dropBody(n)
		s.nodes.Remove(e)
	}
}

func (s *Space) reportProblems() {
	problems := s.problems
	s.problems = nil
	for _, p := range problems {
		s.system.Report(world.LevelError, p.code, "%w", p.err)
	}
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}
