package layers

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
)

// maxCuts is the most points that one sort may add. Beyond, what crosses stays whole.
const maxCuts = 1 << 10

// crossing is a triangle that is partly before another, and partly behind it.
type crossing struct{ triangle, by int32 }

// cuts is the memory for cutting triangles.
type cuts struct {
	vertices  []shape.Vertex // of the added points; it never moves
	triangles []triangle
}

// cut replaces each triangle that crosses others with its pieces on either side of
// their planes, and reports whether it did.
func (s *Sorter) cut() bool {
	c, crossings := &s.cuts, s.pairs.crossings
	if len(crossings) == 0 {
		return false
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Or(cmp.Compare(a.triangle, b.triangle), cmp.Compare(a.by, b.by)) })
	c.vertices, c.triangles = slices.Grow(c.vertices[:0], maxCuts), c.triangles[:0]
	for i, t := range s.triangles {
		first := len(c.triangles)
		c.triangles = append(c.triangles, t)
		for ; len(crossings) > 0 && int(crossings[0].triangle) == i; crossings = crossings[1:] {
			for piece, end := first, len(c.triangles); piece < end && len(c.vertices)+2 <= maxCuts; piece++ {
				s.split(piece, &s.pairs.nodes[crossings[0].by])
			}
		}
		if m, added := &s.meshes[t.mesh], len(c.triangles)-first-1; added > 0 {
			m.cut, m.triangles = true, m.triangles+added
		}
	}
	s.triangles = append(s.triangles[:0], c.triangles...)
	return true
}

// split cuts a piece by a plane, if it has corners on both sides.
func (s *Sorter) split(piece int, plane *node) {
	c := &s.cuts
	whole := c.triangles[piece]
	var gaps [3]float64
	for i, corner := range whole.corners {
		gaps[i] = plane.gap(&s.points[corner].at)
	}
	if slices.Min(gaps[:]) >= -slack || slices.Max(gaps[:]) <= slack {
		return
	}
	var room [2][4]uint32
	before, behind := room[0][:0], room[1][:0]
	for i, corner := range whole.corners {
		from, to := gaps[i], gaps[(i+1)%3]
		if from <= slack {
			before = append(before, corner)
		}
		if from >= -slack {
			behind = append(behind, corner)
		}
		if min(from, to) < -slack && max(from, to) > slack {
			added := s.between(corner, whole.corners[(i+1)%3], from/(from-to))
			before, behind = append(before, added), append(behind, added)
		}
	}
	for _, polygon := range [...][]uint32{before, behind} {
		for i := 2; i < len(polygon); i++ {
			whole.corners = [3]uint32{polygon[0], polygon[i-1], polygon[i]}
			c.triangles = append(c.triangles, whole)
		}
	}
	last := len(c.triangles) - 1
	c.triangles[piece], c.triangles = c.triangles[last], c.triangles[:last]
}

// between adds the point that lies a share of the way from one to another.
func (s *Sorter) between(from, to uint32, share float64) uint32 {
	c, p, q, x := &s.cuts, s.points[from], s.points[to], float32(share)
	a, b := p.vertex, q.vertex
	c.vertices = append(c.vertices, shape.Vertex{
		Position: a.Position.Add(b.Position.Sub(a.Position).Mul(x)), Normal: a.Normal.Add(b.Normal.Sub(a.Normal).Mul(x)),
		UV: a.UV.Add(b.UV.Sub(a.UV).Mul(x)), Color: a.Color.Add(b.Color.Sub(a.Color).Mul(x)),
	})
	s.points = append(s.points, point{p.at.Add(q.at.Sub(p.at).Mul(share)), p.depth + (q.depth-p.depth)*share, &c.vertices[len(c.vertices)-1]})
	return uint32(len(s.points) - 1)
}
