package solid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Hit is where something that moves first meets a solid.
type Hit struct {
	// Fraction is how much of the move comes before it.
	Fraction float64
	// Point is on the solid, and Normal has length 1 and leads out of it there.
	Point, Normal mgl64.Vec3
}

// Ray returns where start + t·move first meets s, for t from 0 to limit. It passes through a solid that it
// starts inside. One that starts on the surface of a convex solid hits if it leads inward.
func (s *Solid) Ray(start, move mgl64.Vec3, limit float64) (Hit, bool) {
	o, d := from(start), from(move)
	var (
		t      float64
		normal vec
		ok     bool
	)
	switch s.kind {
	case round:
		t, normal, ok = rayCapsule(o.sub(s.centre), d, s.axes[1], s.radius)
	case triangle:
		t, normal, ok = rayTriangle(o, d, s.axes[0], s.axes[1], s.axes[2])
	default:
		inverse := s.axes.inverse()
		t, normal, ok = s.rayWithin(inverse.dots(o.sub(s.centre)), inverse.dots(d), limit)
		normal = inverse.mix(normal)
	}
	if !ok || !(t <= limit) {
		return Hit{}, false
	}
	return Hit{t, o.plus(d, t).out(), normal.unit().out()}, true
}

// rayWithin works in the solid's own space.
func (s *Solid) rayWithin(o, d vec, limit float64) (t float64, normal vec, ok bool) {
	switch s.kind {
	case box:
		return rayCube(o, d)
	case oval:
		return rayCapsule(o, d, vec{y: s.radius}, 1)
	}
	p := newPath(o, d, vec{})
	s.mesh.search(&p, limit, func(f *face) float64 {
		if at, n, hit := rayTriangle(o, d, wide(&f[0]), wide(&f[1]), wide(&f[2])); hit && at <= limit {
			t, normal, ok, limit = at, n, true, at
		}
		return limit
	})
	return t, normal, ok
}

// hair is the share of a shape's size by which a ray may be off, so that none slips through a seam.
const hair = 1e-10

// rayCube meets the cube from -1 to 1.
func rayCube(o, d vec) (t float64, normal vec, ok bool) {
	start, move := o.out(), d.out()
	enter, leave, axis := math.Inf(-1), math.Inf(1), -1
	for i := range 3 {
		if move[i] == 0 {
			if math.Abs(start[i]) > 1+hair {
				return 0, vec{}, false
			}
			continue
		}
		side := math.Copysign(1, move[i])
		if in := (-side - start[i]) / move[i]; in > enter {
			enter, axis = in, i
		}
		leave = min(leave, (side*(1+hair)-start[i])/move[i])
	}
	if axis < 0 || max(enter, 0) > leave || enter*math.Abs(move[axis]) < -hair {
		return 0, vec{}, false
	}
	var n mgl64.Vec3
	n[axis] = -math.Copysign(1, move[axis])
	return max(enter, 0), from(n), true
}

// rayCapsule meets what is within r of ±half.
func rayCapsule(o, d, half vec, r float64) (t float64, normal vec, ok bool) {
	a, b := half.neg(), half
	if out := o.sub(onSegment(o, a, b)); out.len() <= r*(1+hair) {
		return 0, out, out.len() >= r*(1-hair) && out.dot(d) < 0
	}
	t = min(rayBall(o.sub(a), d, r), rayBall(o.sub(b), d, r))
	if square := half.square(); square > 0 {
		height, climb := o.dot(half)/square, d.dot(half)/square
		if side := rayBall(o.plus(half, -height), d.plus(half, -climb), r); side < t && math.Abs(height+side*climb) <= 1 {
			t = side
		}
	}
	if math.IsInf(t, 1) {
		return 0, vec{}, false
	}
	at := o.plus(d, t)
	return t, at.sub(onSegment(at, a, b)), true
}

// rayBall returns when a ray from outside meets a ball about the origin, or +Inf.
func rayBall(o, d vec, r float64) float64 {
	square := d.square()
	nearest := -o.dot(d) / square
	room := r*r - o.plus(d, nearest).square()
	if t := nearest - math.Sqrt(room/square); t >= 0 { // not if it is a NaN
		return t
	}
	return math.Inf(1)
}

// rayTriangle meets either side, and returns a normal of any length on the side that was met.
func rayTriangle(o, d, a, b, c vec) (t float64, normal vec, ok bool) {
	ab, ac, ao := b.sub(a), c.sub(a), o.sub(a)
	normal = ab.cross(ac)
	closing, twist := -d.dot(normal), ao.cross(d)
	u, v := ac.dot(twist), -ab.dot(twist)
	if closing < 0 {
		closing, u, v, normal = -closing, -u, -v, normal.neg()
	}
	if slack := hair * closing; u < -slack || v < -slack || u+v > closing+slack {
		return 0, vec{}, false
	}
	if closing*closing <= 1e-24*d.square()*normal.square() { // It runs along the plane.
		return 0, vec{}, false
	}
	t = ao.dot(normal) / closing
	return t, normal, t >= 0
}
