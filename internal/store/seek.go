package store

import (
	"encoding/binary"
	"math/bits"
)

// Offsets is room for the places of scattered members, counted from a first slot.
type Offsets [groupLen + 8]uint8

// groupLen is the most slots that a stretch of scattered members covers.
const groupLen = 256

// Room is where Seek writes. A loop keeps one on its stack.
type Room struct {
	// Ends has, for each run of adjacent members, the place of the slot after it.
	Ends    [mostRuns]uint16
	offsets Offsets
}

const mostRuns = 64

// Seek finds the next stretch of members from slot at on, leaving out those that
// joined after since. The stretch starts at first and lies in one block. It is either so
// many runs, each after the first starting one slot past room.Ends of the last, or so
// many scattered members at offsets. A run may be empty. At the end both counts are 0.
func (set *Set) Seek(at uint32, since uint64, room *Room) (first uint32, runs, scattered uintptr, offsets *Offsets) {
	first, mask := set.SeekWord(at, since)
	if mask == 0 {
		return 0, 0, 0, nil
	}
	if bit, n, _ := lowRun(mask); n >= longRun || isNearlyFull(set.words[first>>6].in) || set.blockLen < groupLen {
		n = set.lengthen(first>>6, bit, n, since)
		first |= bit
		if room.Ends[0] = uint16(n); set.version != since || n == leftInBlock(first, set.blockLen) || set.blockLen < 64 {
			return first, 1, 0, nil
		}
		return first, set.listHoles(first, first+n, &room.Ends), 0, nil
	}
	if set.version != since || set.store.lock&inParallel != 0 {
		return first, 0, room.offsets.add(0, 0, mask), &room.offsets
	}
	g := set.decoded(first>>6, mask)
	return first, 0, g.n, &g.offsets
}

// listHoles writes the places of the vacant slots from hole on, counted from first, for as long as
// they are few and in its block, and then the place where it stopped. It returns how many it wrote.
// Deaths leave such holes, and a seek for each would cost a tenth of a loop.
func (set *Set) listHoles(first, hole uint32, ends *[mostRuns]uint16) (n uintptr) {
	base := hole &^ 63
	words := set.words[hole>>6:][:leftInBlock(base, set.blockLen)/64]
	from := ^uint64(0) << (hole & 63)
	for k := range words {
		holes := ^words[k].in & from
		count := uintptr(bits.OnesCount64(holes))
		if count > fewHoles || n+count+2 >= mostRuns {
			break
		}
		// Two are written whether they are there or not, to spare most words a branch that cannot be predicted.
		place := uint16(base - first)
		ends[n%mostRuns] = place + uint16(bits.TrailingZeros64(holes|1<<63))
		holes &= holes - 1
		ends[(n+1)%mostRuns] = place + uint16(bits.TrailingZeros64(holes|1<<63))
		for i := uintptr(2); i < count; i++ {
			holes &= holes - 1
			ends[(n+i)%mostRuns] = place + uint16(bits.TrailingZeros64(holes))
		}
		n, base, from = n+count, base+64, ^uint64(0)
	}
	ends[n%mostRuns] = uint16(max(base, hole) - first)
	return n + 1
}

// group remembers the offsets of up to four words, since most of a scattered set is
// the same from one loop to the next.
type group struct {
	words   [4]uint64
	start   uint32
	n       uintptr
	offsets Offsets
}

// decoded returns the group that starts with mask, in word w, and runs to the next
// multiple of four words. It rewrites a group only if the set has changed, and then an
// outer loop that was reading it seeks again.
func (set *Set) decoded(w uint32, mask uint64) *group {
	if int(w/4) >= len(set.groups) {
		set.groups = grown(set.groups, len(set.words)/4)
	}
	g, words, differs := &set.groups[w/4], set.words[w+1:(w|3)+1], mask
	differs ^= g.words[w&3]
	for k := range words {
		differs |= words[k].in ^ g.words[(int(w)+1+k)&3]
	}
	if differs != 0 || g.start != w {
		g.start, g.words[w&3], g.n = w, mask, g.offsets.add(0, 0, mask)
		for k, word := range words {
			g.words[(int(w)+1+k)&3], g.n = word.in, g.offsets.add(g.n, uint64(k+1)<<6, word.in)
		}
	}
	return g
}

// longRun is the length from which a run is worth a stretch of its own.
const longRun = 16

// fewHoles is the most that a word may have for a loop to go run by run.
const fewHoles = 4

func isNearlyFull(word uint64) bool { return bits.OnesCount64(^word) <= fewHoles }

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
	binary.LittleEndian.PutUint64(o[n&255:n&255+8:n&255+8], bitPlaces[b]+bases)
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
