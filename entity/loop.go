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
			handles := set.HandlesFrom(first)
			for version := set.Version(); mask != 0 && version == set.Version(); mask &= mask - 1 {
				i := uintptr(bits.TrailingZeros64(mask))
				at = first + uint32(i) + 1
				if !yield(Entity(handles.At(i))) {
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
			first, mask := set.SeekBlock(at, since)
			if mask == 0 {
				break
			}
			handles, as := column.HandlesFrom(first), store.RunOf[A](column, first)
			if set.Version() != since {
				handles = set.HandlesAfterChange(column, first)
			}
			for version := set.Version(); mask != 0 && version == set.Version(); mask &= mask - 1 {
				i := uintptr(bits.TrailingZeros64(mask))
				at = first + uint32(i) + 1
				if !yield(Entity(handles.At(i)), as.At(i)) {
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
		var room store.Room
	seek:
		for at := uint32(0); ; {
			first, runs, scattered, offsets := set.Seek(at, since, &room)
			if runs == 0 && scattered == 0 {
				break
			}
			as, bs, version := store.RunOf[A](columnA, first), store.RunOf[B](columnB, first), set.Version()
			if scattered > 0 {
				var i uintptr
				for k := uintptr(0); k < scattered && version == set.Version(); k++ {
					if i = uintptr(offsets[uint8(k)]); !yield(as.At(i), bs.At(i)) {
						break seek
					}
				}
				at = first + uint32(i) + 1
				continue
			}
			var i uintptr
			for k := uintptr(0); ; i++ {
				if end := uintptr(room.Ends[k%uintptr(len(room.Ends))]); i < end {
					a, b := store.Run[A]{First: as.At(i)}, store.Run[B]{First: bs.At(i)}
					for ; ; a.First, b.First = a.At(1), b.At(1) {
						if !yield(a.First, b.First) {
							break seek
						}
						if i++; i == end || version != set.Version() {
							break
						}
					}
				}
				if k++; k == runs || version != set.Version() {
					break
				}
			}
			at = first + uint32(i)
		}
		set.Finish()
	}
}

// EachOf yields the members of s, each with any number of its components. V is a struct whose
// fields point at them:
//
//	type mover struct {
//		Pos  *Position
//		Vel  *Velocity
//		Mass *Mass
//	}
//	for e, m := range entity.EachOf[mover](set) { ... }
//
// It panics unless the set's query requires them all.
func EachOf[V any](s *Set) iter.Seq2[Entity, V] {
	return func(yield func(Entity, V) bool) {
		set := (*store.Set)(s)
		view := store.ViewOf[V](set)
		since := set.Begin()
	seek:
		for i, end := view.Seek(set, 0, since); i < end; i, end = view.Seek(set, i, since) {
			for version := set.Version(); i < end && version == set.Version(); i++ {
				if !yield(Entity(view.Handles.At(i)), view.At(i)) {
					break seek
				}
			}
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
