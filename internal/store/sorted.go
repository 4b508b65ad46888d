package store

import (
	"cmp"
	"math/bits"
	"slices"
)

// Sorted is a loop over the members in the order of compare.
func (set *Set) Sorted(compare func(a, b Entity) int, yield func(Entity) bool) {
	since, slots := set.Begin(), set.appendSlots(set.takeRoom())
	defer set.Finish()
	defer set.keepRoom(slots)
	for _, i := range set.sort(slots, since, compare) {
		if set.stayed(i, since) && !yield(set.EntityAt(i)) {
			return
		}
	}
}

// sort never shows compare an entity that has left. Since that upsets the order, it
// starts again without those whom compare itself has driven out.
func (set *Set) sort(slots []uint32, since uint64, compare func(a, b Entity) int) []uint32 {
	gone := func(i uint32) bool { return set.version != since && !set.stayed(i, since) }
	for {
		slices.SortFunc(slots, func(a, b uint32) int {
			if !gone(a) && !gone(b) {
				if order := compare(set.EntityAt(a), set.EntityAt(b)); order != 0 {
					return order
				}
			}
			return cmp.Compare(a, b)
		})
		if set.version == since || !slices.ContainsFunc(slots, gone) {
			return slots
		}
		slots = slices.DeleteFunc(slots, gone)
	}
}

func (set *Set) appendSlots(slots []uint32) []uint32 {
	slots = slices.Grow(slots, set.n)
	for w := set.nextWord(0); w != noWord; w = set.nextWord(w + 1) {
		for mask := set.words[w].in; mask != 0; mask &= mask - 1 {
			slots = append(slots, w<<6|uint32(bits.TrailingZeros64(mask)))
		}
	}
	return slots
}

// takeRoom returns an empty list that no other loop is using. The workers of a parallel
// loop may not share the spare ones.
func (set *Set) takeRoom() (room []uint32) {
	if last := len(set.sortRooms) - 1; last >= 0 && set.store.lock&inParallel == 0 {
		room, set.sortRooms = set.sortRooms[last], set.sortRooms[:last]
	}
	return room
}

func (set *Set) keepRoom(room []uint32) {
	if !set.ended && set.store.lock&inParallel == 0 {
		set.sortRooms = append(set.sortRooms, room[:0])
	}
}
