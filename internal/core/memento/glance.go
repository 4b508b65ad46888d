package memento

// glance hashes a value to a limited depth, and remembers nothing. So it serves to put the
// entries of a map in an order. Its reach is through how many nodes in a row it looks.
type glance struct {
	numbers map[node]uint64 // objects that are known by a number
	heap    *Heap           // for a saved value
}

func (g glance) value(p *Plan, at address, reach int) (sum uint64) {
	for _, s := range p.bits {
		sum = mix(sum, hashOf(bytesAt(past(at, s.offset), s.size)))
	}
	for _, part := range p.parts {
		sum = mix(sum, g.part(part.Plan, past(at, part.offset), reach))
	}
	return sum
}

func (g glance) part(p *Plan, at address, reach int) uint64 {
	switch p.kind {
	case text:
		return hashOf(bytesOf(*stringAt(at)))
	case sharedWord, sharedSlice:
		return p.extent(at)
	case array:
		return g.items(p.item, at, p.typ.Len(), reach)
	case dynamic:
		return g.dynamic(p, at, reach)
	case marshalled:
		if form, ok := p.marshal(nil, at); ok {
			return hashOf(form)
		}
		return g.value(p.item, at, reach)
	}
	switch n := p.nodeAt(at); {
	case n.at == nil:
	case !n.inHeap() && !p.unbounded:
		return mix(p.extent(at), g.inside(n, reach))
	case g.numbers[n] != 0:
		return mix(0, g.numbers[n])
	case reach > 0:
		return mix(p.extent(at), g.inside(n, reach-1))
	}
	return p.extent(at)
}

func (g glance) dynamic(p *Plan, at address, reach int) uint64 {
	held, place := p.unbox(at)
	if held == nil {
		return 0
	}
	name := hashOf(bytesOf(held.typ.String()))
	switch {
	case held.unboxed || !held.unbounded:
		return mix(name, g.value(held, place, reach))
	case reach > 0:
		return mix(name, g.value(held, place, reach-1))
	}
	return name
}

func (g glance) items(p *Plan, at address, count, reach int) (sum uint64) {
	if p.Dense() {
		return hashOf(bytesAt(at, uintptr(count)*p.size))
	}
	for i := range count {
		sum = mix(sum, g.value(p, p.nth(at, i), reach))
	}
	return sum
}

func (g glance) inside(n node, reach int) uint64 {
	if !n.isMap() {
		item, count := n.items()
		return g.items(item, g.heap.itemsOf(n), count, reach)
	}
	entries, l := g.heap.entriesOf(n)
	defer n.plan.close(l)
	return g.entries(n.plan, entries, reach)
}

func (g glance) entries(p *Plan, entries []entry, reach int) (sum uint64) {
	for _, e := range entries {
		sum += mix(g.value(p.key, e.Key, reach), g.value(p.item, e.Value, reach))
	}
	return mix(uint64(len(entries)), sum)
}
