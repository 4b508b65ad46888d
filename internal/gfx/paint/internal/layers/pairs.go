package layers

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// slack is the rounding of float32 vertices, as a share of the view. Within it
	// two triangles only touch, or lie in one plane.
	slack = 2e-6
	// overlapsEach is how many comparisons a triangle may take, on average.
	overlapsEach = 64
)

// pairs is the graph of which triangle covers which.
type pairs struct {
	nodes     []node // by triangle
	boxes     []box
	byLeft    []key
	links     []link
	crossings []crossing
}

type node struct {
	// edges has a plane through the eye for each side, whose normal points inward.
	edges [3]mgl64.Vec3
	// depth gives the fourth part of a point of the triangle from its other three.
	depth mgl64.Vec3
	size  float64 // in proportion to its area as seen

	covers  int32 // its first link, or none
	layer   int
	visited bool
}

// gap is above 0 for a point behind the triangle's plane.
func (n *node) gap(p *mgl64.Vec4) float64 {
	return p[3] - n.depth[0]*p[0] - n.depth[1]*p[1] - n.depth[2]*p[2]
}

// box is a triangle's bounds on the screen, from 0 to 2.
type box struct {
	left, right, bottom, top float32
	triangle                 int32
}

// link names a triangle that must be drawn earlier.
type link struct{ under, next int32 }

const none = -1

// keyByPairs gives up, with no keys made, if too many triangles overlap.
func (s *Sorter) keyByPairs() bool {
	if !s.link() || s.cut() && !s.link() {
		return false
	}
	for i := range s.triangles {
		s.visit(int32(i))
	}
	return true
}

// link builds the graph, and reports whether that took little enough effort.
func (s *Sorter) link() bool {
	g := &s.pairs
	g.crossings = g.crossings[:0]
	g.nodes, g.boxes, g.byLeft, g.links = g.nodes[:0], g.boxes[:0], g.byLeft[:0], g.links[:0]
	for i := range s.triangles {
		g.nodes = append(g.nodes, nodeOf(s.corners(&s.triangles[i])))
		g.byLeft = append(g.byLeft, key(math.Float32bits(s.box(i).left))<<triangleBits|key(i))
	}
	slices.Sort(g.byLeft)
	for _, k := range g.byLeft {
		g.boxes = append(g.boxes, s.box(k.triangle()))
	}
	effort := overlapsEach * len(s.triangles)
	for i, a := range g.boxes {
		for j := i + 1; j < len(g.boxes) && g.boxes[j].left < a.right; j++ {
			if b := &g.boxes[j]; b.bottom < a.top && a.bottom < b.top {
				s.compare(min(a.triangle, b.triangle), max(a.triangle, b.triangle))
				effort--
			}
		}
		if effort < 0 {
			return false
		}
	}
	return true
}

func nodeOf(p, q, r *mgl64.Vec4) node {
	n := node{covers: none, edges: [3]mgl64.Vec3{q.Vec3().Cross(r.Vec3()), r.Vec3().Cross(p.Vec3()), p.Vec3().Cross(q.Vec3())}}
	volume := n.edges[0].Dot(p.Vec3())
	n.size = math.Abs(volume)
	for i, depth := range [...]float64{p[3], q[3], r[3]} {
		weight := n.edges[i].Mul(1 / volume) // of the corner opposite
		n.depth, n.edges[i] = n.depth.Add(weight.Mul(depth)), weight.Normalize()
	}
	return n
}

func (s *Sorter) box(triangle int) box {
	b := box{2, 0, 2, 0, int32(triangle)}
	for _, corner := range s.triangles[triangle].corners {
		p := &s.points[corner].at
		if p[2] <= 0 { // It reaches behind the eye.
			return box{0, 2, 0, 2, b.triangle}
		}
		x, y := float32(max(p[0]/p[2]+1, 0)), float32(p[1]/p[2]+1)
		b.left, b.right, b.bottom, b.top = min(b.left, x), max(b.right, x), min(b.bottom, y), max(b.top, y)
	}
	return b
}

// compare links two triangles if they overlap on the screen. The later covers the
// earlier, unless it is behind it there.
func (s *Sorter) compare(earlier, later int32) {
	g := &s.pairs
	if s.beside(earlier, later) || s.beside(later, earlier) {
		return
	}
	var room [2][8]mgl64.Vec4
	p, q, r := s.corners(&s.triangles[later])
	overlap, n := append(room[1][:0], *p, *q, *r), &g.nodes[earlier]
	for i := range n.edges {
		overlap = clip(room[i%2][:0], overlap, &n.edges[i])
	}
	var before, behind bool
	for i := range overlap {
		gap := n.gap(&overlap[i])
		before, behind = before || gap < -slack, behind || gap > slack
	}
	if behind && before {
		c := crossing{later, earlier}
		if g.nodes[later].size > 4*n.size { // Many small ones would cut it to shreds.
			c = crossing{earlier, later}
		}
		g.crossings = append(g.crossings, c)
	}
	over, under := later, earlier
	if behind && !before {
		over, under = earlier, later
	}
	if len(overlap) > 0 {
		g.links = append(g.links, link{under, g.nodes[over].covers})
		g.nodes[over].covers = int32(len(g.links) - 1)
	}
}

// inside is above 0 for a point that is on the inner side of an edge.
func inside(edge *mgl64.Vec3, p *mgl64.Vec4) float64 {
	return edge[0]*p[0] + edge[1]*p[1] + (edge[2]-slack)*p[2]
}

// beside reports whether all of b is outside an edge of a.
func (s *Sorter) beside(a, b int32) bool {
	p, q, r := s.corners(&s.triangles[b])
	for i := range 3 {
		if edge := &s.pairs.nodes[a].edges[i]; inside(edge, p) <= 0 && inside(edge, q) <= 0 && inside(edge, r) <= 0 {
			return true
		}
	}
	return false
}

// clip appends the part of a polygon that is inside an edge.
func clip(kept, polygon []mgl64.Vec4, edge *mgl64.Vec3) []mgl64.Vec4 {
	if len(polygon) == 0 {
		return kept
	}
	p := &polygon[len(polygon)-1]
	from := inside(edge, p)
	for i := range polygon {
		q := &polygon[i]
		to := inside(edge, q)
		if from > 0 != (to > 0) {
			x := from / (from - to)
			kept = append(kept, mgl64.Vec4{p[0] + x*(q[0]-p[0]), p[1] + x*(q[1]-p[1]), p[2] + x*(q[2]-p[2]), p[3] + x*(q[3]-p[3])})
		}
		if to > 0 {
			kept = append(kept, *q)
		}
		p, from = q, to
	}
	return kept
}

// visit gives a triangle a key after all that it covers. A layer has one run of
// each mesh, so only covering a later mesh takes a new one. A cycle is cut where it closes.
func (s *Sorter) visit(i int32) {
	g := &s.pairs
	n, mesh := &g.nodes[i], s.triangles[i].mesh
	if n.visited {
		return
	}
	n.visited = true
	layer := 0
	for l := n.covers; l != none; l = g.links[l].next {
		under := g.links[l].under
		s.visit(under)
		if layer = max(layer, g.nodes[under].layer); s.triangles[under].mesh > mesh {
			layer = max(layer, g.nodes[under].layer+1)
		}
	}
	n.layer = layer
	s.keys = append(s.keys, keyOf(layer, int(mesh), uint32(len(s.keys)), int(i)))
}
