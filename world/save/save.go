package save

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// Why a save is refused, for errors.Is. The world is then unchanged.
var (
	// ErrCorrupt means that the data is no save, or is cut short or damaged.
	ErrCorrupt = errors.New("the file is damaged or is not a save")
	// ErrNewer means that a later version of Orrery, or of a component, wrote the save.
	ErrNewer = errors.New("the save is from a newer version")
	// ErrIncompatible means that the save holds a component, field, scene or state that
	// this program does not know.
	ErrIncompatible = errors.New("the save does not fit this program")
)

// Option configures saving or loading.
type Option func(*settings)

type settings struct {
	metadata   map[string]string
	done       func(error)
	background bool
}

func settingsOf(opts []Option) settings {
	var s settings
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// WithMetadata stores text with a save, such as the level and the score, which
// [Slots.List] gives back without loading it.
func WithMetadata(metadata map[string]string) Option {
	metadata = maps.Clone(metadata)
	return func(s *settings) { s.metadata = metadata }
}

// OnDone has fn called with the result, on the world's goroutine, once the save or
// load is over. An error then goes to fn alone, and is neither returned nor reported.
func OnDone(fn func(error)) Option { return func(s *settings) { s.done = fn } }

// finish hands the result to the user's callback, or else back to the caller.
func (s settings) finish(w *world.World, doing string, err error) error {
	if err != nil {
		err = fmt.Errorf("save: %s: %w", doing, err)
	}
	if s.done == nil {
		return err
	}
	rt := storeOf(w).Runtime()
	rt.Guard(rt.Root, "OnDone", func() { s.done(err) })
	return nil
}

// atRest runs job between frames. One that goes on in the background calls finish itself.
func (s settings) atRest(w *world.World, doing string, job func() error) error {
	ran := false
	err := bridge.Of(w).AtRest(func() error {
		ran = true
		if err := job(); err != nil || !s.background {
			return s.finish(w, doing, err)
		}
		return nil
	})
	if err != nil && !ran {
		return s.finish(w, doing, err)
	}
	return err
}

func storeOf(w *world.World) *store.Store { return bridge.Of(w).Store() }

// Write saves w to dst. Equal worlds give equal bytes.
//
// Saving happens between frames. Called from a system, hook or listener, Write returns
// nil and waits for the end of the frame, after any change of scene. Then dst must
// stay open until that, and the world reports an error; see [OnDone].
//
// What cannot be saved faithfully is an error that names it, and nothing is written:
// an unregistered component or relation, an unexported field in a type with no marshaller,
// a func, a channel, an interface that is not nil, or a pointer into a component, a pair or other
// saved data, such as an item of a slice.
func Write(w *world.World, dst io.Writer, opts ...Option) error {
	s := settingsOf(opts)
	return s.atRest(w, "writing", func() error {
		data, err := capture(w, s.metadata, time.Time{})
		if err == nil {
			_, err = dst.Write(data)
		}
		return err
	})
}

// Read replaces all of w's entities, its clock, its random source and its scene stack
// with those of a save. Systems hear the old entities go and the saved ones come, with
// the cause entity.Loaded. The saved IDs are back, and every earlier handle is dead.
//
// It reads src at once. Called from a system, hook or listener, it changes the world
// when the frame ends, as [Write] does.
//
// A save that is refused leaves the world unchanged. Two failures can show only after
// the change has begun, and then the rest of the save is loaded: a scene that fails to
// enter, and kept state that does not fit, if the scene stack had to change.
func Read(w *world.World, src io.Reader, opts ...Option) error {
	s := settingsOf(opts)
	doc, err := readContents(src)
	if err != nil {
		return s.finish(w, "reading", err)
	}
	return s.atRest(w, "reading", func() error { return restore(w, doc) })
}
