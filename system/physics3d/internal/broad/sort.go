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
	for i := 0; i <= last; i += 3 {
		a, b, c := &spots[i], &spots[min(i+1, last)], &spots[min(i+2, last)]
		keyA, keyB, keyC := a.Key, b.Key, c.Key
		var beforeA, beforeB, beforeC uint64
		for k := range spots {
			key := spots[k].Key
			beforeA, beforeB, beforeC = countIfLess(beforeA, key, keyA), countIfLess(beforeB, key, keyB), countIfLess(beforeC, key, keyC)
		}
		sorted[beforeA] = *a
		sorted[beforeB] = *b
		sorted[beforeC] = *c
	}
	return to
}

// countIfLess adds 1 to count if a < b, in two instructions.
func countIfLess(count, a, b uint64) uint64 {
	_, borrow := bits.Sub64(a, b, 0)
	count, _ = bits.Add64(count, 0, borrow)
	return count
}
