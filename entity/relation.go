package entity

import (
	"iter"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Exclusive gives each source of a relation that embeds it at most one target. Relating
// it to another ends the first pair, as one change. It shows in no file.
//
//	type DockedAt struct {
//		entity.Exclusive
//		Bay int
//	}
type Exclusive store.Exclusive

// Dependent has a source of a relation that embeds it destroyed when any of its targets
// is: in the same change, with the same cause, and with its own children and dependents.
// A source that is world.Persistent outlives its target's scene. It shows in no file.
type Dependent store.Dependent

// Relate makes a pair of the relation R, with from as its source, to as its target and the
// value v. If there is one, it overwrites the value in place, which runs no hook. R is any
// type that can be a component; see also [Exclusive] and [Dependent].
//
// A pair ends with [Unrelate], or when either entity is destroyed. An entity may relate
// to itself. Entities of two worlds make Relate panic.
//
// It returns the stored value, whose pointer is good as a component's is. If either entity
// is dead, or a hook ends the pair at once, it returns a scratch pointer, never nil.
func Relate[R any](from, to Entity, v R) *R {
	return store.Relate(store.Entity(from), store.Entity(to), v)
}

// Unrelate ends the pair of from and to, and reports whether there was one. [Pair] still
// finds it until no hook is pending.
func Unrelate[R any](from, to Entity) bool {
	return store.Entity(from).Unrelate((*R)(nil), store.Entity(to))
}

// Pair returns the value of the pair of from and to, or nil. It takes the same time
// however many pairs either has.
func Pair[R any](from, to Entity) *R { return store.PairOf[R](store.Entity(from), store.Entity(to)) }

// Target returns the first of [Targets], or the zero Entity and nil.
func Target[R any](from Entity) (Entity, *R) {
	for to, v := range Targets[R](from) {
		return to, v
	}
	return Entity{}, nil
}

// Targets yields the targets of from, each with the pair's value, in the order of relating.
// The loop may do anything to the world: a pair that ends is not visited, and one that
// begins, or begins again, waits for the next loop.
//
// If from is dying or has lost its last target, Targets yields the pairs that have just
// ended, until no hook is pending. So OnEntityRemoved can still read them.
func Targets[R any](from Entity) iter.Seq2[Entity, *R] { return store.Walk[R](from, store.AsSource) }

// Sources yields the entities that have to as a target, each with the pair's value, in the
// order of relating. The loop is as safe as that of [Targets].
//
// A dying target still has its sources. A living one does not list a dying source.
func Sources[R any](to Entity) iter.Seq2[Entity, *R] { return store.Walk[R](to, store.AsTarget) }

// Related stands, in a [Query], for having at least one target of the relation R. A source
// joins and leaves sets as its first pair begins and its last ends. It is no component:
// anywhere but in a Query it panics.
func Related[R any]() Type { return Type(store.Related("Related", reflect.TypeFor[R]())) }
