package store

import (
	"math"
	"math/bits"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Set is the live result of a query: a bitset over slots, with two levels of
// summary so that a loop skips empty stretches.
type Set struct {
	// The first four are all that most changes touch, and lie in one line of the cache.
	version uint64 // counts changes, so that a loop notices them
	n       int
	words   []setWord
	// While a loop is under way, joiners are stamped with the version, so that
	// it can pass over them. A loop that ends by panic is never counted out,
	// since a defer would keep it from inlining; that costs only the stamping.
	loops int

	store  *Store
	mid    []uint64      // a bit for each of words that has a member
	top    []uint64      // a bit for each of mid that is not 0
	stamps []*[64]uint64 // by word

	groups []group // empty until a loop finds members scattered

	filter     filter
	blockLen   uint32 // the least of any column that it has required
	hooks      *Hooks
	rank, born uint64
	owner      *scope.Scope
	link       *scope.Link
	ended      bool

	trackers  []tracker  // each counts among loops, so that every join comes by stamp
	sortRooms [][]uint32 // spare lists for Sorted
}

// tracker is a [Changes] of any type, as its set sees it.
type tracker interface {
	joined(w uint32, mask uint64)
	end()
}

type setWord struct {
	in     uint64 // the members
	untold uint64 // those of whose joining or leaving the hooks have yet to hear
	died   uint64 // those whose death has queued a call; it has the right cause, so earlier calls keep quiet
}

const noWord = math.MaxUint32

// Len returns the number of members.
func (set *Set) Len() int { return set.n }

// Has reports whether e is a member.
func (set *Set) Has(e Entity) bool { return e.In(set.store) && set.holds(e.slot) }

// First returns the member in the lowest slot, or the zero Entity.
func (set *Set) First() Entity {
	w := set.nextWord(0)
	if w == noWord {
		return Entity{}
	}
	return set.store.entityAt(w<<6 | uint32(bits.TrailingZeros64(set.words[w].in)))
}

func (set *Set) holds(i uint32) bool {
	return int(i>>6) < len(set.words) && set.words[i>>6].in>>(i&63)&1 != 0
}

// join adds n slots of word w, none of which is a member.
func (set *Set) join(w uint32, mask uint64, n int) {
	if int(w) >= len(set.words) {
		set.grow(w)
	}
	set.n += n
	set.version++
	set.words[w].in |= mask
	set.mid[w>>6] |= 1 << (w & 63)
	set.top[w>>12] |= 1 << (w >> 6 & 63)
	if set.loops > 0 {
		set.stamp(w, mask)
	}
}

// joinQuickly is the usual case of a join of one slot, small enough to inline. It
// reports whether the case was the usual one.
func (set *Set) joinQuickly(w uint32, bit uint64) bool {
	if uint(w) >= uint(len(set.words)) || set.words[w].in == 0 || set.loops > 0 {
		return false
	}
	set.words[w].in |= bit
	set.n++
	set.version++
	return true
}

func (set *Set) grow(w uint32) {
	set.words = grown(set.words, int(w|(pageWords-1))+1)
	set.mid = grown(set.mid, int(w>>6)+1)
	set.top = grown(set.top, int(w>>12)+1)
}

func (set *Set) stamp(w uint32, mask uint64) {
	for _, t := range set.trackers {
		t.joined(w, mask)
	}
	set.stamps = grown(set.stamps, int(w)+1)
	if set.stamps[w] == nil {
		set.stamps[w] = new([64]uint64)
	}
	for ; mask != 0; mask &= mask - 1 {
		set.stamps[w][bits.TrailingZeros64(mask)&63] = set.version
	}
}

// stayed reports whether slot i has been a member all through a loop that began at since.
func (set *Set) stayed(i uint32, since uint64) bool {
	stamped := int(i>>6) < len(set.stamps) && set.stamps[i>>6] != nil
	return set.holds(i) && (!stamped || set.stamps[i>>6][i&63] <= since)
}

// leave removes n slots of word w, all of which are members.
func (set *Set) leave(w uint32, mask uint64, n int) {
	word := &set.words[w]
	if word.in &^= mask; word.in == 0 {
		if set.mid[w>>6] &^= 1 << (w & 63); set.mid[w>>6] == 0 {
			set.top[w>>12] &^= 1 << (w >> 6 & 63)
		}
	}
	set.n -= n
	set.version++
}

// flip makes slot i join or leave, because the entity or the query changed.
func (set *Set) flip(i uint32, cause Cause) {
	if set.holds(i) {
		set.leave(i>>6, 1<<(i&63), 1)
	} else {
		set.join(i>>6, 1<<(i&63), 1)
	}
	set.tell(i, cause)
}

// tell queues the set's hooks, if it has any, for slot i, which has just joined or left.
func (set *Set) tell(i uint32, cause Cause) {
	if set.hooks != nil {
		set.words[i>>6].untold ^= 1 << (i & 63)
		set.store.calls = append(set.store.calls, call{set: set, slot: i, cause: cause})
	}
}

// nextWord returns the first word from w on that has a member, or noWord.
func (set *Set) nextWord(w uint32) uint32 {
	m := w >> 6
	if int(m) >= len(set.mid) {
		return noWord
	}
	if rest := set.mid[m] >> (w & 63); rest != 0 {
		return w + uint32(bits.TrailingZeros64(rest))
	}
	for m++; int(m>>6) < len(set.top); m = (m | 63) + 1 {
		if rest := set.top[m>>6] >> (m & 63); rest != 0 {
			m += uint32(bits.TrailingZeros64(rest))
			return m<<6 | uint32(bits.TrailingZeros64(set.mid[m]))
		}
	}
	return noWord
}
