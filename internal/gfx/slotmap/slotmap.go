// Package slotmap keeps values under generation-checked handles, with O(1)
// insertion, look-up and removal.
//
//	var lights slotmap.Map[renderer.LightHandle, light]
//	h := lights.Add(light{})
//	lights.Remove(h)
//	lights.Get(h) // nil, even after the slot is used again
package slotmap

import (
	"iter"
	"math"
)

// Map holds values of T under handles of H, none of which is 0. The zero Map is empty.
type Map[H ~uint64, T any] struct {
	slots []slot[T]
	free  []uint32
	live  int
}

type slot[T any] struct {
	generation uint32 // odd while the slot is in use
	value      T
}

// Index returns the slot of a handle, for keeping data beside a Map. Slots
// count from 0 without gaps.
func Index[H ~uint64](h H) uint32 { return uint32(h & math.MaxUint32) }

func handle[H ~uint64](index, generation uint32) H { return H(generation)<<32 | H(index) }

// Add stores v and returns a handle that has not been used before.
func (m *Map[H, T]) Add(v T) H {
	var index uint32
	if last := len(m.free) - 1; last >= 0 {
		index, m.free = m.free[last], m.free[:last]
	} else {
		index = uint32(len(m.slots))
		m.slots = append(m.slots, slot[T]{})
	}
	s := &m.slots[index]
	s.generation++
	s.value = v
	m.live++
	return handle[H](index, s.generation)
}

// Get returns the value of h, or nil if there is none. The pointer is good until the next Add.
func (m *Map[H, T]) Get(h H) *T {
	if index := uint(Index(h)); index < uint(len(m.slots)) {
		if s := &m.slots[index]; H(s.generation) == h>>32 && s.generation&1 == 1 {
			return &s.value
		}
	}
	return nil
}

// Remove forgets h, and reports whether it had a value.
func (m *Map[H, T]) Remove(h H) bool {
	if m.Get(h) == nil {
		return false
	}
	s := &m.slots[Index(h)]
	*s = slot[T]{generation: s.generation + 1}
	if s.generation != 0 { // A slot that has run out of generations is retired.
		m.free = append(m.free, Index(h))
	}
	m.live--
	return true
}

// Len returns the number of values.
func (m *Map[H, T]) Len() int { return m.live }

// All visits the values in the order of their slots.
func (m *Map[H, T]) All() iter.Seq2[H, *T] {
	return func(yield func(H, *T) bool) {
		for i := range m.slots {
			s := &m.slots[i]
			if s.generation&1 == 1 && !yield(handle[H](uint32(i), s.generation), &s.value) {
				return
			}
		}
	}
}
