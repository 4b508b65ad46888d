package memento

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// Digest adds the live value to d, with no address, padding or map order. Of what is shared it
// adds only whether it is nil, and a slice's length.
//
// What a pointer leads to is added once until d is Reset, and later only its number. So two
// pointers to one thing differ from pointers to two equal things.
func (p *Plan) Digest(d *Digest, live address) {
	d.value(p, live)
	if p.follows || p.unbounded {
		d.finish()
	}
}

// hashing is what a Digest knows of the values that it was given.
type hashing struct {
	// Nodes are numbered as they are met. Those outside a Heap keep their identity only within
	// one value or object, so they are forgotten after it.
	objects, locals numbering
	// unordered has what lies behind the entries of maps that could not be put in an order.
	unordered survey
	room      [32]byte
}

type numbering struct {
	numbers map[node]uint64
	queue   []node
	done    int // of queue
}

func (h *hashing) reset() {
	clear(h.objects.numbers)
	h.unordered.met = nil
}

// meet returns the number of n, or 0 if it is new and so has joined the queue.
func (q *numbering) meet(n node) uint64 {
	number := q.numbers[n]
	if number == 0 {
		if q.numbers == nil {
			q.numbers = map[node]uint64{}
		}
		q.numbers[n], q.queue = uint64(len(q.numbers))+1, append(q.queue, n)
	}
	return number
}

func (q *numbering) next() (node, bool) {
	if q.done == len(q.queue) {
		clear(q.queue)
		q.queue, q.done = q.queue[:0], 0
		return node{}, false
	}
	q.done++
	return q.queue[q.done-1], true
}

func (d *Digest) finish() {
	w := &d.walk
	for {
		for n, ok := w.locals.next(); ok; n, ok = w.locals.next() {
			d.inside(n)
		}
		if len(w.locals.numbers) > 64 {
			w.locals.numbers = nil // Clearing takes as long as a map was ever large.
		}
		clear(w.locals.numbers)
		n, ok := w.objects.next()
		if !ok {
			break
		}
		d.inside(n)
	}
	if len(w.unordered.found) > 0 {
		d.Uint64(d.sumUnordered())
	}
}

// sumUnordered hashes each node with its neighbours, and adds these up in whatever order.
func (d *Digest) sumUnordered() (sum uint64) {
	s, g := &d.walk.unordered, d.glance()
	for n, ok := s.next(); ok; n, ok = s.next() {
		if !n.inHeap() || g.numbers[n] == 0 && s.first(n) {
			sum += g.inside(n, 1)
			s.inside(n)
		}
	}
	return sum
}

func (d *Digest) glance() glance { return glance{numbers: d.walk.objects.numbers} }

func (d *Digest) value(p *Plan, at address) {
	for _, s := range p.bits {
		d.Bytes(bytesAt(past(at, s.offset), s.size))
	}
	for _, part := range p.parts {
		switch at := past(at, part.offset); part.kind {
		case text:
			d.String(*stringAt(at))
		case sharedWord, sharedSlice:
			d.Uint64(part.extent(at))
		case array:
			d.items(part.item, at, part.typ.Len())
		case dynamic:
			d.dynamic(part.Plan, at)
		case marshalled:
			if form, ok := part.marshal(d.walk.room[:], at); ok {
				d.Uint64(hashOf(form))
			} else {
				d.value(part.item, at)
			}
		default:
			d.Uint64(part.extent(at))
			d.node(part.nodeAt(at))
		}
	}
}

// extent is 0 for nil. Otherwise it is 1, plus the length of a slice.
func (p *Plan) extent(at address) uint64 {
	switch {
	case *wordAt(at) == nil:
		return 0
	case p.kind == slice || p.kind == sharedSlice:
		return 1 + uint64(sliceAt(at).len)
	}
	return 1
}

func (d *Digest) node(n node) {
	switch {
	case n.at == nil || n.plan.kind == slice && n.len == 0:
	case n.inHeap():
		d.Uint64(d.walk.objects.meet(n))
	case n.plan.unbounded:
		d.Uint64(d.walk.locals.meet(n))
	default:
		d.inside(n)
	}
}

func (d *Digest) dynamic(p *Plan, at address) {
	held, place := p.unbox(at)
	if held == nil {
		d.String("")
		return
	}
	d.String(held.typ.String())
	if held.unboxed || !held.unbounded {
		d.value(held, place)
	} else {
		d.walk.locals.queue = append(d.walk.locals.queue, node{held, place, boxed})
	}
}

func (d *Digest) items(p *Plan, at address, count int) {
	if p.Dense() {
		d.Bytes(bytesAt(at, uintptr(count)*p.size))
		return
	}
	for i := range count {
		d.value(p, p.nth(at, i))
	}
}

func (d *Digest) inside(n node) {
	p := n.plan
	switch {
	case !n.isMap():
		item, count := n.items()
		d.items(item, n.at, count)
	case p.key.follows || p.key.unbounded || p.item.follows || p.item.unbounded:
		l := p.list(n.at)
		d.entries(p, l.Entries)
		p.close(l)
	default:
		d.Uint64(d.glance().inside(n, 0))
	}
}

// entries adds those of a map in the order of their keys' hashes. Keys that look alike, such as
// NaNs or pointers to equal things, have no order, so nothing behind them gets a number.
func (d *Digest) entries(p *Plan, entries []entry) {
	g := d.glance()
	for i, e := range entries {
		entries[i].Hash = g.value(p.key, e.Key, 1)
	}
	slices.SortFunc(entries, raw.ByHash)
	d.Uint64(uint64(len(entries)))
	for len(entries) > 0 {
		alike := 1
		for alike < len(entries) && entries[alike].Hash == entries[0].Hash {
			alike++
		}
		if alike == 1 {
			d.value(p.key, entries[0].Key)
			d.value(p.item, entries[0].Value)
		} else {
			d.Uint64(d.glance().entries(p, entries[:alike], 1))
			d.walk.unordered.entries(p, entries[:alike])
		}
		entries = entries[alike:]
	}
}
