package store

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"reflect"
)

// A loop calls Begin, then Seek for stretch after stretch, then Finish. After
// each member it compares Version with what it was at Seek; if the set has
// changed, it seeks again from the next slot.

// Begin starts a loop and returns the version to hand to Seek.
func (set *Set) Begin() (since uint64) {
	if set.store.lock&inParallel == 0 {
		set.loops++
	}
	return set.version
}

// Finish ends a loop.
func (set *Set) Finish() {
	if set.store.lock&inParallel == 0 {
		set.loops--
	}
}

// Version changes whenever the members do.
func (set *Set) Version() uint64 { return set.version }

// EntityAt returns the member in slot i.
func (set *Set) EntityAt(i uint32) Entity {
	r := set.store.realm
	return Entity{r, i, r.slots[i].gen}
}

// Offsets is room for the places of scattered members, counted from a first slot.
type Offsets [256 + 8]uint8

// Seek finds the next stretch of members from slot at on, leaving out those that
// joined after since. The stretch starts at first and lies in one page. It is
// either n adjacent members, or as many scattered ones as it has written to
// offsets. At the end both counts are 0.
func (set *Set) Seek(at uint32, since uint64, offsets *Offsets) (first uint32, n, scattered uintptr) {
	first, mask := at&^63, set.restOfWord(at, since)
	if mask == 0 {
		if first, mask = set.SeekWord(at, since); mask == 0 {
			return 0, 0, 0
		}
	}
	if bit, n, _ := lowRun(mask); n >= longRun || isNearlyFull(set.words[first>>6].in) {
		return first | bit, uintptr(set.lengthen(first>>6, bit, n, since)), 0
	}
	scattered = offsets.add(0, 0, mask)
	if set.version == since {
		w := first >> 6
		for k, word := range set.words[w+1 : (w|3)+1] {
			scattered = offsets.add(scattered, uint64(k+1)<<6, word.in)
		}
	}
	return first, 0, scattered
}

// longRun is the length from which a run is worth a stretch of its own.
const longRun = 16

func isNearlyFull(word uint64) bool { return bits.OnesCount64(word) >= 60 }

// add writes base plus the place of each bit of mask, from index n on, and returns
// the new length. It goes a byte at a time by table, writing past the end, because a
// loop over the bits would be mispredicted once for every word.
func (o *Offsets) add(n uintptr, base, mask uint64) uintptr {
	const ones = 0x0101010101010101
	base *= ones
	n = o.addByte(n, base, uint8(mask))
	n = o.addByte(n, base+8*ones, uint8(mask>>8))
	n = o.addByte(n, base+16*ones, uint8(mask>>16))
	n = o.addByte(n, base+24*ones, uint8(mask>>24))
	n = o.addByte(n, base+32*ones, uint8(mask>>32))
	n = o.addByte(n, base+40*ones, uint8(mask>>40))
	n = o.addByte(n, base+48*ones, uint8(mask>>48))
	return o.addByte(n, base+56*ones, uint8(mask>>56))
}

func (o *Offsets) addByte(n uintptr, bases uint64, b uint8) uintptr {
	binary.LittleEndian.PutUint64((*[8]byte)(o[n&255:])[:], bitPlaces[b]+bases)
	return n + uintptr(bitCounts[b])
}

// For each byte, the places of its bits, packed one to a byte, and their number.
var bitPlaces, bitCounts = func() (places [256]uint64, counts [256]uint8) {
	for b := range places {
		for place := range 8 {
			if b>>place&1 != 0 {
				places[b] |= uint64(place) << (8 * counts[b])
				counts[b]++
			}
		}
	}
	return places, counts
}()

// SeekRun is Seek for a loop that takes only adjacent members.
func (set *Set) SeekRun(at uint32, since uint64) Chunk {
	first, mask := at&^63, set.restOfWord(at, since)
	if mask == 0 {
		if first, mask = set.SeekWord(at, since); mask == 0 {
			return Chunk{}
		}
	}
	bit, n, _ := lowRun(mask)
	return Chunk{set, first | bit, set.lengthen(first>>6, bit, n, since)}
}

// restOfWord is a short cut past SeekWord: the members from slot at to the end of
// its word, or 0 if the set has changed.
func (set *Set) restOfWord(at uint32, since uint64) uint64 {
	if uint(at>>6) >= uint(len(set.words)) || set.version != since {
		return 0
	}
	return set.words[at>>6].in >> (at & 63) << (at & 63)
}

// SeekWord is Seek for a loop that goes bit by bit.
func (set *Set) SeekWord(at uint32, since uint64) (first uint32, mask uint64) {
	var w uint32
	for w = set.nextWord(at >> 6); w != noWord; w = set.nextWord(w + 1) {
		mask = set.words[w].in
		if w == at>>6 {
			mask &= ^uint64(0) << (at & 63)
		}
		if set.version != since && int(w) < len(set.stamps) && set.stamps[w] != nil {
			for rest := mask; rest != 0; rest &= rest - 1 {
				if bit := bits.TrailingZeros64(rest) & 63; set.stamps[w][bit] > since {
					mask &^= 1 << bit
				}
			}
		}
		if mask != 0 {
			break
		}
	}
	return w << 6, mask
}

// lengthen carries a run of n members that starts in word w on through its page.
func (set *Set) lengthen(w, bit, n uint32, since uint64) uint32 {
	if bit+n < 64 || set.version != since {
		return n
	}
	for _, word := range set.words[w+1 : (w|(pageWords-1))+1] {
		if word.in != ^uint64(0) {
			return n + uint32(bits.TrailingZeros64(^word.in))
		}
		n += 64
	}
	return n
}

// Required returns the column of the type that nilPointer points to, and panics
// unless every member has that component.
func (set *Set) Required(op string, nilPointer any) *Column {
	key := keyOf(nilPointer)
	for _, c := range set.filter.required {
		if c.pointerKey == key {
			return c
		}
	}
	panic(fmt.Sprintf("entity: %s of %v, which the set's query does not require; "+
		"add it to Query.Required, or use Get", op, reflect.TypeOf(nilPointer).Elem()))
}

// Chunk is members of a set in adjacent slots of one page.
type Chunk struct {
	set      *Set
	first, n uint32
}

// Len returns the number of members.
func (c Chunk) Len() int { return int(c.n) }

// End returns the slot after the last.
func (c Chunk) End() uint32 { return c.first + c.n }

// Entity returns the i'th member, or the zero Entity if it has been destroyed.
func (c Chunk) Entity(i int) Entity {
	if uint(i) >= uint(c.n) {
		panic(fmt.Sprintf("entity: Chunk.Entity(%d) on a chunk of %d", i, c.n))
	}
	r, at := c.set.store.realm, c.first+uint32(i)
	if uint(at) >= uint(len(r.slots)) || r.slots[at].shape == 0 { // a load may leave fewer slots
		return Entity{}
	}
	return Entity{r, at, r.slots[at].gen}
}

// Slice returns the components of type T of a chunk's members.
func Slice[T any](c Chunk) []T {
	if c.n == 0 {
		return nil
	}
	return RunOf[T](c.set.Required("Slice", (*T)(nil)), c.first).Slice(int(c.n))
}
