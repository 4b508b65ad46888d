package solid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Gap is how a pill and a solid lie to each other.
type Gap struct {
	// Distance is below 0 if they overlap: a move of that length along Normal then parts them. It is the
	// shortest such move, unless the pill's axis is inside a stretched round shape.
	Distance float64
	// Point is on the solid, and Normal has length 1 and leads from there toward the pill.
	Point, Normal mgl64.Vec3
}

// gap is a Gap from a pill's axis.
type gap struct {
	distance      float64
	point, normal vec
}

// Gap returns how p lies to s, if they are no more than within apart. Of a mesh it tells of the triangle
// that is nearest, or that p is deepest in.
func (s *Solid) Gap(p Pill, within float64) (Gap, bool) {
	a, b := from(p.A), from(p.B)
	best := gap{distance: math.Inf(1)}
	if s.kind == surface {
		axis := Pill{A: p.A, B: p.B}.Bounds()
		reach := max(within+p.Radius, 0)
		s.nearest(&s.mesh.nodes[0], &axis, reach, func(f *face) float64 {
			piece := s.piece(f)
			if g := piece.gap(a, b); g.distance < best.distance {
				best, reach = g, clamp(g.distance, 0, reach)
			}
			return reach
		})
	} else {
		best = s.gap(a, b)
	}
	distance := best.distance - p.Radius
	return Gap{distance, best.point.out(), best.normal.out()}, distance <= within && !math.IsInf(distance, 1)
}

// gap returns how the segment ab lies to a convex solid.
func (s *Solid) gap(a, b vec) gap {
	switch s.kind {
	case round:
		return s.roundGap(a, b)
	case box:
		return s.boxGap(a, b)
	case triangle:
		return s.triangleGap(a, b)
	}
	return s.ovalGap(a, b)
}

// gap returns the gap between the two points, unless they are too close to give a direction.
func (p *pair) gap() (gap, bool) {
	distance := math.Sqrt(p.square)
	return gap{distance, p.other, p.mine.sub(p.other).mul(1 / distance)}, distance > touch/16
}

func (s *Solid) roundGap(a, b vec) gap {
	p, half := noPair(), s.axes[1]
	p.tryEdge(a, b, s.centre.sub(half), s.centre.add(half))
	g, ok := p.gap()
	if !ok {
		g.normal = awayFromBoth(b.sub(a), half)
	}
	return gap{g.distance - s.radius, g.point.plus(g.normal, s.radius), g.normal}
}

// awayFromBoth returns a unit vector at right angles to u and v.
func awayFromBoth(u, v vec) vec {
	if n := u.cross(v); n.square() > 1e-20*u.square()*v.square() {
		return n.unit()
	}
	if u.square() > v.square() {
		return u.across()
	}
	return v.across()
}

func (s *Solid) triangleGap(a, b vec) gap {
	p, c := noPair(), &s.axes
	normal, flat := facing(c)
	if !flat {
		for i := range 3 {
			p.tryEdge(a, b, c[i], c[(i+1)%3])
		}
	} else if p.tryFace(a, b, c[:], normal) {
		if a.add(b).mul(0.5).sub(c[0]).dot(normal) < 0 {
			normal = normal.neg()
		}
		return gap{math.Sqrt(p.square), p.other, normal}
	}
	if g, ok := p.gap(); ok {
		return g
	}
	edges := basis{c[1].sub(c[0]), c[2].sub(c[1]), c[0].sub(c[2])}
	if !flat {
		return gap{0, p.other, awayFromBoth(b.sub(a), edges[0].sub(edges[2]))}
	}
	return s.wayOut(a, b, []vec{normal}, &edges)
}

func (s *Solid) boxGap(a, b vec) gap {
	inverse := s.axes.inverse()
	localA, localB := inverse.dots(a.sub(s.centre)), inverse.dots(b.sub(s.centre))
	endA, endB := localA.out(), localB.out()
	p := noPair()
	if min(cubeNorm(localA), cubeNorm(localB)) > 1 {
		for i := range 6 { // The closest point is on a face that an end is in front of.
			axis, side := i/2, float64(i%2*2-1)
			if max(endA[axis]*side, endB[axis]*side) <= 1 {
				continue
			}
			middle, u, v := s.centre.plus(s.axes[axis], side), s.axes[(axis+1)%3], s.axes[(axis+2)%3]
			normal := inverse[axis].mul(side).unit()
			if u.cross(v).dot(normal) < 0 {
				u, v = v, u
			}
			corners := [4]vec{middle.sub(u).sub(v), middle.add(u).sub(v), middle.add(u).add(v), middle.sub(u).add(v)}
			if p.tryFace(a, b, corners[:], normal) && min(endA[axis]*side, endB[axis]*side) > 1 {
				return gap{math.Sqrt(p.square), p.other, normal}
			}
		}
		if g, ok := p.gap(); ok {
			return g
		}
	}
	return s.wayOut(a, b, inverse[:], &s.axes)
}

func cubeNorm(v vec) float64 { return max(math.Abs(v.x), math.Abs(v.y), math.Abs(v.z)) }

// wayOut returns the shortest move that parts a segment from a solid with these normals and edges.
func (s *Solid) wayOut(a, b vec, normals []vec, edges *basis) gap {
	best := gap{distance: math.Inf(-1)}
	try := func(n vec) {
		for _, n := range [2]vec{n, n.neg()} {
			if g := s.gapAlong(a, b, n); g.distance > best.distance {
				best = g
			}
		}
	}
	for _, n := range normals {
		try(n.unit())
	}
	ab := b.sub(a)
	for _, edge := range edges {
		if n := ab.cross(edge); n.square() > 1e-20*ab.square()*edge.square() {
			try(n.unit())
		}
	}
	if c, ok := s.gapAfter(a, b, best); ok {
		best.point = c
	}
	return best
}

// gapAlong returns the gap between a segment and the plane that touches s where its normal is n.
func (s *Solid) gapAlong(a, b, n vec) gap {
	if b.dot(n) < a.dot(n) {
		a = b
	}
	distance := a.sub(s.support(n)).dot(n)
	return gap{distance, a.plus(n, -distance), n}
}

// gapAfter returns the point of s that the segment touches once it has taken the way out.
func (s *Solid) gapAfter(a, b vec, out gap) (point vec, ok bool) {
	move := out.normal.mul(1e-6 - out.distance)
	segment := Pill{A: a.add(move).out(), B: b.add(move).out()}.Solid()
	found := closest(&segment, s, math.Inf(1))
	return found.other, found.square > 0
}

func (s *Solid) ovalGap(a, b vec) gap {
	segment := Pill{A: a.out(), B: b.out()}.Solid()
	inverse := s.axes.inverse()
	p, half := noPair(), vec{y: s.radius}
	localA, localB := inverse.dots(a.sub(s.centre)), inverse.dots(b.sub(s.centre))
	p.tryEdge(localA, localB, half.neg(), half)
	local, ok := p.gap()
	if !ok {
		local.normal = awayFromBoth(localB.sub(localA), half)
	}
	// The plane that parts them best in the oval's own space parts them in the world too, if any does.
	best := s.gapAlong(a, b, inverse.mix(local.normal).unit())
	best.point = s.toWorld(local.point.add(local.normal))
	if best.distance <= touch {
		return best
	}
	found := closest(&segment, s, math.Inf(1))
	if g, ok := found.gap(); ok {
		return g
	}
	return best
}
