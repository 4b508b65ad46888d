package entity

import "github.com/orrery-ecs/orrery/internal/store"

// Set is the live result of a [Query]: the world keeps it true as entities
// change. A system has one as Entities(), and World.Track makes more.
//
// A loop over a set may do anything to the world. An entity that stays in the
// set is visited once; one that has left is not visited; one that joins, or
// rejoins, waits for the next loop. Loops nest, and may end by break or panic.
// The order is not that of spawning, but it is the same in every run.
type Set store.Set

// Len returns the number of members.
func (s *Set) Len() int { return (*store.Set)(s).Len() }

// Has reports whether e is a member.
func (s *Set) Has(e Entity) bool { return (*store.Set)(s).Has(store.Entity(e)) }

// First returns the member that a loop would visit first, or the zero Entity.
func (s *Set) First() Entity { return Entity((*store.Set)(s).First()) }

// DestroyAll destroys every member, and their children, as one change: all have
// left their sets before the first hook runs.
func (s *Set) DestroyAll() { (*store.Set)(s).DestroyAll() }

// Release empties a set from Track for good, so that the world stops keeping it.
// A set that belongs to a system, scene or plugin is released with its owner.
func (s *Set) Release() { (*store.Set)(s).Release() }

// Parallel calls fn for every chunk of the set, on all cores, and returns when all
// are done. Chunks differ with the number of cores, and come in no order.
//
// fn may write the components of its own chunk, read what no other call writes,
// and Post events. Spawning, destroying, adding, removing or emitting panics. A
// panic in fn stops the loop and goes on in the caller, with the worker's stack.
// To end the goroutine, as t.FailNow does, counts as a panic, unless it is the caller's own.
func (s *Set) Parallel(fn func(Chunk)) { store.Parallel((*store.Set)(s), fn) }

// Chunk is a run of members whose components lie side by side. It is good until
// the loop that gave it moves on.
type Chunk store.Chunk

// Len returns the number of entities in c.
func (c Chunk) Len() int { return store.Chunk(c).Len() }

// Entity returns the i'th entity of c.
func (c Chunk) Entity(i int) Entity { return Entity(store.Chunk(c).Entity(i)) }

// Slice returns the components of c's entities, in place. It panics unless the
// set's query requires T.
func Slice[T any](c Chunk) []T { return store.Slice[T](store.Chunk(c)) }
