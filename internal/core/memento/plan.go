// Package memento captures values, puts them back, hashes them and says where they differ.
//
// A [Plan] is compiled once for a type, and runs on memory. A saved value has the type of the
// live one, and slices of its own; only [Plan.Capture] may make one. Pointers keep their
// identity: a saved value holds the live pointer, and a [Heap] a copy of what it led to.
//
// Numbers go bit for bit, so a NaN is itself and -0 is not 0. Nothing here recurses further
// than types nest, so a value may be of any depth, and may contain itself.
package memento

import (
	"reflect"
	"sync"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// Depth says how much of a value belongs to it.
type Depth uint8

const (
	// AsPrefab takes in slices and maps. What a pointer leads to is shared.
	AsPrefab Depth = iota
	// AsSave also takes in what exported pointers lead to, and keeps the identity of maps.
	AsSave
	// asAssigned takes in what an assignment does. It is for shared fields and the keys of maps.
	asAssigned
)

// kind is how a value is treated.
type kind uint8

const (
	plain       kind = iota // numbers and bools
	text                    // a string
	sharedWord              // a pointer, map, func or channel that is not followed
	sharedSlice             // a slice that is not followed
	slice
	ownMap  // a map that is copied
	heapMap // a map that keeps its identity
	pointer
	dynamic // an interface
	array
	structure
	marshalled // a struct whose own methods say what it holds
)

// Plan is how the values of one type are treated at one depth. Any goroutine may use it.
type Plan struct {
	subject
	kind kind
	size uintptr

	// What there is to do, with structs laid flat. Padding and transient fields are in neither.
	bits  []span
	parts []part

	mask []byte // for eight small values that are all bits but not Dense: 0xff for each byte that counts

	members  []member // of a struct
	item     *Plan    // of a slice, array, map or pointer; of a marshalled struct, its fields
	key      *Plan    // of a map
	identity *Plan    // of a map: what tells its keys apart
	methods  *methods // of a marshalled struct

	transient bool // some of its own bytes are left alone
	spares    bool // it is transient, or what its slices, maps and interfaces hold may be
	unboxed   bool // an interface holds the value itself, and not its address
	owns      bool // an assignment is not copy enough
	follows   bool // it may lead into a Heap
	unbounded bool // its type sets no limit to how deep its slices, maps and interfaces nest

	held     sync.Map // of an interface: reflect.Type to *Plan
	blocks   sync.Map // of an item: a capacity to the reflect.Type of a block
	listings raw.Lister
}

// subject is what a plan is for.
type subject struct {
	typ   reflect.Type
	depth Depth
	home  string // the package of the struct that it is a field of, where that matters
}

type span struct{ offset, size uintptr }

type part struct {
	offset uintptr
	*Plan
}

type member struct {
	name string // empty if it is embedded
	part
}

// PlanOf returns the plan for values of type t.
func PlanOf(t reflect.Type, d Depth) *Plan { return planFor(subject{typ: t, depth: d}) }

// Flat reports whether copying the bytes is all that Capture and Restore would do.
func (p *Plan) Flat() bool { return len(p.parts) == 0 && !p.transient || p.flatArrays() }

// flatArrays reports whether the only parts are arrays whose items have padding.
func (p *Plan) flatArrays() bool {
	for _, part := range p.parts {
		if part.kind != array || !part.item.Flat() {
			return false
		}
	}
	return !p.transient
}

// Shallow reports whether an assignment is all that Capture and Restore would do, apart from a Heap.
func (p *Plan) Shallow() bool { return !p.transient && !p.owns && !p.unbounded }

// Owns reports whether a value may have slices or maps of its own.
func (p *Plan) Owns() bool { return p.owns }

// Spares reports whether Restore may leave a transient field of a value as it was.
func (p *Plan) Spares() bool { return p.spares }

// Follows reports whether a value may lead into a Heap. If not, Visit does nothing.
func (p *Plan) Follows() bool { return p.follows }

// Dense reports whether a value is Flat and has no padding or blank field, so that its bytes
// may be hashed as they lie.
func (p *Plan) Dense() bool { return p.size == 0 || len(p.bits) == 1 && p.bits[0].size == p.size }

// planOfHeld returns the plan for a t in this interface.
func (p *Plan) planOfHeld(t reflect.Type) *Plan {
	known, ok := p.held.Load(t)
	if !ok {
		known, _ = p.held.LoadOrStore(t, planFor(subject{t, p.depth, p.home}))
	}
	held, _ := known.(*Plan)
	return held
}
