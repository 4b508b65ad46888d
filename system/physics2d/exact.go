package physics2d

import (
	"cmp"
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
)

// Under WithExactRewind a step depends on the components, the memory and the carry, and on
// nothing else. Whatever the engine holds between steps could be worked out from those:
//
//   - Bodies are placed anew from their transforms, and weighed in the order of the IDs.
//   - Contacts are found anew, without a hint, and solved in the order of the IDs.
//   - What parts overlapping bodies moves them in this step, and does not wait for the next.

// exactStep is the scratch memory of such a step.
type exactStep struct {
	meetings []meeting
	// arbiters and points have room for every meeting, so that they do not move.
	arbiters []cp.Arbiter
	points   []cp.Contact
	solved   []solvedContact
}

// sides are the entities of two colliders, the lower ID first.
type sides struct{ A, B entity.ID }

func (s sides) compare(to sides) int {
	if s.A != to.A {
		return cmp.Compare(s.A, to.A)
	}
	return cmp.Compare(s.B, to.B)
}

// meeting is two shapes whose bounds meet.
type meeting struct {
	sides
	a, b *cp.Shape
}

type solvedContact struct {
	sides
	*cp.Arbiter
}

// overlapLeft is the share of an overlap that is left after a second, as the engine has it.
var overlapLeft = math.Pow(0.9, 60)

// stepExactly does the work of the engine's own step, with the engine's parts.
func (s *Space) stepExactly(dt float64) {
	x := s.exact
	s.recall()
	s.advance(dt)
	x.meetings = emptied(x.meetings)
	s.index.Pairs(x.note)
	slices.SortFunc(x.meetings, func(a, b meeting) int { return a.compare(b.sides) })
	s.findContacts()

	bias := 1 - math.Pow(overlapLeft, dt)
	for _, c := range x.solved {
		c.PreStep(dt, slop, bias)
		a, b := c.Shapes()
		ownerOfShape(a).touched, ownerOfShape(b).touched = s.steps, s.steps
	}
	s.accelerate(dt)
	if last := s.carry.Step; last != 0 {
		for _, c := range x.solved {
			c.ApplyCachedImpulse(dt / last)
		}
	}
	for range s.iterations {
		for _, c := range x.solved {
			c.ApplyImpulse()
		}
	}
	s.remember(dt)
	for _, n := range s.moving {
		if n.touched == s.steps {
			separate(n.body, dt)
		}
		n.stale = true
	}
}

func (x *exactStep) note(a, b *cp.Shape, _ uint32) uint32 {
	if !cp.QueryReject(a, b) {
		m := meeting{sides{idOf(a), idOf(b)}, a, b}
		if m.A > m.B {
			m = meeting{sides{m.B, m.A}, b, a}
		}
		x.meetings = append(x.meetings, m)
	}
	return 0
}

// findContacts notes the meetings that are touches, and lists those that are to be solved.
func (s *Space) findContacts() {
	const each = cp.MAX_CONTACTS_PER_ARBITER
	x, earlier := s.exact, s.carry.Impulses
	x.arbiters = slices.Grow(emptied(x.arbiters), len(x.meetings))
	x.points = slices.Grow(x.points[:0], each*len(x.meetings))
	x.solved = x.solved[:0]
	for _, m := range x.meetings {
		// The engine names a point by the numbers of its shapes and of their corners.
		m.a.SetHashId(maxPoints + 1)
		m.b.SetHashId(maxPoints * (maxPoints + 1))
		i := len(x.arbiters)
		info := cp.Collide(m.a, m.b, 0, x.points[each*i:each*(i+1)])
		arb := x.arbiters[:i+1][i].Init(m.a, m.b)
		if arb.Update(&info, s.engine); arb.Count() == 0 {
			continue
		}
		x.arbiters = x.arbiters[:i+1]
		earlier = warmUp(arb, m.sides, earlier)
		s.nearSeam(m.a, m.b)
		if needed := s.beforeSolving(arb, nil, nil); needed && canPush(m.a, m.b) {
			arb.Ignore() // only makes it no first contact, to which no impulse would be applied
			x.solved = append(x.solved, solvedContact{m.sides, arb})
		} else {
			arb.Init(m.a, m.b) // so that it has no impulse
		}
	}
}

func canPush(a, b *cp.Shape) bool {
	return !a.Sensor() && !b.Sensor() && (a.Body().GetType() == cp.BODY_DYNAMIC || b.Body().GetType() == cp.BODY_DYNAMIC)
}

// separate moves a body by what the solver has found for its overlaps, and not by its velocities.
func separate(body *cp.Body, dt float64) {
	velocity, spin := body.Velocity(), body.AngularVelocity()
	body.SetVelocity(0, 0)
	body.SetAngularVelocity(0)
	cp.BodyUpdatePosition(body, dt)
	body.SetVelocityVector(velocity)
	body.SetAngularVelocity(spin)
}

func idOf(shape *cp.Shape) entity.ID { return nodeOf(shape).entity.ID() }

func byID(a, b *cp.Shape) int { return cmp.Compare(idOf(a), idOf(b)) }
