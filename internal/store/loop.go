package store

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"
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

// restOfWord is the short cut of a seek: the members from slot at to the end of
// its word, or 0 if the set has changed.
func (set *Set) restOfWord(at uint32, since uint64) uint64 {
	if uint(at>>6) >= uint(len(set.words)) || set.version != since {
		return 0
	}
	return set.words[at>>6].in >> (at & 63) << (at & 63)
}

// SeekWord is Seek for a loop that goes bit by bit.
func (set *Set) SeekWord(at uint32, since uint64) (first uint32, mask uint64) {
	if mask = set.restOfWord(at, since); mask != 0 {
		return at &^ 63, mask
	}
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

// SeekBlock is SeekWord for a loop over components: the slots from first on lie in one block.
func (set *Set) SeekBlock(at uint32, since uint64) (first uint32, mask uint64) {
	first, mask = set.SeekWord(at, since)
	if n := set.blockLen; n < 64 && mask != 0 {
		bit := uint32(bits.TrailingZeros64(mask)) &^ (n - 1)
		return first + bit, mask >> bit & (1<<n - 1)
	}
	return first, mask
}

// Handles makes the handles of a set's members in one page, until the set changes.
// G is where it reads their generations. A loop's body may move that, but not change what it held.
type Handles[G slot | uint32] struct {
	realm *realm
	gens  *G
	first uint32
}

// HandlesFrom returns the handles from slot first on.
func (set *Set) HandlesFrom(first uint32) Handles[slot] {
	r := set.store.realm
	return Handles[slot]{r, &r.slots[first], first}
}

// HandlesFrom is [Set.HandlesFrom] for a set that requires c. It reads less memory.
func (c *Column) HandlesFrom(first uint32) Handles[uint32] {
	return Handles[uint32]{c.realm, &c.pages[first>>pageBits].owners[first&pageMask], first}
}

// HandlesAfterChange is [Column.HandlesFrom], to the end of the word, for a loop whose set has
// changed. If its query no longer requires c, a member may be none of c's owners.
func (set *Set) HandlesAfterChange(c *Column, first uint32) Handles[uint32] {
	if slices.Contains(set.filter.required, c) {
		return c.HandlesFrom(first)
	}
	gens := make([]uint32, leftInBlock(first, 64))
	for k := range gens {
		gens[k] = c.realm.slots[first:][k].gen
	}
	return Handles[uint32]{c.realm, &gens[0], first}
}

// lengthen carries a run of n members that starts in word w on through its block.
func (set *Set) lengthen(w, bit, n uint32, since uint64) uint32 {
	most := leftInBlock(w<<6|bit, set.blockLen)
	if bit+n < 64 || n >= most || set.version != since {
		return min(n, most)
	}
	for _, word := range set.words[w+1:][:(most-n)/64] {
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
	t, remedy := reflect.TypeOf(nilPointer).Elem(), "add it to Query.Required, or use Get"
	for _, c := range set.filter.required {
		if RelationOf(c.typ) == t {
			remedy = "Related gives no component, so loop over the set and use Target or Targets"
		}
	}
	panic(fmt.Sprintf("entity: %s of %v, which the set's query does not require; %s", op, t, remedy))
}

// Chunk is members of a set in adjacent slots of one block.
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
	return values[T](c.set.Required("Slice", (*T)(nil)), c.first, c.n)
}
