package store

import "math/bits"

// pairHash finds a pair by its two slots. It holds only those of sources with long lists,
// so most relations never need it.
type pairHash struct {
	buckets []uint32 // a power of two long; each is a chain through pair.next
	hashed  int
}

func (x *pairIndex) bucket(from, to uint32) *uint32 {
	mixed := (uint64(from)<<32 | uint64(to)) * 0x9E3779B97F4A7C15
	mixed = (mixed ^ mixed>>32) * 0x9E3779B97F4A7C15
	return &x.buckets[mixed>>(64-bits.TrailingZeros(uint(len(x.buckets))))]
}

func (x *pairIndex) bucketOf(p uint32) *uint32 {
	return x.bucket(x.pairs[p].slot[AsSource], x.pairs[p].slot[AsTarget])
}

func (x *pairIndex) findHashed(from, to uint32) uint32 {
	p := *x.bucket(from, to)
	for p != 0 && x.pairs[p].slot != [2]uint32{from, to} {
		p = x.pairs[p].next
	}
	return p
}

func (x *pairIndex) hashList(l *tieList) {
	l.hashed = true
	for _, t := range x.tiesOf(l) {
		if t.state != tieGone {
			x.hash(t.pair)
		}
	}
}

func (x *pairIndex) hash(p uint32) {
	if x.hashed++; x.hashed > len(x.buckets) {
		x.growHash()
	}
	x.chain(p)
}

func (x *pairIndex) chain(p uint32) {
	head := x.bucketOf(p)
	x.pairs[p].next, *head = *head, p
}

func (x *pairIndex) growHash() {
	old := x.buckets
	x.buckets = make([]uint32, max(64, 2*len(old)))
	for _, p := range old {
		for p != 0 {
			next := x.pairs[p].next
			x.chain(p)
			p = next
		}
	}
}

func (x *pairIndex) unhash(p uint32) {
	at := x.bucketOf(p)
	for *at != p {
		at = &x.pairs[*at].next
	}
	*at = x.pairs[p].next
	x.hashed--
}
