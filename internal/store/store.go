// Package store is the machinery behind package entity: slots, columns, sets
// and the queue of hooks.
//
// An entity is a slot and a generation. Each component type has one [Column],
// indexed by slot and cut into pages that never move. A shape stands for one
// combination of components, tags and the active flag, and caches which sets
// it belongs to. A change moves the entity to another shape at once and queues
// the hooks; what the change takes away is dropped once the queue is empty.
package store

import (
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/registry"
)

const (
	pageBits  = 10
	pageSize  = 1 << pageBits
	pageMask  = pageSize - 1
	pageWords = pageSize / 64
)

// slot is the state of one place for an entity.
type slot struct {
	gen   uint32 // of the entity in it; of the next one while it is vacant
	shape uint32 // index into Store.shapes; 0 while vacant
	layer uint16 // the scene that owns the entity
	flags uint16
	// timeline is Store.timeline when the entity was spawned. After a rewind an ID can be
	// given out again, and this tells the two entities apart.
	timeline uint32
}

const (
	dying        = 1 << iota // destroyed, but hooks may still read it
	hasExtra                 // its entry in Store.extras is in use
	hasPairs                 // it has been a source or a target
	firstPrivate             // this and the bits above it are the flags of Store.privates

	sharedPrivate = 1 << 15 // that of all tables for which no flag was left
)

// realm is what handles point at. Loading a save brings back old IDs, so it
// empties the realm and starts another: that is what kills earlier handles.
type realm struct {
	slots     []slot
	byPointer typeTable[Column] // columns by the type *T
	store     *Store
}

// lock says why structural changes are refused.
type lock uint8

const (
	inParallel lock = 1 << iota
	chainCut
)

// Store holds the entities of one world.
type Store struct {
	realm *realm
	rt    *scope.Runtime
	lock  lock
	live  int

	byValue typeTable[Column] // columns by the type T
	columns []*Column
	shown   []*Column // those that are not the marker of a relation
	byType  map[reflect.Type]*Column
	views   typeTable[view] // by the type *V

	shapeTable
	allocator
	queue

	sets        setIndex
	setsVersion uint64
	matching    []bool // by shape; all false but during populate

	extras   []*[64]extra
	names    map[string]uint32
	attached uint64 // counts SetParent calls
	adopted  adoption

	privates  []*privateTable
	relations *relations // nil until the first pair

	parentWatchers []*func(Entity)
	components     registry.Table
	timeline       uint32        // counts rewinds
	annexes        []*annexEntry // in the order made
	annexesMade    uint64
	workshop       any // a *workshop, once it has been needed; as a field of that type, every program would link the images
	topLayer       uint16
	workers        workers
	outline        *Outline // nil unless a tool has asked of late
}

// New returns an empty store.
func New(rt *scope.Runtime) *Store {
	s := &Store{rt: rt, byType: map[reflect.Type]*Column{}, names: map[string]uint32{}}
	s.realm = &realm{store: s, slots: make([]slot, 0, pageSize)}
	s.realm.byPointer.init()
	s.byValue.init()
	s.views.init()
	s.sets = newSetIndex()
	s.initShapes()
	s.pools = map[string]*pool{}
	s.removedTags, s.isRemovedTag = map[uint32]int{}, map[slotTag]bool{}
	s.workers.start, s.workers.rt = s.workers.help, rt
	return s
}

// Len returns how many entities are alive.
func (s *Store) Len() int { return s.live }

// Columns returns the column of each type that has been used, in the order of first use.
func (s *Store) Columns() []*Column { return s.shown }

// SetCount returns how many sets are being kept.
func (s *Store) SetCount() int { return len(s.sets.all) }

// SetTopLayer names the scene that gets entities spawned by code outside any scene.
func (s *Store) SetTopLayer(layer uint16) { s.topLayer = layer }

// Lookup returns the entity with the given ID, or the zero Entity.
func (s *Store) Lookup(id uint64) Entity {
	i, gen := uint32(id), uint32(id>>32)
	if slots := s.realm.slots; uint(i) < uint(len(slots)) && slots[i].gen == gen && slots[i].shape != 0 {
		return Entity{s.realm, i, gen}
	}
	return Entity{}
}

// Entities returns every living entity, inactive ones too, in slot order.
func (s *Store) Entities() []Entity {
	all := make([]Entity, 0, s.live)
	for i, sl := range s.realm.slots {
		if sl.shape != 0 && sl.flags&dying == 0 {
			all = append(all, Entity{s.realm, uint32(i), sl.gen})
		}
	}
	return all
}

func (s *Store) entityAt(i uint32) Entity { return Entity{s.realm, i, s.realm.slots[i].gen} }

// refuses reports whether a structural change must be ignored. In a parallel
// loop it panics instead.
func (s *Store) refuses(op string) bool {
	if s.lock == 0 {
		return false
	}
	s.CheckSerial(op)
	return true
}

// CheckSerial panics if op was called from inside a parallel loop.
func (s *Store) CheckSerial(op string) {
	if s.lock&inParallel != 0 {
		panic(fmt.Sprintf("entity: %s inside Set.Parallel, where only component values may change; "+
			"note the entities and do it after the loop", op))
	}
}

// Runtime returns what the store shares with the rest of its world.
func (s *Store) Runtime() *scope.Runtime { return s.rt }

// Components returns the registered component types.
func (s *Store) Components() *registry.Table { return &s.components }
