package rewind_test

import (
	"bytes"
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestARollbackReachesThePresentThoughItsFunctionPanics(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	w.Step(4)
	w.Tap(renderer.KeySpace)
	w.Step(4)
	want := take(t, w)

	err := h.Rollback(2, func(frame uint64, input []renderer.Event) []renderer.Event {
		if frame == 5 {
			clear(input)
			panic("a bad packet")
		}
		return input
	})

	require.ErrorContains(t, err, "a bad packet")
	assert.Empty(t, rewind.Diff(want, take(t, w)))
	assert.Equal(t, [2]uint64{0, want.Frame()}, span(h))
}

func TestAListenerCannotSeekOutOfARollback(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	w.Step(8)
	want := take(t, w)
	var refusal error
	world.Rewound.Once(w.Events(), func(uint64) { refusal = h.Seek(1) })

	require.NoError(t, h.Rollback(5, nil))

	require.ErrorContains(t, refusal, "inside a Rollback")
	assert.Empty(t, rewind.Diff(want, take(t, w)))
}

func TestAnErrorIsNotLostBesideThatOfASimulatedFrame(t *testing.T) {
	var reports []string
	w := world.New(world.WithErrorHandler(func(err error) { reports = append(reports, err.Error()) }))
	require.NoError(t, w.AddSystem(&script{fn: func(w *world.World) {
		if w.Simulating() {
			panic("in the frame")
		}
		assert.NoError(t, rewind.Ahead(w, func() error { return errors.Join(w.Simulate(dt), errors.New("no plan")) }))
	}}))

	require.Error(t, w.Update(dt))

	require.Len(t, reports, 2)
	assert.Contains(t, reports[0], "in the frame")
	assert.Contains(t, reports[1], "rewind: Ahead: no plan")
}

func TestACloseInsideBetweenWaitsForTheSaveOfThatFrame(t *testing.T) {
	w := world.New()
	require.NoError(t, entity.Register(w.Store(), "Health", Health{}))
	var file bytes.Buffer
	require.NoError(t, w.AddScene(world.Scene{Name: "level", Enter: func(w *world.World) error { w.Spawn(Health{7}); return nil }}))
	require.NoError(t, w.SwitchScene("level"))
	var atSave int
	require.NoError(t, save.KeepFunc(w, "count", func() (int, bool) { atSave = w.EntityCount(); return 0, false }, func(int) {}))
	require.NoError(t, w.AddSystem(&script{fn: func(w *world.World) {
		assert.NoError(t, rewind.Between(w, func() error {
			err := w.Close()
			assert.ErrorIs(t, w.Simulate(dt), world.ErrClosed)
			return err
		}))
		assert.NoError(t, save.Write(w, &file))
	}}))

	require.NoError(t, w.Update(dt))

	assert.Equal(t, 1, atSave)
	assert.Contains(t, file.String(), "level")
	assert.ErrorIs(t, w.Update(dt), world.ErrClosed)
}

func TestTheGetOfAKeepFuncMayReadAHistoryButNotTake(t *testing.T) {
	w := worldtest.New(t)
	h := historyOf(t, w, plenty)
	var refusal error
	depth := 0
	require.NoError(t, save.KeepFunc(w.World, "reach", func() (uint64, bool) {
		if depth++; depth > 1 {
			t.Error("get was called from inside itself")
			return 0, false
		}
		defer func() { depth-- }()
		_, refusal = rewind.Take(w.World, nil)
		oldest, _ := h.Frames()
		return oldest, true
	}, func(uint64) {}))

	w.Step(3)

	require.ErrorContains(t, refusal, "KeepFunc")
	assert.Equal(t, [2]uint64{0, 3}, span(h))
}

func TestAHistoryIsNotPausedOrClosedInParallel(t *testing.T) {
	w := worldtest.New(t)
	h := historyOf(t, w, plenty)
	w.Spawn(Health{})
	set := w.Track(entity.Query{Required: entity.Types(Health{})})
	for _, call := range []func(){h.Pause, h.Close} {
		assert.Panics(t, func() { set.Parallel(func(entity.Chunk) { call() }) })
	}
	assert.False(t, h.Paused())
}

func TestEachPostOfAnotherGoroutineArrivesOnceThroughRewinds(t *testing.T) {
	const posts = 2000
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	packet, events := eventbus.NewTopic[int]("packet"), w.Events()
	heard := worldtest.Collect(w, packet)
	var sender sync.WaitGroup
	sender.Go(func() {
		for i := range posts {
			packet.Post(events, i)
		}
	})
	for range 30 {
		w.Step(2)
		require.NoError(t, h.Rollback(w.Frame()-1, nil))
		require.NoError(t, rewind.Ahead(w.World, func() error { return w.Simulate(dt) }))
		require.NoError(t, h.Back(1))
		w.Step(1)
	}
	sender.Wait()
	w.Step(1)

	assert.Len(t, *heard, posts)
	assert.IsIncreasing(t, *heard)
}

func TestAHistoryWithChecksumsGathersOnceAFrame(t *testing.T) {
	w, gathered := worldtest.New(t), 0
	require.NoError(t, save.KeepFunc(w.World, "local", func() (int, bool) { gathered++; return gathered, true }, func(int) {}))
	h, err := rewind.NewHistory(w.World, 1<<20)
	require.NoError(t, err)
	h.KeepChecksums()
	w.Step(1)
	h.Frames()
	gathered = 0

	w.Step(5)
	h.Frames()

	assert.Equal(t, 5, gathered)

	h.KeepChecksums(rewind.WithoutKept("local"))
	w.Step(1)
	kept, err := h.Checksum(w.Frame())
	require.NoError(t, err)
	live, err := rewind.Checksum(w.World, rewind.WithoutKept("local"))
	require.NoError(t, err)
	assert.Equal(t, live, kept, "what is gathered for the snapshot alone is left out")
}
