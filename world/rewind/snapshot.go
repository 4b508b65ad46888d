package rewind

import (
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// Snapshot is a copy of a world between two frames. Only [Take] changes it, so it can be
// restored any number of times. The zero value holds nothing. Pass it by pointer.
type Snapshot struct {
	_ [0]noCopy

	of          *machine // nil while it holds nothing
	frame, play uint64
	loads       uint64

	moment bridge.Moment
	image  *store.Image
	kept   keptCopies
}

// noCopy has go vet refuse a copy, which would share the memory that Take overwrites.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Frame returns what [world.World.Frame] was when the snapshot was taken.
func (s *Snapshot) Frame() uint64 { return s.frame }

// Take copies w: all that a save holds, and also what is not registered, private state, trackers,
// the state of the input and the events that the game has posted. What is transient is left out.
//
// It overwrites and returns reuse, and then allocates nothing once warm. With nil it returns a new
// snapshot. Called from a system, it returns one that is filled when the frame ends.
func Take(w *world.World, reuse *Snapshot) (*Snapshot, error) {
	s := reuse
	if s == nil {
		s = new(Snapshot)
	}
	if err := machineOf(w).ask(&taking, arguments{snapshot: s}); err != nil {
		return reuse, err
	}
	return s, nil
}

var taking = action{name: "Take", do: func(r *request) error { return r.take(r.snapshot, nil) }}

// take overwrites s, unless it fails. s shares what is as in like, which is nil or of the same history.
func (m *machine) take(s, like *Snapshot) error {
	if err := m.gather(nil); err != nil {
		return err
	}
	m.capture(s, like)
	return nil
}

// capture is take, once the kept state has been gathered.
func (m *machine) capture(s, like *Snapshot) {
	if s.image == nil {
		s.image, s.kept.shelf = store.NewImage(nil), new(shelf)
	}
	if s.of != m {
		s.of, s.moment = m, m.inside.NewMoment()
	}
	s.frame, s.play, s.loads = m.world.Frame(), m.play, m.inside.Loads()
	s.moment.Take()
	if like == nil {
		store.Take(m.store, s.image, nil)
		s.kept.take(m.kept.list, nil)
	} else {
		store.Take(m.store, s.image, like.image)
		s.kept.take(m.kept.list, &like.kept)
	}
}
