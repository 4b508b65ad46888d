package physics2d

import (
	"math"
	"sync"

	"github.com/jakecoffman/cp/v2"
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
	for _, other := range []cp.CollisionType{0, watched} {
		s.engine.NewCollisionHandler(watched, other).PreSolveFunc = func(arb *cp.Arbiter, _ *cp.Space, _ any) bool {
			s.bounce(arb, s.touch(arb))
			return true
		}
	}
	s.nodes.Clear()
	s.oldShapes, s.oldBodies, s.unweighed, s.moving, s.newcomers = nil, nil, nil, nil, nil
}

func newBody(kind Kind) *cp.Body {
	body := blankBody
	body.SetType([...]int{Dynamic: cp.BODY_DYNAMIC, Kinematic: cp.BODY_KINEMATIC, Static: cp.BODY_STATIC}[kind])
	return &body
}

// updateVelocity is the engine's own rule, with the body's Damping and NoGravity.
func updateVelocity(body *cp.Body, gravity cp.Vector, _, dt float64) {
	n := body.UserData.(*node)
	if n.spec.Value().NoGravity {
		gravity = cp.Vector{}
	}
	cp.BodyUpdateVelocity(body, gravity, math.Exp(-n.spec.Value().Damping*dt), dt)
}

// weigh spreads a dynamic body's mass over its shapes.
func (n *node) weigh() {
	mass, area := n.spec.Value().mass(), 0.0
	n.body.EachShape(func(shape *cp.Shape) {
		if !shape.Sensor() {
			area += shape.Area()
		}
	})
	n.body.EachShape(func(shape *cp.Shape) {
		if !shape.Sensor() {
			shape.SetMass(mass * (shape.Area() / area))
		}
	})
	if area == 0 {
		n.body.AccumulateMassFromShapes()
		n.body.SetMass(mass)
		n.body.SetMoment(cp.MomentForBox(mass, 1, 1))
	}
	if n.spec.Value().FixedRotation {
		n.body.SetMoment(math.Inf(1))
	}
}

// bounce gives an impact the greater Bounce of its sides. The engine can only multiply
// the two, and then a ball would lie dead on a plain floor; so the contact is worked out
// again with that product. What gravity adds in two steps is no impact, so bodies come to rest.
func (s *Space) bounce(arb *cp.Arbiter, p *pair) {
	a, b := arb.Shapes()
	bounce := max(nodeOf(a).collider.Value().Bounce, nodeOf(b).collider.Value().Bounce)
	if bounce == 0 || a.Sensor() || b.Sensor() {
		return
	}
	set, closing := arb.ContactPointSet(), 0.0
	for _, at := range set.Points[:set.Count] {
		closing = max(closing, a.Body().VelocityAtWorldPoint(at.PointA).Sub(b.Body().VelocityAtWorldPoint(at.PointB)).Dot(set.Normal))
	}
	if closing <= 2*s.gravity.Len()*s.engine.TimeStep() {
		return
	}
	if p.points == nil {
		p.points = make([]cp.Contact, cp.MAX_CONTACTS_PER_ARBITER)
	}
	a.SetElasticity(bounce)
	b.SetElasticity(1)
	info := cp.Collide(a, b, 0, p.points)
	arb.Update(&info, s.engine)
	a.SetElasticity(0)
	b.SetElasticity(0)
}

// grazes reports whether a corner or round end of a is within the slop of b.
func grazes(a, b *cp.Shape) bool {
	near := func(p cp.Vector, radius float64) bool {
		return b.BB().Intersects(cp.NewBBForCircle(p, radius+slop)) && b.PointQuery(p).Distance < radius+slop
	}
	switch form := a.Class.(type) {
	case *cp.Circle:
		return near(form.TransformC(), form.Radius())
	case *cp.Segment:
		return near(form.TransformA(), form.Radius()) || near(form.TransformB(), form.Radius())
	case *cp.PolyShape:
		for i := range form.Count() {
			if near(form.TransformVert(i), 0) {
				return true
			}
		}
	}
	return false
}

// unstick has one of two solid shapes nudged if they have the same centre. The engine
// finds no direction to part those in, so boxes spawned in one place would stay as one.
func unstick(a, b *cp.Shape) {
	if a.Sensor() || b.Sensor() || !a.BB().Center().Near(b.BB().Center(), tiny) {
		return
	}
	for _, shape := range [...]*cp.Shape{b, a} {
		if n := shape.Body().UserData.(*node); n.spec.Value().Kind == Dynamic {
			n.nudges++
			return
		}
	}
}

var nudge = cp.Vector{X: 1e-4, Y: 2e-4}
