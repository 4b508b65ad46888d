package entity

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Add gives e the component v, or overwrites in place the one it has, which runs
// no hook. It returns the stored component. If e is dead, or a hook takes the
// component away at once, it returns a scratch pointer, never nil.
func Add[T any](e Entity, v T) *T { return store.Add(store.Entity(e), v) }

// Get returns e's component of type T, or nil.
//
// The pointer is good until the component is removed, whatever else changes. If
// that happens inside a frame, it keeps its last value until the frame ends, and
// no other entity takes its place before then.
func Get[T any](e Entity) *T { return store.Get[T](store.Entity(e)) }

// Has reports whether [Get] would find a component.
func Has[T any](e Entity) bool { return store.Get[T](store.Entity(e)) != nil }

// Remove takes the component of type T from e, and reports whether e had it. The
// component can still be read until no hook is pending.
func Remove[T any](e Entity) bool { return store.Entity(e).Remove((*T)(nil)) }

// AddAll is [Add] for every member of s, as one change: all have the component before the first
// hook runs. Each gets its own copy of the slices and maps in v, as from a [Prefab].
func AddAll[T any](s *Set, v T) { store.AddAll((*store.Set)(s), v) }

// RemoveAll is [Remove] for every member of s, as one change.
func RemoveAll[T any](s *Set) { (*store.Set)(s).RemoveAll((*T)(nil)) }

// Store holds the entities and components of one world. World.Store returns it.
type Store store.Store

// CheckSerial panics, as Spawn does, if it is called from inside [Set.Parallel]. A
// service that is not safe there calls it first, with the name of its method as op.
func (s *Store) CheckSerial(op string) { (*store.Store)(s).CheckSerial(op) }

// WatchParents calls fn for each entity that gets a parent, another one, or none, other than
// by a load. It is for a plugin that keeps something about a hierarchy. fn runs in the middle
// of the change, so it must only take a note. It ends as a [Private] does.
func (s *Store) WatchParents(fn func(Entity)) {
	(*store.Store)(s).WatchParents(func(e store.Entity) { fn(Entity(e)) })
}

// WatchRewrites calls fn, until stop is called, for each entity that survives a rewind and by that
// gains a T, loses it or gets another value of it. What lies behind a pointer in T does not count.
// It is for a plugin that does not look at every entity in every frame. fn runs in the middle of
// the rewind, so it must only take a note.
func WatchRewrites[T any](s *Store, fn func(Entity)) (stop func()) {
	return store.WatchRewrites[T]((*store.Store)(s), func(e store.Entity) { fn(Entity(e)) })
}

// Column is all the components of one type in a store. It stays good for the life
// of the world, so a system can fetch it once.
type Column[T any] store.Column

// ColumnOf returns the column of T.
func ColumnOf[T any](s *Store) *Column[T] {
	return (*Column[T])((*store.Store)(s).Column("ColumnOf", reflect.TypeFor[T]()))
}

// Get is the function [Get] without the look-up of the type. It returns nil for
// an entity of another world.
func (c *Column[T]) Get(e Entity) *T { return store.At[T]((*store.Column)(c), store.Entity(e)) }
