package rewind

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// ErrIncompatible means that a snapshot holds nothing, is of another world, is from before a
// save was loaded, or has a scene, system or state that the world cannot take back.
var ErrIncompatible = errors.New("the snapshot does not fit the world")

// Restore makes w what it was when s was taken, which may also be later than now.
//
// What lived then is alive again, under its old handle. What was spawned since is dead, and its ID
// may be given out again. A pointer to a component that exists on both sides stays good. Systems hear
// only of the entities that join or leave them, with the cause entity.Loaded; then [world.Rewound] is
// emitted. Scenes, and systems that play has added or removed, come and go as needed.
//
// After an error, which is [ErrIncompatible] unless the world is closed, the world is as before.
func Restore(w *world.World, s *Snapshot) error {
	if s == nil {
		return failed(restoring.name, unfit(errors.New("it is nil")))
	}
	return machineOf(w).ask(&restoring, arguments{snapshot: s})
}

var restoring = action{name: "Restore", do: func(r *request) error { return r.restore(r.snapshot) }}

func unfit(cause error) error { return fmt.Errorf("%w: %w", ErrIncompatible, cause) }

func (m *machine) restore(s *Snapshot) error {
	switch {
	case s.of == nil:
		return unfit(errors.New("nothing has been taken into it"))
	case s.of != m:
		return unfit(store.ErrOtherWorld)
	case s.loads != m.inside.Loads():
		return unfit(store.ErrLoadedSince)
	}
	if err := store.Fits(m.store, s.image); err != nil {
		return unfit(err)
	}
	m.settle()
	m.restoring = s
	return m.inside.Rewind(m.putBack)
}

func (m *machine) recastAndPut() error {
	s := m.restoring
	if m.restoring = nil; s.moment.SameCast() {
		return m.put(s)
	}
	// Entering a scene is the user's code, so only trying shows whether it works.
	present := new(Snapshot)
	if err := m.take(present, nil); err != nil {
		return err
	}
	err := m.recast(s)
	if err == nil {
		return nil
	}
	if worse := m.recast(present); worse != nil {
		return fmt.Errorf("%w; nor could the world return to where it was: %w", err, worse)
	}
	return err
}

func (m *machine) recast(s *Snapshot) error {
	if err := errors.Join(s.moment.Recast(), store.Fits(m.store, s.image)); err != nil {
		return unfit(err)
	}
	return m.put(s)
}

// put gives s to a world that has its scenes and systems.
func (m *machine) put(s *Snapshot) error {
	if err := s.kept.fit(m.keptNow()); err != nil {
		return unfit(err)
	}
	// As in a load, the hooks see the clock, the random source and the kept state, but cannot move them on.
	putRest := func() {
		s.moment.Put()
		s.kept.put(m.keptNow())
	}
	store.Rewind(m.store, s.image, putRest)
	if !s.moment.SameCast() { // a hook has added or removed a system
		if err := s.moment.Recast(); err != nil {
			return unfit(err)
		}
	}
	putRest()
	m.scatter()
	if !m.inside.LookingAhead() {
		m.play = s.play
	}
	world.Rewound.Emit(m.world.Events(), s.frame)
	return nil
}
