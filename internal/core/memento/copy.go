package memento

import "reflect"

// Capture copies live into saved, and what its pointers lead to into h. saved is typed memory that
// is zero, or holds an earlier capture that nothing else uses, whose slices are then used again.
func (p *Plan) Capture(saved, live address, h *Heap) {
	var c copier
	c.whole(p, saved, live)
	p.Visit(live, h)
}

// Restore makes live what was captured in saved, and writes only what differs. It shares no
// slice with saved afterwards. Transient fields stay: in a slice by index, in a map by key.
//
// A slice is written in place only if it still has the array that it was captured from, or that
// the last Restore gave it. Any other array may be somebody else's, so it gets a new one.
func (p *Plan) Restore(live, saved address) {
	c := copier{restoring: true}
	c.whole(p, live, saved)
}

// copier is one walk from a live value to a saved one, or back.
type copier struct {
	restoring bool
	todo      []copying
	made      map[node]address // the copies of unbounded slices and maps
}

// copying is a new slice, map or content of an interface that is yet to be filled.
type copying struct {
	from node
	to   address
	old  address // the live map that it replaces
}

func (c *copier) whole(p *Plan, to, from address) {
	if p.unbounded && c.alike(p, to, from) {
		return
	}
	c.value(p, to, from)
	c.finish()
}

func (c *copier) alike(p *Plan, to, from address) bool {
	if c.restoring {
		return p.Same(from, to)
	}
	return p.Adopt(to, from)
}

func (c *copier) finish() {
	for len(c.todo) > 0 {
		next := c.todo[len(c.todo)-1]
		c.todo = c.todo[:len(c.todo)-1]
		c.inside(next)
	}
}

func (c *copier) inside(job copying) {
	if !job.from.isMap() {
		item, count := job.from.items()
		c.items(item, job.to, job.from.at, count)
		return
	}
	p := job.from.plan
	from, old := p.list(job.from.at), p.list(job.old)
	if len(old.Entries) > 0 {
		p.sortByIdentity(from.Entries)
		p.sortByIdentity(old.Entries)
	}
	c.fill(p, job.to, from.Entries, old.Entries)
	p.close(from)
	p.close(old)
}

func (c *copier) bytes(to, from address, size uintptr) {
	if !c.restoring || !sameBytes(to, from, size) {
		copy(bytesAt(to, size), bytesAt(from, size))
	}
}

// set writes only a change: the place may be in a table that other goroutines read.
func set[T comparable](to, from *T) {
	if *to != *from {
		*to = *from
	}
}

func (c *copier) value(p *Plan, to, from address) {
	for _, s := range p.bits {
		c.bytes(past(to, s.offset), past(from, s.offset), s.size)
	}
	for _, part := range p.parts {
		switch to, from := past(to, part.offset), past(from, part.offset); part.kind {
		case text:
			if !c.restoring || *stringAt(to) != *stringAt(from) {
				*stringAt(to) = *stringAt(from)
			}
		case sharedWord, pointer, heapMap:
			set(wordAt(to), wordAt(from))
		case sharedSlice:
			set(sliceAt(to), sliceAt(from))
		case array:
			c.items(part.item, to, from, part.typ.Len())
		case slice:
			c.slice(part.Plan, sliceAt(to), *sliceAt(from))
		case ownMap:
			c.ownMap(part.Plan, to, from)
		case dynamic:
			c.dynamic(part.Plan, to, from)
		case marshalled:
			c.marshalled(part.Plan, to, from)
		}
	}
}

func (c *copier) items(p *Plan, to, from address, count int) {
	if p.Flat() {
		c.bytes(to, from, uintptr(count)*p.size)
		return
	}
	for i := range count {
		c.value(p, p.nth(to, i), p.nth(from, i))
	}
}

func (c *copier) slice(p *Plan, to *header, from header) {
	switch {
	case from.items == nil:
		set(to, &header{})
	case from.len == 0:
		c.emptySlice(p, to, from)
	case p.unbounded:
		n := node{p, from.items, from.len}
		if c.made[n] == nil {
			c.postpone(copying{from: n, to: c.newItems(p, *to, from.len)})
		}
		*to = header{c.made[n], from.len, from.len}
	case c.restoring:
		c.restoreSlice(p, to, from)
	default:
		if to.cap < from.len {
			*to = p.item.newBlock(from.len)
		}
		to.len, *originOf(to.items) = from.len, from.items
		c.items(p.item, to.items, from.items, from.len)
	}
}

// emptySlice keeps the room of a saved slice, and of a live one that is known to be its own.
func (c *copier) emptySlice(p *Plan, to *header, from header) {
	switch {
	case p.unbounded || from.cap == 0 && (c.restoring || to.cap == 0):
		set(to, &noItems)
	case !c.restoring:
		if to.cap == 0 {
			*to = p.item.newBlock(1)
		}
		to.len, *originOf(to.items) = 0, from.items
	case to.items != nil && to.items == *originOf(from.items):
		set(&to.len, &from.len)
	default:
		set(to, &noItems)
	}
}

func (c *copier) restoreSlice(p *Plan, live *header, saved header) {
	if origin := originOf(saved.items); live.items != *origin || live.cap < saved.len {
		*live = header{c.newItems(p, *live, saved.len), saved.len, saved.len}
		*origin = live.items
	}
	for i := live.len; i < saved.len && p.item.transient; i++ {
		p.item.valueAt(p.item.nth(live.items, i)).SetZero()
	}
	set(&live.len, &saved.len)
	c.items(p.item, live.items, saved.items, saved.len)
}

// newItems returns an array for a slice that replaces old. A live one starts with old's items.
func (c *copier) newItems(p *Plan, old header, count int) address {
	fresh := reflect.MakeSlice(p.typ, count, count)
	if c.restoring && !p.item.Flat() {
		reflect.Copy(fresh, reflect.SliceAt(p.item.typ, old.items, old.len))
	}
	return fresh.UnsafePointer()
}

func (c *copier) postpone(job copying) {
	if c.made == nil {
		c.made = map[node]address{}
	}
	c.made[job.from], c.todo = job.to, append(c.todo, job)
}

func (c *copier) ownMap(p *Plan, to, from address) {
	n := p.nodeAt(from)
	switch {
	case n.at == nil:
		set(wordAt(to), &n.at)
	case c.made[n] != nil:
		*wordAt(to) = c.made[n]
	case p.unbounded || !c.alike(p, to, from):
		job := copying{from: n, to: reflect.MakeMapWithSize(p.typ, p.mapLen(n.at)).UnsafePointer()}
		if c.restoring {
			job.old = *wordAt(to)
		}
		if *wordAt(to) = job.to; p.unbounded {
			c.postpone(job)
		} else {
			c.inside(job)
		}
	}
}

// fill puts copies of entries into the empty map m. Each starts as the old entry of its key, if
// there is one; both lists are then sorted by identity.
func (c *copier) fill(p *Plan, m address, entries, old []entry) {
	l := p.open(m)
	l.Resize(p.typ, 1)
	value := l.Values.Index(0)
	for _, e := range entries {
		for len(old) > 0 && old[0].Hash < e.Hash {
			old = old[1:]
		}
		if value.SetZero(); len(old) > 0 && p.identity.Same(old[0].Key, e.Key) {
			value.Set(p.item.valueAt(old[0].Value))
			old = old[1:]
		}
		c.value(p.item, l.Entries[0].Value, e.Value)
		l.Map.SetMapIndex(p.key.valueAt(e.Key), value)
	}
	p.close(l)
}

func (c *copier) dynamic(p *Plan, to, from address) {
	held, place := p.unbox(from)
	if held == nil || !held.owns && !held.transient {
		set(boxAt(to), boxAt(from))
		return
	}
	old, oldPlace := p.unbox(to)
	survives := c.restoring && old == held
	if held.unboxed {
		if !survives {
			*boxAt(to) = box{typ: boxAt(from).typ}
		}
		c.value(held, address(&boxAt(to).data), place)
		return
	}
	fresh := held.newValue() // Other interfaces may hold the old content.
	if survives {
		held.valueAt(fresh).Set(held.valueAt(oldPlace))
	}
	*boxAt(to) = box{boxAt(from).typ, fresh}
	c.todo = append(c.todo, copying{from: node{held, place, boxed}, to: fresh})
}

func (c *copier) marshalled(p *Plan, to, from address) {
	switch {
	case !p.methods.copies:
		c.value(p.item, to, from)
	case !c.restoring:
		p.item.Capture(to, p.remade(from), nil)
	case !p.Same(from, to):
		saved := p.newValue()
		p.Capture(saved, from, nil)
		p.item.Restore(to, saved)
	}
}
