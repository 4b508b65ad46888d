package entity

import (
	"iter"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Changes tells which members of a set are new, whose T has changed, and who has left.
//
// It compares each T with a copy of its own, so no write is missed, and a write of the same
// value is no change. Numbers are compared bit for bit: a NaN is itself, and -0 is not 0.
// Strings, slices, maps and interfaces go by their content, also in unexported fields.
// Pointers, channels and funcs go by identity; what they point at does not count.
//
// A save does not hold a tracker's memory: after a load all former members have left, and all
// present ones are new. So do not save what is counted from one; see [Changes.Transient].
type Changes[T any] store.Changes[T]

// TrackChanges returns a tracker of the T of each member of s, to which the present members
// are new. It panics unless the set's query requires T. Make it once: it lasts as long as
// the set, and gives nothing after that. Trackers do not affect each other.
func TrackChanges[T any](s *Set) *Changes[T] {
	return (*Changes[T])(store.TrackChanges[T]((*store.Set)(s)))
}

// Transient leaves the tracker's memory out of a rewind's snapshots, and returns c. That is for a tracker
// that keeps something outside the world up to date, such as a display or a count in a system's field:
// it reports what a restore has changed, as any other change. By default a tracker goes back in time with the world.
func (c *Changes[T]) Transient() *Changes[T] {
	(*store.Changes[T])(c).LeaveOut()
	return c
}

// All yields each member that has joined or rejoined, or whose T differs, since All last
// yielded it. It has the order and the promises of [Each]; after a break or a panic, the
// rest wait for the next loop. Inside [Set.Parallel] it panics.
//
// What the body writes to the T that it was given is not reported, unless it then panics.
func (c *Changes[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		(*store.Changes[T])(c).All(func(e store.Entity, v *T) bool { return yield(Entity(e), v) })
	}
}

// Former returns the T that e had after [Changes.All] last yielded it. While that loop's
// body has e, it is the value before the change. It reports false for an entity that
// is new to the tracker. Do not change the value's slices or maps.
func (c *Changes[T]) Former(e Entity) (T, bool) {
	return (*store.Changes[T])(c).Former(store.Entity(e))
}

// Left yields, once, each entity that [Changes.All] has yielded and that has left the set
// since, with its former T. The entity may be dead. One that rejoined before either loop
// missed it has not left. Inside [Set.Parallel] it panics.
//
// Range over Left once for each range over All, best before it. A leaver waits through one
// All and is forgotten by the second, so a tracker does not grow if nobody asks.
func (c *Changes[T]) Left() iter.Seq2[Entity, T] {
	return func(yield func(Entity, T) bool) {
		(*store.Changes[T])(c).Left(func(e store.Entity, last T) bool { return yield(Entity(e), last) })
	}
}
