package physics2d

import (
	"math"
	"sync"

	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/system/physics2d/internal/broad"
)

// cp.NewBody counts its calls in a package variable, with no lock. So that worlds may
// run at once, bodies are copies of blankBody, and cp.NewSpace, which calls it, takes turns.
var (
	blankBody = *cp.NewBody(1, 1)
	newSpace  sync.Mutex
)

// watched marks the shapes that need a callback inside the step. A callback costs the
// engine two allocations a contact, so other contacts are read off the bodies afterward.
const watched cp.CollisionType = 1

// slop is how deep resting bodies overlap. The engine's default is meant for pixels.
const slop = 0.005

// restart begins with an empty engine, which the next sync fills.
func (s *Space) restart() {
	newSpace.Lock()
	s.engine = cp.NewSpace()
	newSpace.Unlock()
	s.engine.Iterations = s.iterations
	s.engine.SetCollisionSlop(slop)
	if s.exact == nil {
		s.joinStep()
	}
	s.index = broad.New()
	s.nodes.Clear()
	s.dropped, s.unweighed, s.moving, s.newcomers, s.neighbours, s.firstSide = nil, nil, nil, nil, nil, nil
}

// joinStep has the engine's step call back.
//
// The engine works out contacts and solves them, but holds no shape and none of the
// bodies, since its lists take time for all that they hold to remove one. It has a single
// body, whose turns in the step are used to move all the others.
func (s *Space) joinStep() {
	for _, other := range []cp.CollisionType{0, watched} {
		s.engine.NewCollisionHandler(watched, other).PreSolveFunc = s.beforeSolving
	}
	driver := s.engine.AddBody(newBody(Kinematic))
	driver.SetPositionUpdateFunc(func(_ *cp.Body, dt float64) { s.move(dt) })
	driver.SetVelocityUpdateFunc(func(_ *cp.Body, _ cp.Vector, _, dt float64) { s.accelerate(dt) })
}

func newBody(kind Kind) *cp.Body {
	body := blankBody
	body.SetType([...]int{Dynamic: cp.BODY_DYNAMIC, Kinematic: cp.BODY_KINEMATIC, Static: cp.BODY_STATIC}[kind])
	return &body
}

// move moves the bodies, and has the engine work out their contacts.
func (s *Space) move(dt float64) {
	s.advance(dt)
	s.engine.PushFreshContactBuffer()
	s.index.Pairs(s.collide)
}

func (s *Space) advance(dt float64) {
	s.anyKinematic, s.anyParts = false, false
	for _, n := range s.moving {
		cp.BodyUpdatePosition(n.body, dt)
		s.anyKinematic = s.anyKinematic || n.body.GetType() == cp.BODY_KINEMATIC
		s.anyParts = s.anyParts || len(n.leaves) > 1
	}
}

func (s *Space) collide(a, b *cp.Shape, hint uint32) uint32 {
	if cp.QueryReject(a, b) {
		return hint
	}
	if !s.nearSeam(a, b) {
		return cp.SpaceCollideShapesFunc(a, b, hint, s.engine)
	}
	was := a.CollisionType()
	a.SetCollisionType(watched)
	hint = cp.SpaceCollideShapesFunc(a, b, hint, s.engine)
	a.SetCollisionType(was)
	return hint
}

// beforeSolving reports whether the engine is to solve a watched contact.
func (s *Space) beforeSolving(arb *cp.Arbiter, _ *cp.Space, _ any) bool {
	needed := s.smooth(arb)
	if p := s.touch(arb); needed && s.bounce(arb, p) {
		return s.smooth(arb) // since the contact is new
	}
	return needed
}

// accelerate is the engine's own rule, with each body's Damping and NoGravity.
func (s *Space) accelerate(dt float64) {
	for _, n := range s.moving {
		kept := 1.0
		if damping := n.spec.Value().Damping; damping != 0 {
			kept = math.Exp(-damping * dt)
		}
		n.pushed = pushOn(n.body)
		cp.BodyUpdateVelocity(n.body, s.gravityOn(n), kept, dt)
	}
}

// unstick has one of two solid shapes nudged if they have the same centre. The engine
// finds no direction to part those in, so boxes spawned in one place would stay as one.
func unstick(a, b *cp.Shape) {
	if a.Sensor() || b.Sensor() || !a.BB().Center().Near(b.BB().Center(), tiny) {
		return
	}
	for _, shape := range [...]*cp.Shape{b, a} {
		if n := ownerOfShape(shape); n.spec.Value().Kind == Dynamic {
			n.nudges++
			return
		}
	}
}

var nudge = cp.Vector{X: 1e-4, Y: 2e-4}
