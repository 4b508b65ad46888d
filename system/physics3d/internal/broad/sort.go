package broad

import (
	"cmp"
	"math/bits"
	"slices"
)

// AppendSorted appends spots in the order of their keys, which must differ.
func AppendSorted(to, spots []Spot) []Spot {
	first := len(to)
	if len(spots) > few {
		to = append(to, spots...)
		slices.SortFunc(to[first:], func(a, b Spot) int { return cmp.Compare(a.Key, b.Key) })
		return to
	}
	// To count who comes before each takes no branch, and so a fraction of a sort's time.
	to = slices.Grow(to, len(spots))[:first+len(spots)]
	sorted, last := to[first:], len(spots)-1
	for i := 0; i <= last; i += 4 {
		a, b, c, d := &spots[i], &spots[min(i+1, last)], &spots[min(i+2, last)], &spots[min(i+3, last)]
		beforeA, beforeB, beforeC, beforeD := countBefore(spots, a.Key, b.Key, c.Key, d.Key)
		sorted[beforeA] = *a
		sorted[beforeB] = *b
		sorted[beforeC] = *c
		sorted[beforeD] = *d
	}
	return to
}

// countBefore is apart so that all its numbers stay in registers.
//
//go:noinline
func countBefore(spots []Spot, a, b, c, d uint64) (beforeA, beforeB, beforeC, beforeD uint64) {
	for i := range spots {
		key := spots[i].Key
		beforeA, beforeB = countIfLess(beforeA, key, a), countIfLess(beforeB, key, b)
		beforeC, beforeD = countIfLess(beforeC, key, c), countIfLess(beforeD, key, d)
	}
	return beforeA, beforeB, beforeC, beforeD
}

// countIfLess adds 1 to count if a < b, in two instructions.
func countIfLess(count, a, b uint64) uint64 {
	_, borrow := bits.Sub64(a, b, 0)
	count, _ = bits.Add64(count, 0, borrow)
	return count
}
