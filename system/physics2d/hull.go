package physics2d

import (
	"math"

	"github.com/jakecoffman/cp/v2"
)

// hull is a shape as it lies in the world: all that is within a radius of its corners
// and of what is between them. A circle has one corner, and a capsule two.
type hull struct {
	shape   *cp.Shape
	corners int
	radius  float64
}

func hullOf(shape *cp.Shape) hull {
	switch form := shape.Class.(type) {
	case *cp.Circle:
		return hull{shape, 1, form.Radius()}
	case *cp.Segment:
		return hull{shape, 2, form.Radius()}
	}
	return hull{shape, shape.Class.(*cp.PolyShape).Count(), 0}
}

// corner counts counter-clockwise, and on past either end.
func (h hull) corner(i int) cp.Vector {
	i = (i + h.corners) % h.corners
	switch form := h.shape.Class.(type) {
	case *cp.Circle:
		return form.TransformC()
	case *cp.Segment:
		return [...]cp.Vector{form.TransformA(), form.TransformB()}[i]
	}
	return h.shape.Class.(*cp.PolyShape).TransformVert(i)
}

func (h hull) centre() cp.Vector { return h.shape.Body().LocalToWorld(h.shape.CenterOfGravity()) }

// reach returns how far h goes beyond a point, along a unit vector.
func (h hull) reach(from, along cp.Vector) float64 {
	most := math.Inf(-1)
	for i := range h.corners {
		most = max(most, h.corner(i).Sub(from).Dot(along))
	}
	return most + h.radius
}

// tip returns the point of h that is farthest along a unit vector. Of several that are
// so to within the slop, it is the nearest to a given point.
func (h hull) tip(along, near cp.Vector) (tip cp.Vector) {
	most, least := h.reach(near, along), math.Inf(1)
	for i := range h.corners {
		p := h.corner(i).Add(along.Mult(h.radius))
		if d := p.DistanceSq(near); p.Sub(near).Dot(along) >= most-slop && d < least {
			tip, least = p, d
		}
	}
	return tip
}

func holds(shape *cp.Shape, p cp.Vector) bool {
	return shape.BB().ContainsVect(p) && shape.PointQuery(p).Distance <= 0
}

// grazes reports whether a corner or round end of a is within the slop of b.
func grazes(a, b *cp.Shape) bool {
	h := hullOf(a)
	for i := range h.corners {
		if p := h.corner(i); b.BB().Intersects(cp.NewBBForCircle(p, h.radius+slop)) && b.PointQuery(p).Distance < h.radius+slop {
			return true
		}
	}
	return false
}
