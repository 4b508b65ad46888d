package physics2d

import "github.com/jakecoffman/cp/v2"

// push is a force and a torque.
type push struct {
	force  cp.Vector
	torque float64
}

func pushOn(body *cp.Body) push { return push{body.Force(), body.Torque()} }

// bounce gives an impact the greater Bounce of its sides, and reports whether it has. The
// engine can only multiply the two, and then a ball would lie dead on a plain floor; so
// the contact is worked out again with that product.
func (s *Space) bounce(arb *cp.Arbiter, p *pair) bool {
	a, b := arb.Shapes()
	bounce := max(nodeOf(a).collider.Value().Bounce, nodeOf(b).collider.Value().Bounce)
	if bounce == 0 || a.Sensor() || b.Sensor() || !s.isImpact(arb) {
		return false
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
	return true
}

// isImpact reports whether two shapes meet faster than what presses them together makes
// them in two steps. Anything slower must not bounce, or they would never come to rest.
func (s *Space) isImpact(arb *cp.Arbiter) bool {
	shapeA, shapeB := arb.Shapes()
	a, b := ownerOfShape(shapeA), ownerOfShape(shapeB)
	set, loaded := arb.ContactPointSet(), arb.TotalImpulse() != cp.Vector{}
	for _, at := range set.Points[:set.Count] {
		pressing := func(onA, onB push) float64 {
			ofA, ofB := s.acceleration(a, onA, at.PointA), s.acceleration(b, onB, at.PointB)
			towardB, towardA := ofA.Dot(set.Normal), -ofB.Dot(set.Normal)
			// What rests on something else cannot fall away from the other.
			if s.wasTouching(a) {
				towardB = max(towardB, 0)
			}
			if s.wasTouching(b) {
				towardA = max(towardA, 0)
			}
			if loaded { // a heap passes its weight on in any direction
				return max(towardA+towardB, ofA.Length(), ofB.Length())
			}
			return max(towardA+towardB, 0)
		}
		// A force of a single step is a kick, and holds nothing down.
		steady := min(pressing(pushOn(a.body), pushOn(b.body)), pressing(a.pushed, b.pushed))
		closing := a.body.VelocityAtWorldPoint(at.PointA).Sub(b.body.VelocityAtWorldPoint(at.PointB)).Dot(set.Normal)
		if closing > 2*steady*s.dt {
			return true
		}
	}
	return false
}

func (s *Space) wasTouching(n *node) bool { return n.touched != 0 && n.touched == s.steps-1 }

// acceleration is that of a point of n's body under gravity and a push.
func (s *Space) acceleration(n *node, p push, point cp.Vector) cp.Vector {
	if n.spec.Value().Kind != Dynamic {
		return cp.Vector{}
	}
	arm := point.Sub(n.body.LocalToWorld(n.body.CenterOfGravity()))
	return s.gravityOn(n).Add(p.force.Mult(1 / n.body.Mass())).Add(arm.Perp().Mult(p.torque / n.body.Moment()))
}

func (s *Space) gravityOn(n *node) cp.Vector {
	if n.spec.Value().NoGravity {
		return cp.Vector{}
	}
	return toCP(s.memory.gravity)
}
