package store

import "math/bits"

// Who has left stays in a tracker's words until Left gives it, or until All, which needs
// the slots for newcomers, moves it to a list. The All after that drops the list.

// leaver is an entity that has left, with its value when it was last given.
type leaver[T any] struct {
	who  Entity
	last T
}

type leaverList[T any] struct {
	leavers []leaver[T] // whom the last All found gone
	told    int         // how many of leavers Left has given
}

// Left is a loop over the entities that All has given and that have left since.
func (c *Changes[T]) Left(yield func(Entity, T) bool) {
	c.set.store.CheckSerial("Changes.Left")
	for at := uint32(0); ; {
		var l leaver[T]
		if c.told < len(c.leavers) {
			l, c.leavers[c.told] = c.leavers[c.told], l
			c.told++
		} else if i, found := c.nextLeaver(at); found {
			l, at = c.forget(i), i+1
		} else {
			return
		}
		if !yield(l.who, l.last) {
			return
		}
	}
}

// sweep makes a new list of leavers, after which the words know only members.
func (c *Changes[T]) sweep() {
	clear(c.leavers)
	c.leavers, c.told = c.leavers[:0], 0
	for i, found := c.nextLeaver(0); found; i, found = c.nextLeaver(i + 1) {
		c.leavers = append(c.leavers, c.forget(i))
	}
	c.swept = c.set.version
}

// nextLeaver returns the first slot from at on whose remembered entity is not a member.
func (c *Changes[T]) nextLeaver(at uint32) (slot uint32, found bool) {
	set := c.set
	if set.version == c.swept {
		return 0, false
	}
	for w, from := at>>6, at&63; int(w) < len(c.seen); w, from = w+1, 0 {
		seen := c.seen[w]
		if seen == nil {
			continue
		}
		doubtful := seen.known &^ (seen.steady & set.words[w].in)
		for mask := doubtful >> from << from; mask != 0; mask &= mask - 1 {
			if i := w<<6 | uint32(bits.TrailingZeros64(mask)); !set.holds(i) || set.EntityAt(i) != seen.who[i&63] {
				return i, true
			}
		}
	}
	return 0, false
}

func (c *Changes[T]) forget(i uint32) (l leaver[T]) {
	seen := c.seen[i>>6]
	seen.known &^= 1 << (i & 63)
	seen.steady &= seen.known
	l.who, seen.who[i&63] = seen.who[i&63], l.who
	l.last, seen.values[i&63] = seen.values[i&63], l.last
	return l
}
