package store

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Hooks hears of entities joining and leaving a set.
type Hooks struct {
	Owner          *scope.Scope
	Added, Removed func(Entity)
}

// hookCall is one of a set's two hooks, ready to be called.
type hookCall struct {
	run     func(Entity)
	owner   *scope.Scope
	set     *Set
	joining bool
}

// withCall appends the call for an entity that joins or leaves set, if it has hooks.
func withCall(calls []hookCall, set *Set, joining bool) []hookCall {
	switch {
	case set.hooks == nil:
		return calls
	case joining:
		return append(calls, hookCall{set.hooks.Added, set.hooks.Owner, set, true})
	default:
		return append(calls, hookCall{set.hooks.Removed, set.hooks.Owner, set, false})
	}
}

// firing is the progress of one fire.
type firing struct {
	outer *scope.Scope
	calls []hookCall
	next  int // the call after the one that is running, or 0 when none is
	slot  uint32
}

// fire makes the calls, at least one, for an entity that has just joined or left their sets, which have
// not been told. It does what queueing them would, but faster, and with one guard for all. Nothing may be
// pending. It stops at a hook that queues another or panics, so settle must follow.
func (s *Store) fire(calls []hookCall, e Entity, cause Cause) {
	var f firing // a literal would be built apart and copied, which stalls the processor
	f.outer, f.calls, f.slot = s.rt.Current, calls, e.slot
	defer func() {
		if f.next != 0 {
			s.abort(&f, recover())
		}
	}()
	s.busy, s.cause = 1, cause
	for call := &calls[0]; ; call = &f.calls[f.next] {
		f.next++
		s.rt.Current = call.owner
		if call.run(e); f.next == len(f.calls) {
			break
		}
		if len(s.calls) > 0 {
			s.queueRest(&f)
			break
		}
	}
	s.rt.Current, f.next = f.outer, 0
	s.busy, s.cause = 0, 0
}

// queueRest puts the calls that are left ahead of those that the hooks have queued.
func (s *Store) queueRest(f *firing) {
	later := len(s.calls)
	for _, c := range f.calls[f.next:] {
		c.set.tell(f.slot, s.cause)
	}
	// Three reversals turn the queue round in place.
	slices.Reverse(s.calls[:later])
	slices.Reverse(s.calls[later:])
	slices.Reverse(s.calls)
}

// abort ends a fire whose hook has panicked with v, or is ending its goroutine.
func (s *Store) abort(f *firing, v any) {
	s.queueRest(f)
	s.joining = f.calls[f.next-1].joining
	returns := false
	defer func() {
		if s.busy, s.cause = 0, 0; !returns {
			s.leaveForLater(f.slot)
		}
	}()
	s.unwind(v, f.outer)
	returns = v != nil
}

// leaveForLater has the next change finish a Remove or a Destroy of the entity in slot i, whose
// fire will not return: the goroutine is exiting, or the error handler has panicked.
func (s *Store) leaveForLater(i uint32) {
	sl := s.realm.slots[i]
	for _, c := range s.columns {
		if c.hasPage(i) && *c.owner(i) == sl.gen && !s.shapes[sl.shape].has(c) {
			s.removed = append(s.removed, columnSlot{c, i})
		}
	}
	if sl.flags&dying != 0 && !slices.Contains(s.doomed, i) {
		s.doomed = append(s.doomed, i)
	}
	s.untidy = true
}

// due reports whether the set's hooks must hear of slot i, and counts it as told.
func (set *Set) due(i uint32) bool {
	word := &set.words[i>>6]
	news := word.untold &^ word.died & (1 << (i & 63))
	word.untold ^= news
	return news != 0
}

// callHook runs the hook that s.joining names.
func (s *Store) callHook(hooks *Hooks, e Entity) {
	outer, done := s.rt.Current, false
	defer func() {
		if !done {
			s.unwind(recover(), outer)
		}
	}()
	s.rt.Current = hooks.Owner
	if s.joining {
		hooks.Added(e)
	} else {
		hooks.Removed(e)
	}
	s.rt.Current, done = outer, true
}

// unwind reports a hook's panic. If there is none, or the error handler does not
// return, the goroutine is exiting, as after a test's FailNow. Then the store is left
// at rest, so that a deferred Close still works.
func (s *Store) unwind(v any, outer *scope.Scope) {
	exiting := true
	defer func() {
		if s.rt.Current = outer; exiting {
			s.busy = 0
		}
	}()
	if v != nil {
		doing := "OnEntityRemoved"
		if s.joining {
			doing = "OnEntityAdded"
		}
		s.rt.Report(scope.Recovered(v, s.rt.Current, doing))
		exiting = false
	}
}

// runCalls empties the queue.
func (s *Store) runCalls() {
	s.busy = 1
	defer func() { s.busy = 0 }()
	for s.head < len(s.calls) {
		if s.head >= s.chain.first {
			s.checkChain()
		}
		c := s.calls[s.head]
		s.head++
		s.cause = c.cause
		if c.set == nil {
			s.runNote(s.notes[c.slot])
			continue
		}
		if c.last {
			c.set.words[c.slot>>6].died &^= 1 << (c.slot & 63)
		}
		if c.set.due(c.slot) {
			s.joining = c.set.holds(c.slot)
			s.callHook(c.set.hooks, s.entityAt(c.slot))
		}
	}
}
