package world_test

import (
	"context"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestRunEndsWhenTheFrameDoes(t *testing.T) {
	type game struct {
		*worldtest.World
		cancel func()
	}
	for name, c := range map[string]struct {
		stop   func(game)
		frames int
		err    error
		closed bool
	}{
		"Quit":                     {stop: func(g game) { g.Quit() }, frames: 3},
		"Close":                    {stop: func(g game) { _ = g.Close() }, frames: 3, closed: true},
		"a cancelled context":      {stop: func(g game) { g.cancel() }, frames: 3, err: context.Canceled},
		"a closed window":          {stop: func(g game) { g.Mock.Send(renderer.Event{Kind: renderer.CloseRequested}) }, frames: 4},
		"a fatal error":            {stop: func(g game) { g.Report(world.LevelFatal, "disk", "%w", io.EOF) }, frames: 3, err: io.EOF, closed: true},
		"a renderer that has gone": {stop: func(g game) { _ = g.Mock.Close() }, frames: 2, err: renderer.ErrClosed, closed: true},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var tr trace
			w, p := worldtest.New(t), tr.probe("p")
			p.update = func() {
				if w.Frame() == 3 {
					c.stop(game{w, cancel})
				}
				panic("an ordinary error does not end Run")
			}
			add(t, w, p)
			_ = w.CatchErrors(func() { assert.ErrorIs(t, w.Run(ctx), c.err) })
			assert.Equal(t, c.frames, w.Mock.Frames())
			assert.Equal(t, c.closed, w.Mock.Closed())
			assert.Equal(t, c.closed, slices.Contains(tr, "p shutdown"))
		})
	}
}

func TestQuitWorksFromAnotherGoroutineAndRunCanStartAgain(t *testing.T) {
	w := worldtest.New(t)
	go w.Quit()
	require.NoError(t, w.Run(t.Context()))
	assert.False(t, w.Quitting())

	before := w.Frame()
	add(t, w, every("quit", world.Update, func(float64) { w.Quit(); assert.True(t, w.Quitting()) }))
	require.NoError(t, w.Run(t.Context()))
	assert.Equal(t, before+1, w.Frame())
}

// runFor runs w on a pretend clock.
func runFor(t *testing.T, d time.Duration, w *world.World) {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	require.ErrorIs(t, w.Run(ctx), context.DeadlineExceeded)
}

func TestRunKeepsGameTimeWithTheWallClock(t *testing.T) {
	for frames, opts := range map[uint64][]world.Option{
		60:  nil,
		20:  {world.WithFixedStep(0.5)},
		25:  {world.WithMaxFrameRate(25)},
		360: {world.WithRenderer(mock.New())},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := world.New(opts...)
			runFor(t, time.Second+time.Millisecond, w)
			assert.Equal(t, frames, w.Frame())
			assert.InDelta(t, 1, w.Elapsed(), 1e-3)
		})
	}
}

func TestRunClampsALongFrameButStatisticsShowIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, last := world.New(), 0.0
		w.SetStatsEnabled(true)
		add(t, w, every("slow", world.Update, func(dt float64) { last = dt; time.Sleep(time.Second) }))
		runFor(t, 10*time.Second, w)
		assert.Equal(t, 0.1, last)
		assert.InDelta(t, 1, w.Stats().FPS, 0.01)
	})
}

func TestCloseEndsSystemsLastAddedFirstWhileTheWorldWorks(t *testing.T) {
	var tr trace
	w, a, b := world.New(tr.renderer()), tr.probe("a"), tr.probe("b", world.Before("a"))
	add(t, w, a, b)
	ping.On(a.Events(), func(int) { tr.add("a hears") })
	b.shutdown = func() {
		ping.Emit(b.Events(), 1)
		w.Spawn(hull{})
		assert.ErrorIs(t, w.AddSystem(&physics{}), world.ErrClosed)
		assert.NoError(t, w.Close())
	}
	tr.take()

	require.NoError(t, w.Close())
	require.NoError(t, w.Close())

	assert.Equal(t, trace{"b shutdown", "a hears", "a added Spawned", "a removed Teardown", "a shutdown", "Close"}, tr)
}

func TestCloseReturnsTheErrorsOnTheWayAndGoesOn(t *testing.T) {
	var tr trace
	b := tr.probe("b")
	b.shutdown = func() { panic(io.EOF) }
	w := worldtest.New(t, tr.probe("a"), b)
	w.Mock.Fail("Close", io.ErrClosedPipe)
	var err error
	_ = w.CatchErrors(func() { err = w.Close() })
	assert.ErrorIs(t, err, io.EOF)
	assert.ErrorIs(t, err, io.ErrClosedPipe)
	assert.Contains(t, tr, "a shutdown")
}

func TestAClosedWorldRefusesToStartAnything(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, w.AddScene(world.Scene{Name: "s"}))
	ping.On(w.Events(), func(int) { _ = w.Close() })
	ping.Emit(w.Events(), 1)
	for _, err := range []error{
		w.SwitchScene("s"), // first, while the Close is still waiting
		w.PushScene("s"), w.PopScene(), w.Update(frame), w.Run(t.Context()), w.AddSystem(&physics{}),
		w.Use(world.Plugin{Name: "p"}), world.Provide(w.World, 1),
	} {
		assert.ErrorIs(t, err, world.ErrClosed)
	}
	assert.Empty(t, w.Scene())
	assert.Zero(t, w.Stats().Listeners)
}
