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

func (e edge) end() cp.Vector { return e.from.Add(e.along.Mult(e.length)) }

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
	if c.cover(side, side.from) == nil {
		return sound
	}
	next := c.beyond(side.from)
	if next == nil { // a crest is a real corner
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
	if c.cover(top, top.from) != nil {
		// The whole corner is buried. If it is the foot of a wall, the wall must still hold.
		hidden := above || holds(c.visitor.shape, side.from) || c.cover(side, side.end()) != nil
		if hidden && !sunk {
			return needless
		}
		return sound
	}
	nearlyTop := normal.Dot(top.outward) > normal.Dot(side.outward)
	if !above || nearlyTop && !sunk && c.endsInNook(top) {
		return sound
	}
	c.set.Normal = top.outward
	if liesOnTop := nearlyTop && c.set.Count == 2; liesOnTop {
		return turned
	}
	held := cp.ShapesCollide(next, c.visitor.shape)
	if held.Count > 0 && held.Normal.Dot(top.outward) > tiny && held.Normal.Dot(top.along) < noise {
		return needless
	}
	for i := range c.set.Points[:c.set.Count] {
		at := &c.set.Points[i]
		at.PointB = c.visitor.tip(top.outward.Neg(), at.PointB)
		at.PointA = at.PointB.Add(top.outward.Mult(top.from.Sub(at.PointB).Dot(top.outward)))
	}
	return turned
}

// endsInNook reports whether a neighbour rises steeply from an edge's corner, as a wall
// does from a floor. Nothing slides over such a seam.
func (c *seam) endsInNook(e edge) bool {
	return c.holder(e.from.Add(e.outward.Mult(4*slop)).Sub(e.along.Mult(2*slop))) != nil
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

// beyond returns the neighbour at a corner that goes farthest past it along the contact's
// normal, or nil if none goes past.
func (c *seam) beyond(corner cp.Vector) (next *cp.Shape) {
	most := noise
	for _, shape := range c.neighbours {
		if reach := hullOf(shape).reach(corner, c.set.Normal); reach > most && shape.PointQuery(corner).Distance <= slop+lip {
			next, most = shape, reach
		}
	}
	return next
}

// holder returns the neighbour that holds a point, or nil.
func (c *seam) holder(p cp.Vector) *cp.Shape {
	if i := slices.IndexFunc(c.neighbours, func(shape *cp.Shape) bool { return holds(shape, p) }); i >= 0 {
		return c.neighbours[i]
	}
	return nil
}
