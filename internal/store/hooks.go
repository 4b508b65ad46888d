package store

import "github.com/orrery-ecs/orrery/internal/core/scope"

// Hooks hears of entities joining and leaving a set.
type Hooks struct {
	Owner          *scope.Scope
	Added, Removed func(Entity)
}

// fire runs the hooks of sets for an entity that has just been spawned or destroyed.
// It does what queueing a call for each would, but faster; nothing may be pending.
func (s *Store) fire(sets []*Set, e Entity, cause Cause) {
	s.busy, s.cause, s.joining = 1, cause, cause == Spawned
	for _, set := range sets {
		if hooks := set.hooks; hooks != nil && set.due(e.slot) {
			s.callHook(hooks, e)
		}
	}
	s.busy, s.cause = 0, 0
}

// due reports whether the set's hooks must hear of slot i, and counts it as told.
func (set *Set) due(i uint32) bool {
	word := &set.words[i>>6]
	news := (word.in ^ word.told) &^ word.died & (1 << (i & 63))
	word.told ^= news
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
