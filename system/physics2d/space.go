package physics2d

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d/internal/broad"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Space is the service that pushes bodies and finds colliders. Fetch it with
// world.Service[*physics2d.Space](w). It belongs to the world's goroutine, so not to
// Set.Parallel. Points and vectors are the world's, on the [Plane].
//
// Its methods see the components as they stand, also those of an entity that has just
// been spawned. Those that take an entity act on its [Body], or that of its nearest
// ancestor, and do nothing if there is none. Impulses and forces move only dynamic bodies.
type Space struct {
	system     *stepper
	plane      Plane
	iterations uint
	// exact is nil without WithExactRewind.
	exact *exactStep

	transforms *entity.Column[transform.Transform]
	bodies     *entity.Column[Body]
	colliders  *entity.Column[Collider]

	engine *cp.Space
	index  *broad.Index
	nodes  *entity.Private[*node]
	moving []*node
	// newcomers were made since the last step. A query from a hook can find an entity
	// that then leaves before the system has heard of it, and so is never told of.
	newcomers []*node
	// batches is how many calls of Batch are running.
	batches int

	// What a sync has yet to do.
	parts     []entity.Entity
	dropped   []*broad.Leaf
	unweighed []*node
	problems  []problem
	settles   uint64

	// Whether a moving body is kinematic, or has several shapes. If not, seams are found sooner.
	anyKinematic, anyParts bool
	// neighbours are those of the two shapes that the engine is looking at. The first
	// firstNeighbours of them are firstSide's.
	neighbours      []*cp.Shape
	firstSide       *cp.Shape
	firstNeighbours int

	steps    uint64
	dt       float64 // of the last step
	pairs    map[pairKey]*pair
	touching []*pair
	began    []beginning
	ended    []pairKey

	memory memory
	carry  carry
	// rewound is set by a restore, until catchUp has taken that up.
	rewound bool
}

// Gravity returns the acceleration of a dynamic body in free fall.
func (s *Space) Gravity() mgl64.Vec2 { return s.memory.gravity }

// SetGravity sets the gravity from the next step on. Saves and snapshots keep it.
func (s *Space) SetGravity(gravity mgl64.Vec2) {
	if s.accepts("SetGravity", checkVector("the gravity", gravity)) {
		s.memory.gravity = gravity
	}
}

// Velocity returns the Velocity of e's body, or 0 if it has none or is static.
func (s *Space) Velocity(e entity.Entity) mgl64.Vec2 {
	if b := s.bodies.Get(s.ownerOf(e)); b != nil && b.Kind != Static {
		return b.Velocity
	}
	return mgl64.Vec2{}
}

// SetVelocity sets the Velocity of e's body.
func (s *Space) SetVelocity(e entity.Entity, velocity mgl64.Vec2) {
	if b := s.bodies.Get(s.ownerOf(e)); s.acceptsFor("SetVelocity", e, checkVector("the velocity", velocity)) && b != nil {
		b.Velocity = velocity
	}
}

// ApplyImpulse changes the velocity of e's body at once, by the impulse over its mass.
func (s *Space) ApplyImpulse(e entity.Entity, impulse mgl64.Vec2) {
	if b, _ := s.pushed("ApplyImpulse", e, impulse, mgl64.Vec2{}); b != nil {
		b.Velocity = b.Velocity.Add(impulse.Mul(1 / b.mass()))
	}
}

// ApplyImpulseAt is [Space.ApplyImpulse] at a point, so that it also spins the body.
func (s *Space) ApplyImpulseAt(e entity.Entity, impulse, point mgl64.Vec2) {
	if b, body := s.pushed("ApplyImpulseAt", e, impulse, point); b != nil {
		b.Velocity = b.Velocity.Add(impulse.Mul(1 / b.mass()))
		b.AngularVelocity += s.leverage(body, impulse, point) / body.Moment()
	}
}

// ApplyForce adds to the Force of e's body, which lasts for one step. For a steady
// push, call it in each OnFixedUpdate.
func (s *Space) ApplyForce(e entity.Entity, force mgl64.Vec2) {
	if b, _ := s.pushed("ApplyForce", e, force, mgl64.Vec2{}); b != nil {
		b.Force = b.Force.Add(force)
	}
}

// ApplyForceAt is [Space.ApplyForce] at a point, so that it also adds to the Torque.
func (s *Space) ApplyForceAt(e entity.Entity, force, point mgl64.Vec2) {
	if b, body := s.pushed("ApplyForceAt", e, force, point); b != nil {
		b.Force = b.Force.Add(force)
		b.Torque += s.leverage(body, force, point)
	}
}

// pushed returns the dynamic body that a push moves, or nil.
func (s *Space) pushed(call string, e entity.Entity, push, point mgl64.Vec2) (*Body, *cp.Body) {
	if !s.acceptsFor(call, e, cmp.Or(checkVector("the push", push), checkVector("the point", point))) {
		return nil, nil
	}
	e = s.ownerOf(e)
	body := s.syncBody(e)
	s.reportProblems()
	if b := s.bodies.Get(e); body != nil && b != nil && b.Kind == Dynamic {
		return b, body
	}
	return nil, nil
}

func (s *Space) leverage(body *cp.Body, push, point mgl64.Vec2) float64 {
	return toCP(point).Sub(body.LocalToWorld(body.CenterOfGravity())).Cross(toCP(push)) * s.plane.sense()
}

// accepts reports err, if there is one, as a bad argument of a call.
func (s *Space) accepts(call string, err error) bool {
	if err != nil {
		s.system.Report(world.LevelError, "physics2d.argument", "%s: %w", call, err)
	}
	return err == nil
}

func (s *Space) acceptsFor(call string, e entity.Entity, err error) bool {
	return err == nil || s.accepts(call+" on entity "+e.String(), err)
}
