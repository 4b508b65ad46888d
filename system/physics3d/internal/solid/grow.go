package solid

import (
	"math"
	"slices"
)

const (
	// leafSize is the most faces in a node.
	leafSize = 4
	// bins is how many places along an axis are tried for a split.
	bins = 12
	// deepest is the most levels of a tree. From half of it on, nodes are simply halved.
	deepest = 64
)

var nothing = extent{
	low:  [3]float32{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	high: [3]float32{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (e *extent) take(low, high *[3]float32) {
	for i := range 3 {
		if low[i] < e.low[i] {
			e.low[i] = low[i]
		}
		if high[i] > e.high[i] {
			e.high[i] = high[i]
		}
	}
}

func (e *extent) area() float64 {
	size := wide(&e.high).sub(wide(&e.low))
	return size.x*size.y + size.y*size.z + size.z*size.x
}

// seed is a face while a tree is made.
type seed struct {
	extent
	middle [3]float32
	face   uint32
}

// grow makes a tree by the surface area heuristic.
func grow(faces []face) *Mesh {
	seeds := make([]seed, len(faces))
	for i := range faces {
		s := seed{extent: nothing, face: uint32(i)}
		for k := range 3 {
			s.take(&faces[i][k], &faces[i][k])
		}
		for k := range 3 {
			s.middle[k] = (s.low[k] + s.high[k]) / 2
		}
		seeds[i] = s
	}
	m := &Mesh{nodes: make([]node, 2, len(faces)+2), faces: make([]face, 0, len(faces))}
	m.branch(0, seeds, faces, 0)
	m.nodes = slices.Clone(m.nodes)
	return m
}

func (m *Mesh) branch(at int, seeds []seed, faces []face, depth int) {
	whole, middles := nothing, nothing
	for i := range seeds {
		s := &seeds[i]
		whole.take(&s.low, &s.high)
		middles.take(&s.middle, &s.middle)
	}
	if len(seeds) <= leafSize {
		m.nodes[at] = node{whole, uint32(len(m.faces)), uint32(len(seeds))}
		for i := range seeds {
			m.faces = append(m.faces, faces[seeds[i].face])
		}
		return
	}
	cut := len(seeds) / 2
	if depth < deepest/2 && middles.low != middles.high {
		cut = split(seeds, &middles)
	}
	first := len(m.nodes)
	m.nodes = append(m.nodes, node{}, node{})
	m.nodes[at] = node{extent: whole, first: uint32(first)}
	m.branch(first, seeds[:cut], faces, depth+1)
	m.branch(first+1, seeds[cut:], faces, depth+1)
}

// split sorts seeds into two groups along the axis on which their middles spread most, and returns the size
// of the first.
func split(seeds []seed, middles *extent) int {
	axis, spread := 0, 0.0
	for k := range 3 {
		if s := float64(middles.high[k]) - float64(middles.low[k]); s > spread {
			axis, spread = k, s
		}
	}
	low, scale := float64(middles.low[axis]), bins/spread
	bin := func(s *seed) int { return min(int((float64(s.middle[axis])-low)*scale), bins-1) }

	var extents [bins]extent
	var counts [bins]int
	for i := range extents {
		extents[i] = nothing
	}
	for i := range seeds {
		b := bin(&seeds[i])
		extents[b].take(&seeds[i].low, &seeds[i].high)
		counts[b]++
	}
	last, cut := cheapest(&extents, &counts), 0
	for i := range seeds {
		if bin(&seeds[i]) <= last {
			seeds[i], seeds[cut] = seeds[cut], seeds[i]
			cut++
		}
	}
	return cut
}

// cheapest returns the last bin of the first group. Neither the first bin nor the last is empty.
func cheapest(extents *[bins]extent, counts *[bins]int) (last int) {
	var rest [bins]float64
	sum, count := nothing, 0
	for i := bins - 1; i > 0; i-- {
		sum.take(&extents[i].low, &extents[i].high)
		count += counts[i]
		rest[i] = sum.area() * float64(count)
	}
	sum, count = nothing, 0
	least := math.Inf(1)
	for i := range bins - 1 {
		sum.take(&extents[i].low, &extents[i].high)
		count += counts[i]
		if cost := sum.area()*float64(count) + rest[i+1]; cost < least {
			last, least = i, cost
		}
	}
	return last
}
