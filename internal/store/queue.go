package store

import (
	"errors"
	"fmt"
)

// Cause is why a hook runs. The values match entity.Cause.
type Cause uint8

// The causes.
const (
	Spawned Cause = iota + 1
	Changed
	Destroyed
	Loaded
	Teardown
)

// call asks for a set's hooks to be brought up to date on one slot. What is
// said, if anything, depends on how things stand when its turn comes.
type call struct {
	set   *Set   // nil for a note
	slot  uint32 // or the index of the note
	cause Cause
	last  bool // queued by the entity's death
}

type queue struct {
	busy    int // above 0, calls wait
	calls   []call
	head    int
	cause   Cause
	joining bool // which of the two hooks is running

	notes     []Note
	listening NoteKind
	announce  func(Note)

	chain chain

	// What stays readable until no call is pending.
	removed        []columnSlot
	removedTags    map[uint32]int // by slot, its newest in removedTagList, from 1
	removedTagList []removedTag
	isRemovedTag   map[slotTag]bool
	doomed         []uint32
	untidy         bool // one of those is not empty, a pair has ended, or shapes are due for a sweep
}

// chain measures how far the hooks of one change have led to more hooks.
type chain struct {
	first    int // calls queued by the change itself
	depth    int
	roundEnd int // where the calls of the next depth begin
	deepFrom int // where the calls deeper than freeDepth begin
}

// The limits on a chain. A wide and shallow one, such as a hook that spawns a
// level, may be far longer than a deep one.
const (
	freeDepth     = 8
	maxDeepCalls  = 100_000
	maxCalls      = 4_000_000
	callsPerFirst = 16 // both limits grow by this for each call of the change itself

	keptCalls = 1 << 19 // a queue that grew past this is given back
)

// ErrEndlessChain is reported when hooks keep causing more hooks.
var ErrEndlessChain = errors.New("endless chain of hooks")

// Cause returns why the running hook runs, or 0.
func (s *Store) Cause() Cause { return s.cause }

// Busy reports whether the caller is inside a hook or a batch.
func (s *Store) Busy() bool { return s.busy > 0 }

// Frozen reports whether a chain was cut off and its last hooks are running.
func (s *Store) Frozen() bool { return s.lock&chainCut != 0 }

// Batch runs fn and holds back the hooks of its changes until it ends.
func (s *Store) Batch(fn func()) {
	s.busy++
	defer func() {
		s.busy--
		s.settle()
	}()
	fn()
}

// Later queues fn behind the hooks that are pending.
func (s *Store) Later(fn func()) { s.queueNote(Note{run: fn}) }

func (s *Store) pending() bool { return s.busy > 0 || len(s.calls) > 0 }

// mustQueue reports whether the hooks of a change must wait their turn, since others are
// pending or somebody listens for notes. If not, fire may run them.
func (s *Store) mustQueue() bool { return s.busy|len(s.calls)|int(s.listening&fastPathKinds) != 0 }

// unsettled reports whether there is work for drain.
func (s *Store) unsettled() bool { return s.untidy || len(s.calls) > 0 }

// settle ends every change. Outside a hook it runs the hooks.
func (s *Store) settle() {
	if s.unsettled() {
		s.conclude()
	}
}

// conclude sees to the sources whose targets the change has destroyed, and then to the hooks.
func (s *Store) conclude() {
	if s.relations != nil && len(s.relations.bereft) > 0 {
		s.relations.mourn()
	}
	if s.busy == 0 {
		s.drain()
	}
}

func (s *Store) drain() {
	if n := len(s.calls); n > 0 {
		s.chain = chain{first: n, roundEnd: n}
		s.runCalls()
		s.calls, s.head, s.cause = s.calls[:0], 0, 0
		s.lock &^= chainCut
		if cap(s.calls) > keptCalls {
			s.calls, s.notes = nil, nil
		}
		if len(s.notes) > 0 {
			clear(s.notes)
			s.notes = s.notes[:0]
		}
	}
	if len(s.removed)+len(s.removedTagList) > 0 {
		s.dropRemoved()
	}
	if s.relations != nil {
		s.relations.tidy()
	}
	for _, i := range s.doomed {
		s.bury(i, s.shapes[s.realm.slots[i].shape])
	}
	s.doomed, s.untidy = s.doomed[:0], false
	if len(s.shapes) > s.sweepAt {
		s.sweepShapes()
	}
}

func (s *Store) dropRemoved() {
	for _, at := range s.removed {
		if !s.shapes[s.realm.slots[at.slot].shape].has(at.column) {
			s.drop(at.column, at.slot)
		}
	}
	for _, at := range s.removedTagList {
		delete(s.removedTags, at.slot)
		delete(s.isRemovedTag, at.slotTag)
	}
	s.removed, s.removedTagList = s.removed[:0], s.removedTagList[:0]
}

// checkChain cuts off a chain that has passed a limit. The hooks that are
// queued still run, so that they pair, but they can only destroy.
func (s *Store) checkChain() {
	ch := &s.chain
	if s.head >= ch.roundEnd {
		if ch.depth++; ch.depth <= freeDepth+1 {
			ch.deepFrom = s.head
		}
		ch.roundEnd = len(s.calls)
	}
	slack := callsPerFirst * ch.first
	deep := ch.depth > freeDepth && s.head-ch.deepFrom > maxDeepCalls+slack
	if s.lock&chainCut == 0 && (deep || len(s.calls) > maxCalls+slack) {
		s.lock |= chainCut
		s.rt.Report(fmt.Errorf("entity: %w, cut off after %d: does a hook spawn or change an entity "+
			"so that the same hook runs again?", ErrEndlessChain, s.head))
	}
}
