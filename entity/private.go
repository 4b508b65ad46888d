package entity

import "github.com/orrery-ecs/orrery/internal/store"

// Private is a system's own state for each entity, such as a renderer's handle. Unlike
// a component it joins no query, sets off no hook, and goes into no save or scene file.
//
// A value can still be read in OnEntityRemoved, and goes with its entity after that, so
// no other entity ever sees it. It stays if the entity only leaves a set; call
// [Private.Remove] then. A pointer to it is good until it goes.
type Private[T any] store.Private[T]

// NewPrivate returns a table with no values. Make it once: one made in a set-up
// function ends with that function's plugin, scene or system, and any other with the world.
// A rewind brings the values back, copied as a prefab's are.
func NewPrivate[T any](s *Store) *Private[T] {
	return (*Private[T])(store.NewPrivate[T]((*store.Store)(s)))
}

// Transient leaves the values out of a rewind's snapshots, and returns p: survivors keep theirs, and the
// revived have none. That is for state that mirrors something outside the world, such as a renderer's handle.
func (p *Private[T]) Transient() *Private[T] { return (*Private[T])((*store.Private[T])(p).LeaveOut()) }

// NotCompared leaves the values out of a rewind's checksums and diffs, and returns p. That is
// for state that may differ between two machines which agree on the game.
func (p *Private[T]) NotCompared() *Private[T] {
	return (*Private[T])((*store.Private[T])(p).LeaveUncompared())
}

// Get returns e's value, or nil.
func (p *Private[T]) Get(e Entity) *T { return (*store.Private[T])(p).Get(store.Entity(e)) }

// Ensure returns e's value, which starts as the zero T. For an entity that is gone or of
// another world, it returns a scratch pointer, never nil. Inside [Set.Parallel] it panics
// unless the value is there already.
func (p *Private[T]) Ensure(e Entity) *T { return (*store.Private[T])(p).Ensure(store.Entity(e)) }

// Remove drops e's value, if it has one. Inside [Set.Parallel] that panics.
func (p *Private[T]) Remove(e Entity) { (*store.Private[T])(p).Remove(store.Entity(e)) }

// Clear drops all values. Inside [Set.Parallel] it panics.
func (p *Private[T]) Clear() { (*store.Private[T])(p).Clear() }
