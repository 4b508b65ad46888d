package solid

import "math"

// onSegment returns the point from a to b that is closest to p.
func onSegment(p, a, b vec) vec {
	ab := b.sub(a)
	switch along, square := p.sub(a).dot(ab), ab.square(); {
	case along <= 0:
		return a
	case along >= square:
		return b
	default:
		return a.plus(ab, along/square)
	}
}

// pair is the closest points found so far, one of a segment and one of a solid.
type pair struct {
	square      float64 // of their distance
	mine, other vec
}

func noPair() pair { return pair{square: math.Inf(1)} }

func (p *pair) try(mine, other vec) {
	if square := mine.sub(other).square(); square < p.square {
		*p = pair{square, mine, other}
	}
}

// tryEdge tries the closest points of the segment ab and the edge cd.
func (p *pair) tryEdge(a, b, c, d vec) {
	ab, cd := b.sub(a), d.sub(c)
	mine := a
	if n := ab.cross(cd); n.square() > 0 {
		mine = a.plus(ab, clamp(c.sub(a).cross(cd).dot(n)/n.square(), 0, 1))
	}
	mine = onSegment(onSegment(mine, c, d), a, b)
	p.try(mine, onSegment(mine, c, d))
}

// tryFace tries the closest points of the segment ab and a convex polygon, whose corners go
// counter-clockwise about its unit normal. It reports whether they are an end and the face straight below it.
func (p *pair) tryFace(a, b vec, corners []vec, normal vec) (square bool) {
	heightA, heightB := a.sub(corners[0]).dot(normal), b.sub(corners[0]).dot(normal)
	if math.Abs(heightB) < math.Abs(heightA) {
		a, b, heightA, heightB = b, a, heightB, heightA
	}
	if heightA*heightB < 0 {
		if through := a.plus(b.sub(a), heightA/(heightA-heightB)); over(through, corners, normal) {
			*p = pair{0, through, through}
			return false
		}
	}
	if over(a, corners, normal) {
		if p.try(a, a.plus(normal, -heightA)); heightA*heightB >= 0 {
			return true
		}
	}
	if heightA*heightB < 0 && over(b, corners, normal) {
		p.try(b, b.plus(normal, -heightB))
	}
	last := corners[len(corners)-1]
	for _, corner := range corners {
		p.tryEdge(a, b, last, corner)
		last = corner
	}
	return false
}

// over reports whether p is straight above or below a polygon.
func over(p vec, corners []vec, normal vec) bool {
	last := corners[len(corners)-1]
	for _, corner := range corners {
		if corner.sub(last).cross(p.sub(last)).dot(normal) < 0 {
			return false
		}
		last = corner
	}
	return true
}

// facing returns a triangle's unit normal, unless the triangle is too thin to tell.
func facing(corners *basis) (normal vec, ok bool) {
	ab, ac := corners[1].sub(corners[0]), corners[2].sub(corners[0])
	normal = ab.cross(ac)
	longest := max(ab.square(), ac.square())
	return normal.unit(), normal.square() > 1e-20*longest*longest
}
