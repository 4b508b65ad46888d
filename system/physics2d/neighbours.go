package physics2d

import (
	"slices"

	"github.com/jakecoffman/cp/v2"
)

// findNeighbours appends the shapes that form one surface with tile, where visitor may
// touch it: they are solid to the visitor, and cannot move against the tile.
func (s *Space) findNeighbours(found []*cp.Shape, tile, visitor *cp.Shape) []*cp.Shape {
	body := tile.Body()
	kind := body.GetType()
	if kind == cp.BODY_DYNAMIC && len(ownerOfShape(tile).leaves) == 1 {
		return found
	}
	near := s.contactBounds(tile, visitor)
	consider := func(other *cp.Shape) {
		if other != tile && !other.Sensor() && !other.Filter.Reject(visitor.Filter) && moveAsOne(body, other.Body()) {
			found = append(found, other)
		}
	}
	if kind != cp.BODY_DYNAMIC {
		s.index.Fixed(near, consider)
	}
	if kind != cp.BODY_STATIC || s.anyKinematic {
		s.index.Moving(near, consider)
	}
	return found
}

// contactBounds holds the points of a tile that a contact may be with. For a visitor that
// has sunk in, those can be as far from it as it is deep.
func (s *Space) contactBounds(tile, visitor *cp.Shape) cp.BB {
	a, b := tile.BB(), visitor.BB()
	travel := visitor.Body().Velocity().Distance(tile.Body().Velocity()) * s.dt
	depth := min(a.R-b.L, b.R-a.L, a.T-b.B, b.T-a.B, travel+2*max(b.R-b.L, b.T-b.B))
	return cp.BB{
		L: max(a.L, b.L-depth) - slop, B: max(a.B, b.B-depth) - slop,
		R: min(a.R, b.R+depth) + slop, T: min(a.T, b.T+depth) + slop,
	}
}

func moveAsOne(a, b *cp.Body) bool {
	if a == b || a.GetType() == cp.BODY_DYNAMIC || b.GetType() == cp.BODY_DYNAMIC {
		return a == b
	}
	at := a.Position()
	return a.AngularVelocity() == b.AngularVelocity() && a.VelocityAtWorldPoint(at).Near(b.VelocityAtWorldPoint(at), tiny)
}

// nearSeam reports whether a or b has neighbours where the two may push each other, and
// keeps those for [Space.smooth].
func (s *Space) nearSeam(a, b *cp.Shape) bool {
	s.neighbours = s.neighbours[:0]
	freeA, freeB := a.Body().GetType() == cp.BODY_DYNAMIC, b.Body().GetType() == cp.BODY_DYNAMIC
	if seamless := freeA && freeB && !s.anyParts; seamless || !freeA && !freeB || a.Sensor() || b.Sensor() {
		return false
	}
	s.neighbours = s.findNeighbours(s.neighbours, a, b)
	s.firstSide, s.firstNeighbours = a, len(s.neighbours)
	s.neighbours = s.findNeighbours(s.neighbours, b, a)
	if s.exact != nil { // the index gives them in an order that depends on its past
		slices.SortFunc(s.neighbours[:s.firstNeighbours], byID)
		slices.SortFunc(s.neighbours[s.firstNeighbours:], byID)
	}
	return len(s.neighbours) > 0
}

// smooth gives a contact with a buried side the normal of the surface, and reports
// whether it is needed to hold the two apart.
func (s *Space) smooth(arb *cp.Arbiter) (needed bool) {
	if len(s.neighbours) == 0 || arb.Count() == 0 {
		return true
	}
	a, b := arb.Shapes()
	ofA, ofB := s.neighbours[:s.firstNeighbours], s.neighbours[s.firstNeighbours:]
	if a != s.firstSide {
		ofA, ofB = ofB, ofA
	}
	set := arb.ContactPointSet()
	c := seam{hullOf(a), hullOf(b), ofA, set}
	outcome := c.judge()
	if set = c.set; outcome == sound {
		c = seam{hullOf(b), hullOf(a), ofB, reversed(set)}
		outcome = c.judge()
		set = reversed(c.set)
	}
	if outcome != sound {
		arb.SetContactPointSet(&set)
	}
	return outcome != needless
}

func reversed(set cp.ContactPointSet) cp.ContactPointSet {
	set.Normal = set.Normal.Neg()
	for i := range set.Points {
		at := &set.Points[i]
		at.PointA, at.PointB = at.PointB, at.PointA
	}
	return set
}
