package physics2d

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"
)

func (s *Space) step(dt float64) {
	s.sync()
	s.newcomers = emptied(s.newcomers)
	s.steps, s.dt = s.steps+1, dt
	if s.exact != nil {
		s.stepExactly(dt)
	} else {
		s.engine.Step(dt)
	}
	for _, n := range s.moving {
		if n.spec.Value().Kind == Dynamic {
			n.body.EachArbiter(func(arb *cp.Arbiter) {
				s.touch(arb)
				n.touched = s.steps
			})
		}
		s.write(n)
	}
	s.announce()
	s.reportProblems()
}

// write gives the components what the step made of n.
func (s *Space) write(n *node) {
	if n.nudges > 0 {
		n.body.SetPosition(n.body.Position().Add(nudge.Mult(float64(n.nudges))))
		s.reindex(n)
		n.nudges = 0
	}
	spec, t := s.bodies.Get(n.entity), s.transforms.Get(n.entity)
	at, v, spin := n.body.Position(), n.body.Velocity(), n.body.AngularVelocity()
	spec.Force, spec.Torque = mgl64.Vec2{}, 0
	if !sane(at.X) || !sane(at.Y) || !sane(v.X) || !sane(v.Y) || !sane(spin) {
		n.spec.Take(spec)
		s.refuse(n, "physics2d.unstable", errUnstable)
		s.halt(n.entity)
		return
	}
	spec.Velocity, spec.AngularVelocity = fromCP(v), spin*s.plane.sense()

	second, across := s.plane.axes()
	from := &n.placed
	turn := (n.body.Angle() - from.angle) * s.plane.sense()
	if n.parent != nil {
		at = from.parent.undo(at.Sub(from.at)).Add(cp.Vector{X: from.local.Position[0], Y: from.local.Position[second]})
		turn *= math.Copysign(1, from.parent.x.Cross(from.parent.y))
	}
	t.Position[0], t.Position[second] = at.X, at.Y
	if turn != from.turn {
		var q mgl64.Quat
		q.V[across], q.W = math.Sincos(turn / 2)
		t.Rotation, from.turn = q.Mul(from.local.Rotation), turn
	}
	n.transform.Take(t)
	n.spec.Take(spec)
}
