package store

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// Outline numbers the roots and the children of a store at rest, for a tool that shows a window of
// the hierarchy. It walks the hierarchy once, and again after a load or a rewind. In between it
// hears of each change of parent, and reads one word for 64 slots.
type Outline struct {
	store    *Store
	era      Era
	changes  []kinChange      // since it was last asked for
	children map[link][]place // of the parents that have been asked about
	parented []uint64         // a bit for each slot whose entity has a parent; nil until the roots are needed
	roots    []uint64
	count    int // of roots, or -1 if those are out of date
}

// kinChange is a child that has joined a parent, or left it.
type kinChange struct {
	child  place
	parent link
	joined bool
}

// maxOutlined bounds the parents whose children an Outline remembers.
const maxOutlined = 4096

// Outline returns the store's outline, which holds until s changes.
func (s *Store) Outline() *Outline {
	if s.outline == nil || s.outline.era != s.Era() {
		s.outline = &Outline{store: s, era: s.Era(), children: map[link][]place{}}
	}
	o := s.outline
	if len(o.children) > maxOutlined {
		clear(o.children)
	}
	o.catchUp()
	return o
}

// note keeps a change. Once a new walk would cost less than the changes, the store drops o, so a
// tool that has gone costs nothing.
func (o *Outline) note(change kinChange) {
	const least = 1024
	if o.changes = append(o.changes, change); len(o.changes) > least+o.store.live/2 {
		o.store.outline = nil
	}
}

func (o *Outline) catchUp() {
	holed := map[link]bool{}
	for _, c := range o.changes {
		if o.parented != nil {
			o.setParented(c.child.link.slot(), c.joined)
		}
		switch list, known := o.children[c.parent]; {
		case known && c.joined:
			o.children[c.parent] = append(list, c.child)
		case known:
			list[indexIn(list, c.child.attached)].link, holed[c.parent] = none, true
		}
	}
	for parent := range holed {
		o.children[parent] = slices.DeleteFunc(o.children[parent], func(p place) bool { return p.link == none })
	}
	o.changes, o.count = o.changes[:0], -1
}

func indexIn(siblings []place, attached uint64) int {
	at, _ := slices.BinarySearchFunc(siblings, attached, func(p place, when uint64) int { return cmp.Compare(p.attached, when) })
	return at
}

func (o *Outline) setParented(i uint32, has bool) {
	o.parented = grown(o.parented, int(i>>6)+1)
	if o.parented[i>>6] &^= 1 << (i & 63); has {
		o.parented[i>>6] |= 1 << (i & 63)
	}
}

// rootMasks returns a bit for each slot that has a root.
func (o *Outline) rootMasks() []uint64 {
	if o.count >= 0 {
		return o.roots
	}
	if o.parented == nil {
		o.findParented()
	}
	o.roots, o.count = o.store.appendLiving(o.roots[:0]), 0
	for w := range o.roots {
		if w < len(o.parented) {
			o.roots[w] &^= o.parented[w]
		}
		o.count += bits.OnesCount64(o.roots[w])
	}
	return o.roots
}

func (o *Outline) findParented() {
	o.parented = make([]uint64, len(o.store.extras))
	for w, extras := range o.store.extras {
		for k := 0; extras != nil && k < len(extras); k++ {
			if extras[k].parent != none {
				o.parented[w] |= 1 << k
			}
		}
	}
}

// appendLiving appends a bit for each slot that has a living entity.
func (s *Store) appendLiving(masks []uint64) []uint64 {
	taken := 0
	for _, word := range s.words {
		var mask uint64
		if word.pool != nil {
			mask = ^word.vacant
		}
		masks, taken = append(masks, mask), taken+bits.OnesCount64(mask)
	}
	if taken != s.live { // some slots are held back, or worn out
		for i, sl := range s.realm.slots {
			if sl.shape == 0 || sl.flags&dying != 0 {
				masks[i>>6] &^= 1 << (i & 63)
			}
		}
	}
	return masks
}

func (o *Outline) childrenOf(parent Entity) []place {
	first := parent.extra().first
	if first == none {
		return nil
	}
	list := o.children[linkTo(parent.slot)]
	if list == nil {
		for at := first; at != none; at = o.store.extra(at.slot()).next {
			list = append(list, o.store.placeOf(at))
		}
		o.children[linkTo(parent.slot)] = list
	}
	return list
}

// Len returns how many children parent has. Here and below, the roots are the children of the zero
// Entity, in slot order.
func (o *Outline) Len(parent Entity) int {
	if parent == (Entity{}) {
		o.rootMasks()
		return o.count
	}
	return len(o.childrenOf(parent))
}

// Index returns the place of the living entity e among its siblings.
func (o *Outline) Index(e Entity) (index int) {
	if parent := e.Parent(); parent != (Entity{}) {
		return indexIn(o.childrenOf(parent), e.extra().attached)
	}
	roots := o.rootMasks()
	for _, mask := range roots[:e.slot>>6] {
		index += bits.OnesCount64(mask)
	}
	return index + bits.OnesCount64(roots[e.slot>>6]&(1<<(e.slot&63)-1))
}

// From yields the children of parent, but for the first skip.
func (o *Outline) From(parent Entity, skip int) iter.Seq[Entity] {
	if parent == (Entity{}) {
		return o.rootsFrom(skip)
	}
	return func(yield func(Entity) bool) {
		children := o.childrenOf(parent)
		for _, child := range children[min(skip, len(children)):] {
			if !yield(o.store.entityAt(child.link.slot())) {
				return
			}
		}
	}
}

func (o *Outline) rootsFrom(first int) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		skip := first
		for w, mask := range o.rootMasks() {
			if n := bits.OnesCount64(mask); n <= skip {
				skip -= n
				continue
			}
			for ; mask != 0; mask &= mask - 1 {
				if skip > 0 {
					skip--
				} else if !yield(o.store.entityAt(uint32(w<<6 | bits.TrailingZeros64(mask)))) {
					return
				}
			}
		}
	}
}
