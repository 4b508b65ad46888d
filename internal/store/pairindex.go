package store

import "math/bits"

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

	ties       []tie
	freeBlocks [32]uint32 // by the logarithm of their room; each has the next in the pair of its first tie

	pairHash
}

// pair is where a pair is listed. Its number is also the place of its value.
type pair struct {
	slot  [2]uint32 // by side
	place [2]uint32 // by side, in the list of that slot
	next  uint32    // in its bucket, or among the free
	state tieState
}

// tie is a pair as one of its entities lists it.
type tie struct {
	order     uint64 // the clock when the pair began
	slot, gen uint32 // of the other entity
	pair      uint32
	state     tieState
	skip      uint16 // if it is not live, so many of the next are known not to be either
}

type tieState uint8

const (
	tieLive     tieState = iota
	tieEnded             // hooks may still read it
	tieReplaced          // ended, and its exclusive source has had another target since
	tieGone
)

type tieList struct {
	block, room uint32 // its place in ties, and how many it can hold: a power of two
	first, end  uint32 // its first live tie, or else end; and the place after its last
	live, held  uint32 // how many ties are live, and how many are not gone
	hashed      bool   // whether its pairs are in the hash
}

// shortList is the longest list that is searched tie by tie, and whose gaps do not matter.
const shortList = 8

func newPairIndex() pairIndex {
	return pairIndex{pairs: make([]pair, 1), lists: make([]tieList, 64), ties: make([]tie, 1)}
}

// list returns the list of slot i, which may be written only if hasList is true.
func (x *pairIndex) list(side Side, i uint32) *tieList {
	if pages := x.listPages[side&1]; uint(i>>6) < uint(len(pages)) {
		return &x.lists[pages[i>>6]+i&63]
	}
	return &x.lists[0]
}

// addLists gives slot i, and the others of its word, lists of their own. It may move the rest.
func (x *pairIndex) addLists(side Side, i uint32) {
	x.listPages[side] = grown(x.listPages[side], int(i>>6)+1)
	x.listPages[side][i>>6] = uint32(len(x.lists))
	x.lists = grown(x.lists, len(x.lists)+64)
}

func (x *pairIndex) hasList(side Side, i uint32) bool {
	pages := x.listPages[side&1]
	return uint(i>>6) < uint(len(pages)) && pages[i>>6] != 0
}

func (x *pairIndex) tiesOf(l *tieList) []tie { return x.ties[l.block : l.block+l.end] }

// find returns the pair of two slots, also one that has ended, or 0. The list is the source's.
func (x *pairIndex) find(out *tieList, from, to uint32) uint32 {
	if out.hashed {
		return x.findHashed(from, to)
	}
	for k := out.block; k < out.block+out.end; k++ {
		if t := &x.ties[k]; t.slot == to && t.state != tieGone {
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

// begin makes p the latest pair of both entities.
func (x *pairIndex) begin(p uint32, from, to Entity) {
	if !x.hasList(AsSource, from.slot) {
		x.addLists(AsSource, from.slot)
	}
	if !x.hasList(AsTarget, to.slot) {
		x.addLists(AsTarget, to.slot)
	}
	out, in := x.list(AsSource, from.slot), x.list(AsTarget, to.slot)
	if out.end == out.room {
		x.makeRoom(out, AsSource)
	}
	if in.end == in.room {
		x.makeRoom(in, AsTarget)
	}
	x.clock++
	pr := &x.pairs[p]
	pr.slot[AsSource], pr.slot[AsTarget], pr.state = from.slot, to.slot, tieLive
	pr.place[AsSource], pr.place[AsTarget] = out.end, in.end
	x.push(out, p, to)
	x.push(in, p, from)
	if out.hashed {
		x.hash(p)
	} else if out.end > shortList {
		x.hashList(out)
	}
}

func (x *pairIndex) push(l *tieList, p uint32, other Entity) {
	t := &x.ties[l.block+l.end]
	t.order, t.slot, t.gen, t.pair, t.state, t.skip = x.clock, other.slot, other.gen, p, tieLive, 0
	l.live++
	l.held++
	l.end++
}

// makeRoom is for a list that is full, or has no block.
func (x *pairIndex) makeRoom(l *tieList, side Side) {
	if l.room > 0 {
		x.rehouse(l, side)
		return
	}
	l.room = [2]uint32{AsSource: 1, AsTarget: 4}[side&1] // a source tends to have one target, and a target several sources
	l.block = x.newBlock(l.room)
}

// end gives p a state in which it is still listed, but not live.
func (x *pairIndex) end(p uint32, state tieState) {
	x.clock++
	pr := &x.pairs[p]
	pr.state = state
	for side := range Side(2) {
		x.strike(x.list(side, pr.slot[side]), pr.place[side], state)
	}
}

// strike gives a tie of l a state other than tieLive.
func (x *pairIndex) strike(l *tieList, place uint32, state tieState) {
	ties := x.ties[l.block:]
	if ties[place].state == tieLive {
		l.live--
	}
	for ties[place].state = state; l.first < l.end && ties[l.first].state != tieLive; {
		l.first++
	}
}

// remove takes p out of both lists.
func (x *pairIndex) remove(p uint32) {
	x.clock++
	pr := &x.pairs[p]
	pr.state = tieGone
	out := x.list(AsSource, pr.slot[AsSource])
	if out.hashed {
		x.unhash(p)
	}
	x.unlist(out, AsSource, pr.place[AsSource])
	x.unlist(x.list(AsTarget, pr.slot[AsTarget]), AsTarget, pr.place[AsTarget])
}

func (x *pairIndex) unlist(l *tieList, side Side, place uint32) {
	if l.held--; l.held == 0 {
		x.freeBlock(l)
		*l = tieList{}
		return
	}
	x.strike(l, place, tieGone)
	if mostlyGaps := l.held < l.end/4; mostlyGaps && l.end > 4*shortList {
		x.rehouse(l, side)
	}
}

// rehouse moves l to a block that it fills about half, and closes its gaps.
func (x *pairIndex) rehouse(l *tieList, side Side) {
	room := uint32(1) << bits.Len32(2*l.held-1)
	block := x.newBlock(room)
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
			t.skip = 0
			fresh[n], x.pairs[t.pair].place[side&1] = t, n
			n++
		}
		l.first, l.end = first, n
	}
	x.freeBlock(l)
	l.block, l.room = block, room
}

// freeList returns the first of the free blocks that have so much room.
func (x *pairIndex) freeList(room uint32) *uint32 {
	return &x.freeBlocks[bits.TrailingZeros32(room)&31]
}

func (x *pairIndex) newBlock(room uint32) uint32 {
	free := x.freeList(room)
	block := *free
	if block == 0 {
		block = uint32(len(x.ties))
		x.ties = grown(x.ties, len(x.ties)+int(room))
	} else {
		*free = x.ties[block].pair
	}
	return block
}

func (x *pairIndex) freeBlock(l *tieList) {
	free := x.freeList(l.room)
	x.ties[l.block].pair, *free = *free, l.block
}
