package entity

import (
	"iter"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Sorted yields the members of s in the order of cmp, which is as for slices.SortFunc. It
// sorts anew at the start of each range, and ties go in the order of [Set.All].
//
// It keeps the promises of every loop over a [Set], also if cmp changes the world or
// panics. cmp is only asked about members, so it may count on what the query requires.
func Sorted(s *Set, cmp func(a, b Entity) int) iter.Seq[Entity] {
	if cmp == nil {
		panic("entity: Sorted got a nil cmp; pass a function that compares two entities, or use Set.All")
	}
	return func(yield func(Entity) bool) {
		(*store.Set)(s).Sorted(
			func(a, b store.Entity) int { return cmp(Entity(a), Entity(b)) },
			func(e store.Entity) bool { return yield(Entity(e)) })
	}
}
