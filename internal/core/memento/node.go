package memento

import "github.com/orrery-ecs/orrery/internal/core/spares"

// node is a piece of a value that a walk comes back to later, so as not to recurse without end:
// what a pointer leads to, a map in a Heap, or an unbounded slice, map or content of an interface.
type node struct {
	plan *Plan   // of the pointer, map or slice; for an interface, of what it holds
	at   address // of the target, the map, the items or the content
	len  int     // of a slice, or boxed
}

// boxed is the len of what an interface holds. That never changes, so it is in no cycle of its
// own, and its address means nothing.
const boxed = -1

func (n node) inHeap() bool {
	return n.len != boxed && (n.plan.kind == pointer || n.plan.kind == heapMap)
}

func (n node) isMap() bool {
	return n.len != boxed && (n.plan.kind == ownMap || n.plan.kind == heapMap)
}

// items returns the plan and the number of the values at n.at, unless n is a map.
func (n node) items() (*Plan, int) {
	switch {
	case n.len == boxed:
		return n.plan, 1
	case n.plan.kind == pointer:
		return n.plan.item, 1
	}
	return n.plan.item, n.len
}

// nodeAt returns the pointer, map or slice of this plan that lies at the given place.
func (p *Plan) nodeAt(at address) node {
	if p.kind == slice {
		return node{p, sliceAt(at).items, sliceAt(at).len}
	}
	return node{p, *wordAt(at), 0}
}

// survey finds the nodes of a value, and measures its slices and maps.
type survey struct {
	found []node // and not yet looked into
	met   map[node]bool
	bytes int

	strings *LongStrings // if set, it hears of each
	by      int
}

// next returns a node that was found. Those of a Heap come as often as they were found.
func (s *survey) next() (node, bool) {
	for len(s.found) > 0 {
		last := len(s.found) - 1
		n := s.found[last]
		s.found[last], s.found = node{}, s.found[:last]
		if n.len == boxed || n.inHeap() || s.first(n) {
			return n, true
		}
	}
	return node{}, false
}

// first reports whether n is met for the first time.
func (s *survey) first(n node) bool {
	if s.met[n] {
		return false
	}
	if s.met == nil {
		s.met = map[node]bool{}
	}
	s.met[n] = true
	return true
}

func (s *survey) value(p *Plan, at address) {
	for _, part := range p.parts {
		switch at := past(at, part.offset); part.kind {
		case text:
			if long := *stringAt(at); s.strings != nil && len(long) >= longFrom {
				s.strings.count(long, s.by)
			}
		case array:
			s.items(part.item, at, part.typ.Len())
		case marshalled:
			s.value(part.item, at)
		case dynamic:
			switch held, place := part.unbox(at); {
			case held == nil:
			case held.unboxed:
				s.value(held, place)
			case s.enters(held):
				s.found = append(s.found, node{held, place, boxed})
			}
		case slice, ownMap, heapMap, pointer:
			switch n := part.nodeAt(at); {
			case n.at == nil:
			case n.inHeap() || part.unbounded:
				s.found = append(s.found, n)
			default:
				s.inside(n)
			}
		}
	}
}

func (s *survey) enters(p *Plan) bool {
	return p.owns || p.follows || p.unbounded || s.strings != nil && !p.Flat()
}

func (s *survey) items(p *Plan, at address, count int) {
	if s.enters(p) {
		for i := range count {
			s.value(p, p.nth(at, i))
		}
	}
}

func (s *survey) inside(n node) {
	if n.isMap() {
		l := n.plan.list(n.at)
		s.entries(n.plan, l.Entries)
		n.plan.close(l)
		return
	}
	item, count := n.items()
	s.bytes += count * int(item.size)
	s.items(item, n.at, count)
}

func (s *survey) entries(p *Plan, entries []entry) {
	s.bytes += len(entries) * int(p.key.size+p.item.size)
	for _, e := range entries {
		s.value(p.key, e.Key)
		s.value(p.item, e.Value)
	}
}

// Extra returns about how many bytes saved holds in its slices and maps. A Heap counts its
// own, and [LongStrings] the strings.
func (p *Plan) Extra(saved address) int {
	if !p.owns {
		return 0
	}
	s := spareSurveys.Take()
	s.value(p, saved)
	return s.measure()
}

// measure returns the bytes of all that was found outside a Heap, and makes s a spare.
func (s *survey) measure() int {
	for n, ok := s.next(); ok; n, ok = s.next() {
		if !n.inHeap() {
			s.inside(n)
		}
	}
	bytes := s.bytes
	*s = survey{found: s.found}
	spareSurveys.Keep(s)
	return bytes
}

var spareSurveys spares.Of[survey]
