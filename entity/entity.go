package entity

import (
	"iter"

	"github.com/orrery-ecs/orrery/internal/store"
)

// ID identifies an entity within its world; 0 is no entity. Keep IDs, not
// handles, in components and events, since only an ID survives a save.
// World.Entity turns it back into a handle.
type ID uint64

// String returns the slot and the generation, such as "12v3".
func (id ID) String() string { return store.FormatID(uint64(id)) }

// Entity is a small, comparable handle. The zero value is dead and means "none".
//
// A handle is always safe to use. Once its entity is gone it reads as empty and
// ignores writes, for good. In between, from Destroy until the last pending hook
// has run, the entity is dying: it is no longer alive and ignores writes, but
// all it had can still be read.
type Entity store.Entity

// Tag stands among the components of World.Spawn, [Entity.Add] or [NewPrefab]
// to give the entity a tag. It is a string type: entity.Tag("ship").
type Tag = store.Tag

// ChildOf stands among the components of World.Spawn or [Entity.Add] to set the
// parent: entity.ChildOf(ship). If [Entity.SetParent] would refuse, the world
// reports that error and the rest takes effect.
type ChildOf = store.ChildOf

// The errors of [Entity.SetName] and [Entity.SetParent], for errors.Is.
var (
	ErrDead      = store.ErrDead
	ErrNameTaken = store.ErrNameTaken
	ErrCycle     = store.ErrCycle
)

// ID returns the ID that e has or had.
func (e Entity) ID() ID { return ID(store.Entity(e).ID()) }

// String returns e's name, if it has one, and its ID.
func (e Entity) String() string { return store.Entity(e).String() }

// Alive reports whether e exists and has not been destroyed.
func (e Entity) Alive() bool { return store.Entity(e).Alive() }

// Destroy removes e and its children, children first. Each system's
// OnEntityRemoved runs while the components can still be read. Destroying a
// dead entity does nothing.
func (e Entity) Destroy() { store.Entity(e).Destroy(store.Destroyed) }

// Add gives e components, tags, a parent or a prefab's contents as one change,
// so hooks see them all. It overwrites a component that e has. For a single
// component the function [Add] is faster.
func (e Entity) Add(components ...any) { store.Entity(e).Add(components) }

// Types returns the types of e's components, for inspectors and logs.
func (e Entity) Types() []Type {
	var types []Type
	for _, c := range store.Entity(e).Columns() {
		types = append(types, Type(c.Type()))
	}
	return types
}

// AddTag gives e the tags as one change.
func (e Entity) AddTag(tags ...string) { store.Entity(e).SetTags("AddTag", tags, true) }

// RemoveTag takes the tags from e as one change.
func (e Entity) RemoveTag(tags ...string) { store.Entity(e).SetTags("RemoveTag", tags, false) }

// HasTag reports whether e has the tag. A removed tag still counts until no
// hook is pending.
func (e Entity) HasTag(tag string) bool { return store.Entity(e).HasTag(tag) }

// Tags returns e's tags, sorted.
func (e Entity) Tags() []string { return store.Entity(e).Tags() }

// SetActive with false takes e out of every set, and with true lets it back
// in. It keeps its components and its name, and its children stay as they are.
func (e Entity) SetActive(active bool) { store.Entity(e).SetActive(active) }

// Active reports whether e may be in sets. A new entity is active.
func (e Entity) Active() bool { return store.Entity(e).Active() }

// SetName gives e a name for World.Find; "" takes it away. It fails, and changes
// nothing, if e is dead or another living entity has the name.
func (e Entity) SetName(name string) error { return store.Entity(e).SetName(name) }

// Name returns e's name, or "".
func (e Entity) Name() string { return store.Entity(e).Name() }

// SetParent makes e the last child of parent; the zero Entity detaches it. It
// fails, and changes nothing, if either is dead or e would be its own ancestor.
func (e Entity) SetParent(parent Entity) error {
	return store.Entity(e).SetParent(store.Entity(parent))
}

// Parent returns e's parent, or the zero Entity.
func (e Entity) Parent() Entity { return Entity(store.Entity(e).Parent()) }

// Children yields e's children in the order they were attached. The loop may
// change the hierarchy: a child that has left is not visited, nor is one
// attached since the loop began.
func (e Entity) Children() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for cursor := store.Entity(e).Children(); ; {
			if child, ok := cursor.Next(); !ok || !yield(Entity(child)) {
				return
			}
		}
	}
}
