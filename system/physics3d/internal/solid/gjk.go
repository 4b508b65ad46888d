package solid

import "math"

// support returns the point of a convex solid that is farthest along n. Of a round one it takes only the axis.
func (s *Solid) support(n vec) vec {
	along := s.axes.dots(n)
	switch s.kind {
	case round:
		return s.centre.plus(s.axes[1], math.Copysign(1, along.y))
	case box:
		return s.toWorld(vec{math.Copysign(1, along.x), math.Copysign(1, along.y), math.Copysign(1, along.z)})
	case oval:
		return s.toWorld(along.unit().add(vec{y: math.Copysign(s.radius, along.y)}))
	}
	switch {
	case along.x >= along.y && along.x >= along.z:
		return s.axes[0]
	case along.y >= along.z:
		return s.axes[1]
	}
	return s.axes[2]
}

// vertex is the difference of a point of one solid and a point of the other, with the latter.
type vertex struct{ at, other vec }

func mixed(a, b vertex, t float64) vertex {
	return vertex{a.at.plus(b.at.sub(a.at), t), a.other.plus(b.other.sub(a.other), t)}
}

// simplex is up to three vertices, and the point among them that is closest to the origin.
type simplex struct {
	corners [3]vertex
	count   int
	nearest vertex
}

// closest returns the closest points of two convex solids, or of the axes of round ones, by the algorithm of
// Gilbert, Johnson and Keerthi. It may stop once it knows that they are more than enough apart.
func closest(mine, other *Solid, enough float64) pair {
	far := func(n vec) vertex {
		o := other.support(n)
		return vertex{mine.support(n.neg()).sub(o), o}
	}
	first := far(vec{y: 1})
	s := simplex{[3]vertex{first}, 1, first}
	for range 128 {
		v := s.nearest.at
		square := v.square()
		if square <= touch*touch/256 {
			break
		}
		w := far(v)
		sure := v.dot(w.at)
		if square-sure <= 1e-13*square || sure > 0 && sure*sure > enough*enough*square {
			break
		}
		if s.surrounds(w.at) {
			return pair{0, s.nearest.other, s.nearest.other}
		}
		if !s.take(w) {
			break
		}
	}
	return pair{s.nearest.at.square(), s.nearest.other.add(s.nearest.at), s.nearest.other}
}

// surrounds reports whether the origin is in the tetrahedron of s and w.
func (s *simplex) surrounds(w vec) bool {
	if s.count < 3 {
		return false
	}
	a, b, c := s.corners[0].at, s.corners[1].at, s.corners[2].at
	volume := func(p, q, r vec) float64 { return p.dot(q.sub(p).cross(r.sub(p))) }
	v0, v1, v2, v3 := volume(a, b, c), volume(b, a, w), volume(c, b, w), volume(a, c, w)
	size := max(a.square(), b.square(), c.square(), w.square())
	sum := v0 + v1 + v2 + v3
	return sum*sum > 1e-26*size*size*size && (min(v0, v1, v2, v3) >= 0 || max(v0, v1, v2, v3) <= 0)
}

// take replaces s by the simplex with w that comes closest to the origin, and reports whether any is closer.
func (s *simplex) take(w vertex) (closer bool) {
	old := *s
	try := func(count int, nearest, a, b vertex) {
		if nearest.at.square() < s.nearest.at.square() {
			*s, closer = simplex{[3]vertex{w, a, b}, count, nearest}, true
		}
	}
	try(1, w, w, w)
	for i, a := range old.corners[:old.count] {
		wa := a.at.sub(w.at)
		if t := -w.at.dot(wa) / wa.square(); t > 0 && t < 1 {
			try(2, mixed(w, a, t), a, a)
		}
		for _, b := range old.corners[:i] {
			wb := b.at.sub(w.at)
			n := wa.cross(wb)
			u, v := wb.cross(w.at).dot(n)/n.square(), w.at.cross(wa).dot(n)/n.square()
			if u > 0 && v > 0 && u+v < 1 {
				nearest := mixed(w, mixed(a, b, v/(u+v)), u+v)
				if n.square() > 1e-16*wa.square()*wb.square() { // The normal then has the better digits.
					nearest.at = n.mul(w.at.dot(n) / n.square())
				}
				try(3, nearest, a, b)
			}
		}
	}
	return closer
}
