package entity

import (
	"iter"
	"math/bits"

	"github.com/orrery-ecs/orrery/internal/store"
)

// The loops below have one outline, written out for each so that it inlines into
// the caller's range statement together with the body. That is also why none of
// them holds a defer.

// All yields the members.
func (s *Set) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		set := (*store.Set)(s)
		since := set.Begin()
	seek:
		for at := uint32(0); ; {
			first, mask := set.SeekWord(at, since)
			if mask == 0 {
				break
			}
			for version := set.Version(); mask != 0 && version == set.Version(); mask &= mask - 1 {
				at = first + uint32(bits.TrailingZeros64(mask)) + 1
				if !yield(Entity(set.EntityAt(at - 1))) {
					break seek
				}
			}
		}
		set.Finish()
	}
}

// Each yields the members of s, each with its A. It panics unless the set's query
// requires A.
func Each[A any](s *Set) iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		set := (*store.Set)(s)
		column := set.Required("Each", (*A)(nil))
		since := set.Begin()
	seek:
		for at := uint32(0); ; {
			first, mask := set.SeekWord(at, since)
			if mask == 0 {
				break
			}
			as := store.RunOf[A](column, first)
			for version := set.Version(); mask != 0 && version == set.Version(); mask &= mask - 1 {
				i := uint32(bits.TrailingZeros64(mask))
				at = first + i + 1
				if !yield(Entity(set.EntityAt(first+i)), as.At(uintptr(i))) {
					break seek
				}
			}
		}
		set.Finish()
	}
}

// Each2 yields the A and the B of each member of s. It panics unless the set's
// query requires both.
func Each2[A, B any](s *Set) iter.Seq2[*A, *B] {
	return func(yield func(*A, *B) bool) {
		set := (*store.Set)(s)
		columnA, columnB := set.Required("Each2", (*A)(nil)), set.Required("Each2", (*B)(nil))
		since := set.Begin()
		var room store.Offsets
	seek:
		for at := uint32(0); ; {
			first, n, scattered, offsets := set.Seek(at, since, &room)
			if n == 0 && scattered == 0 {
				break
			}
			as, bs, version := store.RunOf[A](columnA, first), store.RunOf[B](columnB, first), set.Version()
			var i uintptr
			for ; i < n && version == set.Version(); i++ {
				if !yield(as.At(i), bs.At(i)) {
					break seek
				}
			}
			for k := uintptr(0); k < scattered && version == set.Version(); k++ {
				i = uintptr(offsets[uint8(k)])
				if !yield(as.At(i), bs.At(i)) {
					break seek
				}
				i++
			}
			at = first + uint32(i)
		}
		set.Finish()
	}
}

// Chunks yields the members in runs, for loops over plain slices; see [Slice].
// The promises of a loop hold from chunk to chunk: within one, the slices still
// hold an entity that has just left.
func (s *Set) Chunks() iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) {
		set := (*store.Set)(s)
		since := set.Begin()
		for c := set.SeekRun(0, since); c.Len() > 0 && yield(Chunk(c)); {
			c = set.SeekRun(c.End(), since)
		}
		set.Finish()
	}
}
