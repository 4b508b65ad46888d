package worldtest

import (
	"errors"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
)

// World is a [world.World] that belongs to a test.
type World struct {
	*world.World
	// Mock is the world's renderer, for reading what is on screen and sending input.
	Mock *mock.Renderer

	t         testing.TB
	frameRate float64
	caught    *[]error // while CatchErrors runs

	recording *replay.Recording // its frames are those not yet played
}

// Config describes a world that needs more than systems:
//
//	w := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t, &Spinner{})
type Config struct {
	// Options go to [world.New]. They cannot replace the renderer or the error handler.
	Options []world.Option
	// Mock goes to [mock.New].
	Mock []mock.Option
	// Plugins are mounted before the systems are added.
	Plugins []world.Plugin
	// FrameRate is how many frames a second [World.Step] plays. At 144, most frames have
	// no fixed step; at 30, each has two. By default a frame is one fixed step long.
	FrameRate float64
	// Recording is the path of a file that [replay.Record] wrote, for [World.Replay].
	// Its seed, fixed step and screen size overrule Options and Mock.
	Recording string
}

// New returns a world with the systems added. It ends the test if one fails to start.
func New(t testing.TB, systems ...world.System) *World {
	t.Helper()
	return Config{}.New(t, systems...)
}

// New is the function [New] with this configuration.
func (c Config) New(t testing.TB, systems ...world.System) *World {
	t.Helper()
	if !(c.FrameRate >= 0) || math.IsInf(c.FrameRate, 0) {
		t.Fatalf("worldtest: the FrameRate is %v; give frames a second, such as 144", c.FrameRate)
	}
	var recording *replay.Recording
	if c.Recording != "" {
		var err error
		if recording, err = replay.ReadFile(c.Recording); err != nil {
			t.Fatalf("worldtest: %v", err)
		}
		c.Options = append(slices.Clone(c.Options), world.WithSeed(recording.Seed), world.WithFixedStep(recording.FixedStep))
		c.Mock = append(slices.Clone(c.Mock), mock.WithSize(recording.Width, recording.Height))
	}
	w := &World{recording: recording, frameRate: c.FrameRate, Mock: mock.New(c.Mock...), t: t}
	w.World = world.New(append(slices.Clone(c.Options), world.WithRenderer(w.Mock), world.WithErrorHandler(w.handle))...)
	t.Cleanup(w.finish)
	if err := w.Use(c.Plugins...); err != nil {
		t.Fatalf("worldtest: %v", err)
	}
	for _, sys := range systems {
		if err := w.AddSystem(sys); err != nil {
			t.Fatalf("worldtest: %v", err)
		}
	}
	return w
}

func (w *World) handle(err error) {
	if e, ok := errors.AsType[*world.Error](err); ok && e.Advice {
		slog.Warn(e.Error())
		return
	}
	if w.caught != nil {
		*w.caught = append(*w.caught, err)
		return
	}
	var stack string
	if e, ok := errors.AsType[*world.Error](err); ok && e.Stack != "" {
		stack = "\n" + e.Stack
	}
	w.t.Errorf("worldtest: the world reported: %v%s", err, stack)
}

func (w *World) finish() {
	w.t.Helper()
	_ = w.Close() // its errors have reached handle
	if left := w.Mock.LiveHandles(); len(left) > 0 {
		const shown = 10
		w.t.Errorf("worldtest: %d renderer handles were never disposed of; free them in OnEntityRemoved or OnShutdown:\n\t%s",
			len(left), strings.Join(left[:min(len(left), shown)], "\n\t"))
	}
}

// Step plays frames, at the [Config.FrameRate] or else each one fixed step long. While a
// [Config.Recording] lasts, it plays the frames of that instead. It stops early
// after a frame that failed the test.
func (w *World) Step(frames int) {
	w.t.Helper()
	for range frames {
		err := w.Update(w.cue())
		if err == nil {
			continue
		}
		if _, reported := errors.AsType[*world.Error](err); !reported {
			w.t.Fatalf("worldtest: %v", err)
		}
		if w.caught == nil {
			return
		}
	}
}

// Replay plays all that is left of [Config.Recording], as [World.Step] does. Fill
// the world first, as the recorded game did.
func (w *World) Replay() {
	w.t.Helper()
	if w.recording == nil {
		panic("worldtest: Replay has nothing to play; make the world with Config{Recording: path}.New")
	}
	w.Step(len(w.recording.Frames))
}

// cue readies the mock for the next frame, and returns its dt.
func (w *World) cue() float64 {
	w.t.Helper()
	if w.recording == nil || len(w.recording.Frames) == 0 {
		if w.frameRate > 0 {
			return 1 / w.frameRate
		}
		return w.FixedStep()
	}
	frame := w.recording.Frames[0]
	w.recording.Frames = w.recording.Frames[1:]
	w.Mock.Replay(frame.Events...)
	if width, height := w.Mock.Size(); width != frame.Width || height != frame.Height {
		if err := w.Mock.Resize(frame.Width, frame.Height); err != nil {
			w.t.Fatalf("worldtest: %v", err)
		}
	}
	return frame.Dt
}

// Press holds keys or mouse buttons down from the next frame on.
func (w *World) Press(keys ...renderer.Key) { w.Mock.Press(keys...) }

// Release lets keys or mouse buttons up from the next frame on.
func (w *World) Release(keys ...renderer.Key) { w.Mock.Release(keys...) }

// Tap presses keys, plays one frame, and releases them.
func (w *World) Tap(keys ...renderer.Key) {
	w.t.Helper()
	w.Press(keys...)
	w.Step(1)
	w.Release(keys...)
}

// CatchErrors runs fn and returns, joined, the errors and warnings that the world
// reported meanwhile. They do not fail the test. Advice is only logged, here too.
func (w *World) CatchErrors(fn func()) error {
	var caught []error
	outer := w.caught
	w.caught = &caught
	defer func() { w.caught = outer }()
	fn()
	return errors.Join(caught...)
}

// Collect returns a list that each later event of the topic is appended to.
func Collect[T any](w *World, topic eventbus.Topic[T]) *[]T {
	events := new([]T)
	topic.On(w.Events(), func(event T) {
		if !w.Repeating() || !examinable(w.World).Replaying() {
			*events = append(*events, event)
		}
	})
	return events
}
