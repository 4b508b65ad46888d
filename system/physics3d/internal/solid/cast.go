package solid

import "github.com/go-gl/mathgl/mgl64"

// Cast returns where p first meets s as it moves by up to limit times move. If they touch or overlap at the
// start, it hits at once if it leads deeper, and not if it leads along or away. It passes through a
// convex piece that its axis starts inside.
func (s *Solid) Cast(p Pill, move mgl64.Vec3, limit float64) (hit Hit, ok bool) {
	if p.Radius == 0 && p.A == p.B {
		return s.Ray(p.A, move, limit)
	}
	if s.kind != surface {
		return s.cast(&p, from(move), limit)
	}
	bounds := p.Bounds()
	s.along(&bounds, from(move), limit, func(piece Solid) float64 {
		if h, met := piece.cast(&p, from(move), limit); met {
			hit, ok, limit = h, true, h.Fraction
		}
		return limit
	})
	return hit, ok
}

// grazing is the sine of the angle below which a move runs along a surface.
const grazing = 1e-9

// cast goes on to the plane that parts the two, again and again. The distance to a convex solid is a convex
// function of the fraction, so that never goes too far, and it is Newton's method.
func (s *Solid) cast(p *Pill, move vec, limit float64) (Hit, bool) {
	a, b, t := from(p.A), from(p.B), 0.0
	slowest := grazing * move.len()
	for i := 0; ; i++ {
		g := s.gap(a.plus(move, t), b.plus(move, t))
		closing, distance := -g.normal.dot(move), g.distance-p.Radius
		if i == 0 && g.distance < -touch {
			return Hit{}, false
		}
		if closing <= slowest && (i == 0 || distance > -touch) {
			return Hit{}, false
		}
		next := t + distance/closing
		if distance <= touch || next == t || i == 64 {
			return Hit{t, g.point.out(), g.normal.out()}, true
		}
		if t = next; !(t <= limit) {
			return Hit{}, false
		}
	}
}
