package store

import (
	"iter"
	"math/bits"
	"sort"
)

// Outline numbers the roots and the children of a store at rest, for a tool that shows a window of
// the hierarchy. It walks the hierarchy again only after that has changed, and otherwise reads one
// word for 64 slots. The zero value is ready for [Outline.Update].
type Outline struct {
	store    *Store
	version  kinVersion
	parented []uint64 // a bit for each slot whose entity has a parent
	roots    []uint64
	count    int
	children map[uint32][]uint32 // of the parents that have been asked about
}

type kinVersion struct {
	era                Era
	attached, detached uint64
}

// maxOutlined bounds the parents whose children an Outline remembers.
const maxOutlined = 4096

// Update brings o up to date. What it then says holds until s changes.
func (o *Outline) Update(s *Store) {
	if now := (kinVersion{s.Era(), s.attached, s.detached}); now != o.version {
		o.store, o.version, o.children = s, now, map[uint32][]uint32{}
		o.findParented()
	}
	if len(o.children) > maxOutlined {
		clear(o.children)
	}
	o.roots, o.count = s.appendLiving(o.roots[:0]), 0
	for w := range o.roots {
		if w < len(o.parented) {
			o.roots[w] &^= o.parented[w]
		}
		o.count += bits.OnesCount64(o.roots[w])
	}
}

func (o *Outline) findParented() {
	o.parented = grown(o.parented[:0], len(o.store.extras))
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

func (o *Outline) childrenOf(parent Entity) []uint32 {
	first := parent.extra().first
	if first == none {
		return nil
	}
	list := o.children[parent.slot]
	if list == nil {
		for at := first; at != none; at = o.store.extra(at.slot()).next {
			list = append(list, at.slot())
		}
		o.children[parent.slot] = list
	}
	return list
}

// Len returns how many children parent has. Here and below, the roots are the children of the zero
// Entity, in slot order.
func (o *Outline) Len(parent Entity) int {
	if parent == (Entity{}) {
		return o.count
	}
	return len(o.childrenOf(parent))
}

// Index returns the place of the living entity e among its siblings.
func (o *Outline) Index(e Entity) (index int) {
	if parent := e.Parent(); parent != (Entity{}) {
		siblings, when := o.childrenOf(parent), e.extra().attached
		return sort.Search(len(siblings), func(k int) bool { return o.store.extra(siblings[k]).attached >= when })
	}
	for _, mask := range o.roots[:e.slot>>6] {
		index += bits.OnesCount64(mask)
	}
	return index + bits.OnesCount64(o.roots[e.slot>>6]&(1<<(e.slot&63)-1))
}

// From yields the children of parent, but for the first skip.
func (o *Outline) From(parent Entity, skip int) iter.Seq[Entity] {
	if parent == (Entity{}) {
		return o.rootsFrom(skip)
	}
	return func(yield func(Entity) bool) {
		children := o.childrenOf(parent)
		for _, i := range children[min(skip, len(children)):] {
			if !yield(o.store.entityAt(i)) {
				return
			}
		}
	}
}

func (o *Outline) rootsFrom(first int) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		skip := first
		for w, mask := range o.roots {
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
