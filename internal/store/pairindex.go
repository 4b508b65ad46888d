package store

import (
	"math/bits"
	"sort"
)

// Side is one of the two parts that an entity can play in a pair.
type Side uint8

// The sides.
const (
	AsSource Side = iota
	AsTarget
)

// pairIndex knows the pairs of one relation from both sides. It is flat arrays without
// pointers, in which 0 stands for none, so copying the arrays copies the index.
//
// Each entity has, for each side, a list of ties in the order of relating. A list is one
// block of ties, so that a loop follows no links. A pair that goes leaves a gap in its two
// lists, which closes when the list moves to another block.
type pairIndex struct {
	clock uint64 // counts changes

	pairs    []pair
	freePair uint32

	listPages [2][]uint32 // by side and word of slots: where its 64 lists begin
	lists     []tieList   // the first 64 stay empty

	ties       []Tie
	freeBlocks [32]uint32 // by class; each has the next in the pair of its first tie

	pairHash
}

// pair is where a pair is listed. Its number is also the place of its value.
type pair struct {
	slot  [2]uint32 // by side
	place [2]uint32 // by side, in the list of that slot
	next  uint32    // in its bucket, or among the free
	state tieState
}

// Tie is a pair as one of its entities lists it.
type Tie struct {
	order     uint64 // the clock when the pair began
	slot, gen uint32 // of the other entity
	pair      uint32
	state     tieState
}

type tieState uint8

const (
	tieLive     tieState = iota
	tieEnded             // hooks may still read it
	tieReplaced          // ended, and its exclusive source has had another target since
	tieGone
)

type tieList struct {
	block      uint32 // its place in ties
	first, end uint32 // its first live tie, or else end; and the place after its last
	live, held uint32 // how many ties are live, and how many are not gone
	class      uint8  // the block has room for 1<<class
	hashed     bool   // whether its pairs are in the hash
}

// shortList is the longest list that is searched tie by tie, and whose gaps do not matter.
const shortList = 8

func newPairIndex() pairIndex {
	return pairIndex{pairs: make([]pair, 1), lists: make([]tieList, 64), ties: make([]Tie, 1)}
}

// list returns the list of slot i, which must not be written if it is empty.
func (x *pairIndex) list(side Side, i uint32) *tieList {
	if pages := x.listPages[side&1]; uint(i>>6) < uint(len(pages)) {
		return &x.lists[pages[i>>6]+i&63]
	}
	return &x.lists[0]
}

// needList returns the list of slot i for writing. It may move the others.
func (x *pairIndex) needList(side Side, i uint32) *tieList {
	pages := &x.listPages[side&1]
	if uint(i>>6) >= uint(len(*pages)) || (*pages)[i>>6] == 0 {
		*pages = grown(*pages, int(i>>6)+1)
		(*pages)[i>>6] = uint32(len(x.lists))
		x.lists = grown(x.lists, len(x.lists)+64)
	}
	return &x.lists[(*pages)[i>>6]+i&63]
}

func (x *pairIndex) tiesOf(l *tieList) []Tie { return x.ties[l.block : l.block+l.end] }

// tiesBetween returns the ties of l that began after one time, and no later than another.
func (x *pairIndex) tiesBetween(l *tieList, after, until uint64) []Tie {
	ties := x.tiesOf(l)
	ties = ties[sort.Search(len(ties), func(k int) bool { return ties[k].order > after }):]
	return ties[:sort.Search(len(ties), func(k int) bool { return ties[k].order > until })]
}

// find returns the pair of two slots, also one that has ended, or 0.
func (x *pairIndex) find(from, to uint32) uint32 {
	l := x.list(AsSource, from)
	if l.hashed {
		return x.findHashed(from, to)
	}
	ties := x.tiesOf(l)
	for k := range ties {
		if t := &ties[k]; t.slot == to && t.state != tieGone {
			return t.pair
		}
	}
	return 0
}

// newPair returns a number that is not in use.
func (x *pairIndex) newPair() uint32 {
	if p := x.freePair; p != 0 {
		x.freePair = x.pairs[p].next
		return p
	}
	x.pairs = append(x.pairs, pair{})
	return uint32(len(x.pairs) - 1)
}

func (x *pairIndex) recycle(p uint32) { x.pairs[p].next, x.freePair = x.freePair, p }

// tie makes p the latest pair of both entities.
func (x *pairIndex) tie(p uint32, from, to Entity) {
	x.clock++
	pr := &x.pairs[p]
	pr.slot[AsSource], pr.slot[AsTarget], pr.state = from.slot, to.slot, tieLive
	pr.place[AsTarget] = x.push(x.needList(AsTarget, to.slot), AsTarget, p, from)
	l := x.needList(AsSource, from.slot)
	pr.place[AsSource] = x.push(l, AsSource, p, to)
	if l.hashed {
		x.hash(p)
	} else if l.end > shortList {
		x.hashList(l)
	}
}

// push adds a tie to l, and returns its place.
func (x *pairIndex) push(l *tieList, side Side, p uint32, other Entity) uint32 {
	if l.block == 0 {
		l.class = 2 * uint8(side) // a source tends to have one target, and a target several sources
		l.block = x.newBlock(l.class)
	} else if l.end == 1<<l.class {
		x.rehouse(l, side)
	}
	t := &x.ties[l.block+l.end]
	t.order, t.slot, t.gen, t.pair, t.state = x.clock, other.slot, other.gen, p, tieLive
	l.live++
	l.held++
	l.end++
	return l.end - 1
}

// advance puts p in a later state. With tieGone, it leaves both lists.
func (x *pairIndex) advance(p uint32, state tieState) {
	x.clock++
	pr := &x.pairs[p]
	wasLive := pr.state == tieLive
	pr.state = state
	for side := range Side(2) {
		l := x.list(side, pr.slot[side])
		if state == tieGone {
			if l.hashed {
				x.unhash(p)
			}
			if l.held--; l.held == 0 {
				x.freeBlock(l)
				*l = tieList{}
				continue
			}
		}
		ties := x.tiesOf(l)
		ties[pr.place[side]].state = state
		if wasLive {
			l.live--
			for l.first < l.end && ties[l.first].state != tieLive {
				l.first++
			}
		}
		if mostlyGaps := l.held < l.end/4; mostlyGaps && l.end > 4*shortList {
			x.rehouse(l, side)
		}
	}
}

// rehouse moves l to a block that it fills about half, and closes its gaps.
func (x *pairIndex) rehouse(l *tieList, side Side) {
	class := uint8(bits.Len32(2*l.held - 1))
	block := x.newBlock(class)
	old, fresh := x.tiesOf(l), x.ties[block:block+l.held]
	if l.held == l.end {
		copy(fresh, old)
	} else {
		n, first := uint32(0), l.held
		for _, t := range old {
			if t.state == tieGone {
				continue
			}
			if t.state == tieLive {
				first = min(first, n)
			}
			fresh[n], x.pairs[t.pair].place[side&1] = t, n
			n++
		}
		l.first, l.end = first, n
	}
	x.freeBlock(l)
	l.block, l.class = block, class
}

func (x *pairIndex) newBlock(class uint8) uint32 {
	block := x.freeBlocks[class&31]
	if block == 0 {
		return x.addBlock(class)
	}
	x.freeBlocks[class&31] = x.ties[block].pair
	return block
}

func (x *pairIndex) addBlock(class uint8) uint32 {
	block := len(x.ties)
	x.ties = grown(x.ties, block+1<<class)
	return uint32(block)
}

func (x *pairIndex) freeBlock(l *tieList) {
	x.ties[l.block].pair, x.freeBlocks[l.class&31] = x.freeBlocks[l.class&31], l.block
}
