package memento

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// Diff calls found for each place where two saved values differ, in the order of their fields.
// field is a path such as "Items[2].Count", or "" for the whole. Like a digest it goes by
// content, so the values may be of two worlds.
func (p *Plan) Diff(a, b address, ha, hb *Heap, found func(field, a, b string)) {
	if !p.follows && p.Same(a, b) {
		return
	}
	d := differ{a: ha, b: hb, found: found, todo: []place{{plan: p, a: a, b: b}}}
	for len(d.todo) > 0 {
		last := len(d.todo) - 1
		next := d.todo[last]
		d.todo = d.todo[:last]
		d.compare(next)
		slices.Reverse(d.todo[last:])
	}
}

type differ struct {
	a, b    *Heap
	found   func(field, a, b string)
	todo    []place
	pairing pairing
}

// place is a part of both values. An entry of a map may be missing from one.
type place struct {
	plan *Plan
	a, b address
	path *path
}

func (d *differ) add(p *Plan, a, b address, path *path) {
	d.todo = append(d.todo, place{p, a, b, path})
}

func (d *differ) report(at place) {
	d.found(at.path.String(), describe(at.plan, at.a, d.a), describe(at.plan, at.b, d.b))
}

func (d *differ) compare(at place) {
	if at.a == nil || at.b == nil || !d.descend(at) {
		d.report(at)
	}
}

// descend adds the parts of a place to todo, or returns false if it differs as a whole.
func (d *differ) descend(at place) bool {
	switch p := at.plan; p.kind {
	case plain, text:
		return p.Same(at.a, at.b)
	case sharedWord, sharedSlice:
		return p.extent(at.a) == p.extent(at.b)
	case structure:
		for _, m := range p.members {
			d.add(m.Plan, past(at.a, m.offset), past(at.b, m.offset), at.path.field(m.name))
		}
	case array:
		d.items(p.item, at.a, at.b, p.typ.Len(), at.path)
	case marshalled:
		if same, known := p.sameForm(at.a, at.b); known {
			return same
		}
		d.add(p.item, at.a, at.b, at.path)
	case dynamic:
		held, a := p.unbox(at.a)
		other, b := p.unbox(at.b)
		if held != nil && held == other {
			d.add(held, a, b, at.path)
		}
		return held == other
	default:
		return d.nodes(p.nodeAt(at.a), p.nodeAt(at.b), at.path)
	}
	return true
}

func (d *differ) nodes(a, b node, path *path) bool {
	if a.at == nil || b.at == nil || a.len != b.len {
		return a == b
	}
	if a.inHeap() || a.plan.unbounded && (a.isMap() || a.len > 0) {
		fresh, agree := d.pairing.pair(a, b)
		if !agree && (a.inHeap() || d.pairing.ofA[a] != nil && d.pairing.ofB[b] != nil) {
			d.found(path.String(), sharing(d.pairing.ofA[a] != nil, "one"), sharing(d.pairing.ofB[b] != nil, "another"))
			return true
		}
		if !fresh && agree {
			return true
		}
		d.pairing.ofA[a], d.pairing.ofB[b] = b.at, a.at
	}
	switch item, count := a.items(); {
	case a.isMap():
		d.maps(a, b, path)
	case a.plan.kind == pointer:
		d.add(item, d.a.itemsOf(a), d.b.itemsOf(b), path)
	default:
		d.items(item, a.at, b.at, count, path)
	}
	return true
}

func sharing(met bool, which string) string {
	if met {
		return "shared with " + which + " field"
	}
	return "its own"
}

func (d *differ) items(p *Plan, a, b address, count int, path *path) {
	for i := range count {
		if a, b := p.nth(a, i), p.nth(b, i); p.follows || p.unbounded || !p.Same(a, b) {
			d.add(p, a, b, path.index(i))
		}
	}
}

// labelled is an entry of a map, with what serves to find its partner.
type labelled struct {
	raw.Entry
	label   string
	content uint64
}

func byKey(a, b labelled) int {
	return cmp.Or(cmp.Compare(a.label, b.label), raw.ByHash(a.Entry, b.Entry))
}

func label(n node, h *Heap) []labelled {
	entries, _ := h.entriesOf(n) // The listing stays open, since todo will point into it.
	all, g := make([]labelled, len(entries)), glance{heap: h}
	for i, e := range entries {
		e.Hash = g.value(n.plan.key, e.Key, 1)
		all[i] = labelled{e, describe(n.plan.key, e.Key, h), g.value(n.plan.item, e.Value, 1)}
	}
	slices.SortFunc(all, func(a, b labelled) int { return cmp.Or(byKey(a, b), cmp.Compare(a.content, b.content)) })
	return all
}

func (d *differ) maps(x, y node, path *path) {
	p, a, b := x.plan, label(x, d.a), label(y, d.b)
	for len(a)+len(b) > 0 {
		var first labelled
		if len(b) == 0 || len(a) > 0 && byKey(a[0], b[0]) <= 0 {
			first = a[0]
		} else {
			first = b[0]
		}
		inA, inB := takeKey(&a, first), takeKey(&b, first)
		at := path.key(first.label)
		if len(inA) == 1 && len(inB) == 1 {
			d.add(p.key, inA[0].Key, inB[0].Key, at.field("(key)"))
		} else {
			inA, inB = unmatched(inA, inB)
		}
		for i := range max(len(inA), len(inB)) {
			d.add(p.item, valueOf(inA, i), valueOf(inB, i), at)
		}
	}
}

// takeKey cuts the entries whose key looks like that of first from the front of the list.
func takeKey(list *[]labelled, first labelled) (taken []labelled) {
	n := 0
	for n < len(*list) && byKey((*list)[n], first) == 0 {
		n++
	}
	taken, *list = (*list)[:n], (*list)[n:]
	return taken
}

// unmatched drops the entries that have a partner with the same content.
func unmatched(a, b []labelled) (onlyA, onlyB []labelled) {
	for len(a) > 0 && len(b) > 0 {
		switch cmp.Compare(a[0].content, b[0].content) {
		case -1:
			onlyA, a = append(onlyA, a[0]), a[1:]
		case 1:
			onlyB, b = append(onlyB, b[0]), b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return append(onlyA, a...), append(onlyB, b...)
}

func valueOf(entries []labelled, i int) address {
	if i < len(entries) {
		return entries[i].Value
	}
	return nil
}
