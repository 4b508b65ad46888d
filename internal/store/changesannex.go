package store

import (
	"math/bits"
	"reflect"
)

// The parts of a tracker's memory.
const (
	seenValues = iota
	seenHeads
	pendingLeavers
)

func (c *Changes[T]) parts() []annexPart {
	return []annexPart{
		seenValues:     {reflect.TypeFor[T](), 64, true},
		seenHeads:      {reflect.TypeFor[seenHead](), 1, false},
		pendingLeavers: {reflect.TypeFor[leaverList[T]](), 1, false},
	}
}

func (c *Changes[T]) pieces(part int) int {
	if part == pendingLeavers {
		return 1
	}
	return len(c.seen)
}

func (c *Changes[T]) piece(part, k int) (address, uint64) {
	switch seen := c.word(uint32(k)); {
	case part == pendingLeavers && c.told < len(c.leavers):
		return address(&c.leaverList), 1
	case part == pendingLeavers || seen == nil || seen.known == 0:
		return nil, 0
	case part == seenHeads:
		return address(&seen.seenHead), 1
	default:
		return address(&seen.values[0]), seen.known
	}
}

func (c *Changes[T]) remake(part, k int, present uint64) address {
	c.swept = c.set.version - 1 // so that it looks for leavers again
	if part == pendingLeavers {
		if present == 0 {
			clear(c.leavers)
			c.leavers, c.told = c.leavers[:0], 0
		}
		return address(&c.leaverList)
	}
	if present == 0 && c.word(uint32(k)) == nil {
		return nil
	}
	c.set.grow(uint32(k)) // a set that was made anew may never have had a member there
	seen := c.needWord(uint32(k))
	if part == seenHeads {
		seen.seenHead = seenHead{}
		return address(&seen.seenHead)
	}
	for rest := seen.known &^ present; rest != 0; rest &= rest - 1 {
		seen.values[bits.TrailingZeros64(rest)] = *new(T)
	}
	return address(&seen.values[0])
}
