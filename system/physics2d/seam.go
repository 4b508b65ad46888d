package physics2d

import (
	"slices"

	"github.com/jakecoffman/cp/v2"
)

// A body sinks a little into what it rests on. The engine looks at two shapes at a time,
// so where one tile ends it finds the body against the side of the next, although that
// side is buried. This file tells such contacts from those with real steps and corners.

const (
	// lip is how far a tile may stand above its neighbour, and still be flush with it.
	lip = slop / 2
	// noise is more than rounding does to a length or a unit vector.
	noise = 1e-9
)

// findNeighbours appends the shapes that form one surface with tile, where visitor may
// touch it: they are solid to the visitor, and cannot move against the tile.
func (s *Space) findNeighbours(found []*cp.Shape, tile, visitor *cp.Shape) []*cp.Shape {
	body := tile.Body()
	kind := body.GetType()
	if kind == cp.BODY_DYNAMIC && len(ownerOfShape(tile).leaves) == 1 {
		return found
	}
	a, b := tile.BB(), visitor.BB()
	near := cp.BB{L: max(a.L, b.L) - slop, B: max(a.B, b.B) - slop, R: min(a.R, b.R) + slop, T: min(a.T, b.T) + slop}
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
	if a.Sensor() || b.Sensor() || a.Body().GetType() != cp.BODY_DYNAMIC && b.Body().GetType() != cp.BODY_DYNAMIC {
		return false
	}
	s.neighbours = s.findNeighbours(s.neighbours, a, b)
	s.firstSide, s.firstNeighbours = a, len(s.neighbours)
	s.neighbours = s.findNeighbours(s.neighbours, b, a)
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

// seam is a contact of a tile, as side A, that has neighbours.
type seam struct {
	tile, visitor hull
	neighbours    []*cp.Shape
	set           cp.ContactPointSet
}

type verdict uint8

const (
	sound    verdict = iota // it is with the surface
	needless                // it is buried, and a neighbour holds the visitor
	turned                  // it was buried, and has been moved to the surface
)

// edge leads away from a corner of a polygon.
type edge struct {
	from, along, outward cp.Vector
	length               float64
}

// edgeFrom returns the edge from corner i to the next, for a way of 1, or to the one before.
func (h hull) edgeFrom(i, way int) edge {
	from := h.corner(i)
	span := h.corner(i + way).Sub(from)
	along := span.Normalize()
	return edge{from, along, along.ReversePerp().Mult(float64(way)), span.Length()}
}

func (c *seam) judge() verdict {
	if len(c.neighbours) == 0 {
		return sound
	}
	if c.tile.radius > 0 {
		return c.judgeRound()
	}
	reach := c.tile.reach(c.set.Points[0].PointA, c.set.Normal)
	isFront := func(i int) bool {
		return c.tile.corner(i).Sub(c.set.Points[0].PointA).Dot(c.set.Normal) >= reach-noise
	}
	for i := range c.tile.corners {
		for _, way := range [...]int{1, -1} {
			if isFront(i) || isFront(i+way) {
				if v := c.judgeCorner(c.tile.edgeFrom(i, -way), c.tile.edgeFrom(i, way)); v != sound {
					return v
				}
			}
		}
	}
	return sound
}

// judgeCorner tries whether the contact is with a buried side, and belongs on the top
// that meets that side in a corner.
func (c *seam) judgeCorner(top, side edge) verdict {
	normal := c.set.Normal
	if normal.Dot(top.along) > -noise {
		return sound
	}
	next := c.cover(side, side.from)
	if next == nil || hullOf(next).reach(side.from, normal) < noise { // a crest is a real corner
		return sound
	}
	for _, at := range c.set.Points[:c.set.Count] {
		if c.cover(side, at.PointA) == nil {
			return sound
		}
	}
	centre := c.visitor.centre()
	sunk := holds(c.tile.shape, centre) || c.holder(centre) != nil
	above := centre.Sub(top.from).Dot(top.outward) > 0 || sunk && centre.Sub(c.tile.centre()).Dot(top.outward) > 0
	if !above {
		return sound
	}
	if c.cover(top, top.from) != nil {
		if sunk { // there may be no other contact
			return sound
		}
		return needless
	}
	held := cp.ShapesCollide(next, c.visitor.shape)
	if held.Count > 0 && held.Normal.Dot(top.outward) > tiny && held.Normal.Dot(top.along) < noise {
		c.set.Normal = held.Normal
		return needless
	}
	c.set.Normal = top.outward
	for i := range c.set.Points[:c.set.Count] {
		at := &c.set.Points[i]
		at.PointB = c.visitor.tip(top.outward.Neg(), at.PointB)
		at.PointA = at.PointB.Add(top.outward.Mult(top.from.Sub(at.PointB).Dot(top.outward)))
	}
	return turned
}

// judgeRound is for a round end that lies inside the next shape of a chain.
func (c *seam) judgeRound() verdict {
	var next *cp.Shape
	for _, at := range c.set.Points[:c.set.Count] {
		if next = c.holder(at.PointA.Add(c.set.Normal.Mult(noise))); next == nil {
			return sound
		}
	}
	const alike = 0.5 // the cosine of 60°
	held := cp.ShapesCollide(next, c.visitor.shape)
	if held.Count == 0 || held.Normal.Dot(c.set.Normal) < alike {
		return sound
	}
	c.set.Normal = held.Normal
	return needless
}

// cover returns the neighbour that lies against an edge, level with a point, or nil. It
// looks across a crack as wide as the slop.
func (c *seam) cover(e edge, p cp.Vector) *cp.Shape {
	margin := min(lip, e.length/2)
	p = e.from.Add(e.along.Mult(cp.Clamp(p.Sub(e.from).Dot(e.along), margin, e.length-margin)))
	if next := c.holder(p.Add(e.outward.Mult(tiny))); next != nil {
		return next
	}
	return c.holder(p.Add(e.outward.Mult(slop)))
}

// holder returns the neighbour that holds a point, or nil.
func (c *seam) holder(p cp.Vector) *cp.Shape {
	if i := slices.IndexFunc(c.neighbours, func(shape *cp.Shape) bool { return holds(shape, p) }); i >= 0 {
		return c.neighbours[i]
	}
	return nil
}
