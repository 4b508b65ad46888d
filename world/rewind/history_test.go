package rewind_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAHistorySeeksToAnyFrameAlsoForward(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	w.Spawn(Camera{}) // after NewHistory, and still in frame 0
	sums := []uint64{sum(t, w)}
	for range 30 {
		w.Step(1)
		sums = append(sums, sum(t, w))
	}
	for _, frame := range []uint64{12, 0, 30, 29, 1, 17, 17} {
		require.NoError(t, h.Seek(frame))
		assert.Equal(t, frame, w.Frame())
		assert.Equal(t, sums[frame], sum(t, w))
		assert.Equal(t, [2]uint64{0, 30}, span(h))
	}

	err := h.Seek(31)
	require.ErrorIs(t, err, rewind.ErrNotKept)
	require.ErrorContains(t, err, "the frames 0 to 30, and not 31")
	assert.Equal(t, sums[17], sum(t, w))

	w.Step(1)
	assert.Equal(t, [2]uint64{0, 18}, span(h), "playing on drops the later frames")
	assert.Equal(t, sums[18], sum(t, w))
}

func TestAHistoryStaysWithinItsBudget(t *testing.T) {
	const budget = 100 << 10
	w, _ := newGame(t)
	h, tiny := historyOf(t, w, budget), historyOf(t, w, 1)
	sums := map[uint64]uint64{}
	for range 300 {
		w.Step(1)
		sums[w.Frame()] = sum(t, w)
		require.LessOrEqual(t, h.Bytes(), budget)
	}
	assert.Greater(t, h.Bytes(), budget*8/10)
	assert.Equal(t, [2]uint64{300, 300}, span(tiny))
	oldest, newest := h.Frames()
	require.ErrorIs(t, h.Seek(oldest-1), rewind.ErrNotKept)
	require.Greater(t, newest-oldest, uint64(5))
	for frame := oldest; frame <= newest; frame++ {
		require.NoError(t, h.Seek(frame))
		require.Equal(t, sums[frame], sum(t, w))
	}
}

func TestAHistorySharesWhatDidNotChange(t *testing.T) {
	w, _ := newGame(t)
	w.SpawnMany(20_000, entity.NewPrefab(Position{}, Camera{}), nil)
	terrain := struct {
		Heights []float64
		Notes   string
	}{make([]float64, 1<<17), strings.Repeat("x", 1<<20)}
	require.NoError(t, save.Keep(w.World, "terrain", &terrain))
	h := historyOf(t, w, plenty)
	one := h.Bytes()
	require.Greater(t, one, 2<<20)
	w.Step(50)
	assert.Less(t, h.Bytes(), 2*one)

	before := h.Bytes()
	terrain.Heights[0], terrain.Notes = 1, strings.Repeat("y", 1<<20)
	w.Step(1)
	assert.Greater(t, h.Bytes()-before, 2<<20)
	require.NoError(t, h.Seek(50))
	assert.Zero(t, terrain.Heights[0])
	assert.Equal(t, byte('x'), terrain.Notes[0])
}

func TestASeekLeavesAloneAnArrayThatKeptStateHasHandedOn(t *testing.T) {
	w := worldtest.New(t)
	path := []int{1, 2}
	require.NoError(t, save.Keep(w.World, "path", &path))
	h := historyOf(t, w, plenty)
	w.Step(1)
	handedOn := path
	path = []int{1, 2}
	w.Step(1)
	path, handedOn[0] = handedOn, 9

	require.NoError(t, h.Seek(2))

	assert.Equal(t, []int{1, 2}, path)
	assert.Equal(t, []int{9, 2}, handedOn)
}

func TestAHistoryFollowsARestoreOrStartsAnew(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	w.Step(3)
	early := take(t, w)
	w.Step(3)
	abandoned := take(t, w)

	restore(t, w, early)
	w.Press(renderer.KeyD)
	w.Step(5)
	assert.Equal(t, [2]uint64{0, 8}, span(h))

	restore(t, w, abandoned)
	require.ErrorIs(t, h.Rollback(5, nil), rewind.ErrNotKept)
	w.Step(1)
	assert.Equal(t, [2]uint64{6, 7}, span(h), "its own frame 6 was another")
}

func TestAHistoryStartsAnewAfterALoad(t *testing.T) {
	w := worldtest.New(t)
	h := historyOf(t, w, plenty)
	w.Step(3)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	w.Step(3)
	require.NoError(t, save.Read(w.World, bytes.NewReader(file.Bytes())))
	assert.Equal(t, [2]uint64{3, 3}, span(h))

	eachFrame(t, w, func(w *world.World) {
		if w.Input().JustPressed(renderer.KeyL) {
			assert.NoError(t, save.Read(w, &file))
		}
	})
	w.Step(4)
	w.Tap(renderer.KeyL)
	w.Step(2)
	assert.Equal(t, [2]uint64{3, 5}, span(h))
	assert.NoError(t, h.Rollback(4, nil))
}

func goBackOnR(t *testing.T, w *worldtest.World, h *rewind.History) {
	t.Helper()
	eachFrame(t, w, func(w *world.World) {
		if w.Input().Held(renderer.KeyR) {
			assert.NoError(t, h.Back(2))
		}
	}, world.Unpausable())
}

func TestHoldingAKeyRunsTimeBackward(t *testing.T) {
	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	goBackOnR(t, w, h)
	w.Press(renderer.KeyD)
	w.Step(10)
	w.Release(renderer.KeyD)

	w.Press(renderer.KeyR)
	var places []float64
	for range 7 {
		w.Step(1)
		places = append(places, g.place().X)
	}
	assert.Equal(t, []float64{9, 7, 5, 3, 1, 0, 0}, places)
	assert.Equal(t, [2]uint64{0, 11}, span(h))

	w.Release(renderer.KeyR)
	w.Step(4) // the first is still held
	assert.Equal(t, [2]uint64{0, 3}, span(h))
	assert.Equal(t, 3, g.state.Steps)
}

func TestBackFromASystemThatWouldRestIsAnError(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	var err error
	eachFrame(t, w, func(*world.World) { err = h.Back(1) })
	w.Step(2)
	require.ErrorContains(t, err, "world.Unpausable()")
	assert.Equal(t, uint64(2), w.Frame())
	assert.ErrorContains(t, h.Back(-1), "use Seek")
}

func TestAPausedHistoryLetsOneLookAround(t *testing.T) {
	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	turns := 0
	eachFrame(t, w, func(*world.World) { turns++ }, world.Unpausable())
	w.Press(renderer.KeyD)
	w.Step(10)
	at10 := sum(t, w)

	h.Pause()
	require.NoError(t, h.Seek(4))
	w.Step(5)
	assert.True(t, h.Paused())
	assert.Equal(t, 15, turns)
	assert.InDelta(t, 4, g.place().X, 0)
	require.NoError(t, h.Seek(10))
	w.Step(5)
	assert.Equal(t, at10, sum(t, w))

	diff, err := h.Diff(4, 6)
	require.NoError(t, err)
	assert.Contains(t, diff, rewind.Difference{Entity: g.hero, Component: "rewind_test.Position", Field: "X", A: "4", B: "6"})
	_, err = h.Diff(4, 11)
	require.ErrorIs(t, err, rewind.ErrNotKept)

	require.NoError(t, w.Simulate(dt))
	assert.Equal(t, [2]uint64{0, 11}, span(h), "Simulate is a single step")
	require.NoError(t, h.Seek(2))
	h.Resume()
	w.Step(1)
	assert.Equal(t, [2]uint64{0, 3}, span(h))
}

func TestARollbackEndsWhereTheRightInputWouldHave(t *testing.T) {
	late := func(frame uint64, input []renderer.Event) []renderer.Event {
		if frame == 5 {
			return append(input, down(renderer.KeyD))
		}
		return input
	}
	play := func(w *worldtest.World, correct bool) {
		for frame := uint64(1); frame <= 20; frame++ {
			var input []renderer.Event
			if frame == 9 {
				input = append(input, down(renderer.KeySpace))
			}
			if correct {
				input = late(frame, input)
			}
			require.NoError(t, w.Simulate(dt*float64(frame%4)/2, input...))
		}
	}
	straight, _ := newGame(t)
	want := historyOf(t, straight, plenty)
	want.KeepChecksums()
	play(straight, true)

	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	h.KeepChecksums()
	play(w, false)
	require.NotEqual(t, sum(t, straight), sum(t, w))
	require.NoError(t, h.Rollback(5, late))
	require.NoError(t, h.Rollback(2, nil), "the correction has been kept")

	assert.Empty(t, rewind.Diff(take(t, straight), take(t, w)))
	assert.Equal(t, 1, g.state.Jumps)
	for frame := range uint64(21) {
		a, errA := want.Checksum(frame)
		b, errB := h.Checksum(frame)
		require.NoError(t, errors.Join(errA, errB))
		assert.Equal(t, a, b, "frame %d", frame)
	}
	last, _ := h.Checksum(20)
	assert.Equal(t, sum(t, w), last)
}

func TestASystemRollsBackAndTellsRepeatsApart(t *testing.T) {
	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	var fresh, repeated []uint64
	eachFrame(t, w, func(w *world.World) {
		if w.Repeating() {
			repeated = append(repeated, w.Frame())
		} else {
			fresh = append(fresh, w.Frame())
		}
		if w.Frame() == 4 {
			assert.NoError(t, h.Rollback(2, nil))
		}
		assert.NoError(t, rewind.Between(w, func() error { g.place().Y++; return nil }))
	})
	w.Step(5)
	assert.Equal(t, []uint64{1, 2, 3, 4, 5}, fresh)
	assert.Equal(t, []uint64{2, 3, 4}, repeated)
	assert.InDelta(t, 5, g.place().Y, 0, "what a frame asks for after the rollback is done once")
}

func TestARollbackAcrossAPauseHasTheKeysThatChangedInIt(t *testing.T) {
	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	w.Step(3)
	h.Pause()
	w.Press(renderer.KeyD)
	w.Step(2)
	h.Resume()
	w.Step(3)
	require.NoError(t, h.Seek(5))
	w.Release(renderer.KeyD)
	w.Step(2)
	require.NoError(t, h.Seek(4)) // where D was held, though it no longer is
	w.Step(2)
	require.InDelta(t, 1, g.place().X, 0)
	want := take(t, w)
	for range 2 {
		require.NoError(t, h.Rollback(1, nil))
		assert.Empty(t, rewind.Diff(want, take(t, w)))
	}
}

func TestARollbackOutOfReachChangesNothing(t *testing.T) {
	w, _ := newGame(t)
	w.Step(5)
	h := historyOf(t, w, plenty)
	w.Step(5)
	want, rewinds := sum(t, w), worldtest.Collect(w, world.Rewound)
	require.ErrorIs(t, h.Rollback(5, nil), rewind.ErrNotKept)
	require.ErrorIs(t, h.Rollback(0, nil), rewind.ErrNotKept)
	require.NoError(t, h.Rollback(11, nil))
	assert.Equal(t, want, sum(t, w))
	assert.Empty(t, *rewinds)

	require.NoError(t, h.Rollback(6, func(_ uint64, input []renderer.Event) []renderer.Event {
		assert.ErrorContains(t, h.Seek(5), "inside a Rollback")
		return input
	}))
	assert.Equal(t, want, sum(t, w))
	_, err := h.Checksum(7)
	assert.ErrorContains(t, err, "KeepChecksums")
}

func TestAnErrorInARepeatedFrameIsReportedOnce(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	eachFrame(t, w, func(w *world.World) {
		if w.Repeating() && w.Frame() == 2 {
			w.Report(world.LevelError, "test", "oops")
		}
		if w.Frame() == 3 {
			assert.NoError(t, h.Rollback(1, nil))
		}
	})
	err := w.CatchErrors(func() { w.Step(3) })
	require.Error(t, err)
	assert.Equal(t, 1, strings.Count(err.Error(), "oops"))
	assert.Equal(t, uint64(3), w.Frame())
}

func TestAnotherGoroutinesPostWaitsForAFrameThatIsNoRepeat(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	topic := eventbus.NewTopic[int]("test.packet")
	heard := worldtest.Collect(w, topic)
	w.Step(3)
	done := make(chan struct{})
	go func() { topic.Post(w.Events(), 7); close(done) }()
	<-done
	require.NoError(t, h.Rollback(1, nil))
	require.NoError(t, rewind.Ahead(w.World, func() error { return w.Simulate(dt) }))
	assert.Empty(t, *heard)
	w.Step(1)
	assert.Equal(t, []int{7}, *heard)
}

func TestAHistoryEndsWithItsSystem(t *testing.T) {
	var h *rewind.History
	owner := system.Func("owner", func(s *system.Setup) (err error) {
		h, err = rewind.NewHistory(s.World(), plenty)
		return err
	})
	w, _ := newGame(t, owner)
	w.Step(2)
	h.Pause()
	w.RemoveSystem(owner)
	w.Step(1)
	assert.Equal(t, uint64(3), w.Frame(), "its pause has ended too")
	require.ErrorContains(t, h.Seek(1), "closed")
	require.ErrorContains(t, h.Back(1), "closed")
	assert.Zero(t, h.Bytes())
	h.Close()

	_, err := rewind.NewHistory(w.World, 0)
	assert.ErrorContains(t, err, "budget")
}

func TestAheadLeavesNoTrace(t *testing.T) {
	straight, _ := newGame(t)
	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	var outcomes []float64
	eachFrame(t, w, func(w *world.World) { // it asks in the frames that it simulates, too
		assert.NoError(t, rewind.Ahead(w, func() error {
			assert.ErrorContains(t, h.Seek(0), "inside Ahead")
			w.Spawn(Camera{})
			err := errors.Join(w.Simulate(dt, down(renderer.KeyD)), w.Simulate(dt), w.Simulate(dt))
			outcomes = append(outcomes, g.place().X)
			return err
		}))
	})
	w.Step(4)
	straight.Step(4)
	assert.Equal(t, []float64{3, 3, 3, 3}, outcomes)
	assert.Equal(t, sum(t, straight), sum(t, w))
	assert.Equal(t, [2]uint64{0, 4}, span(h))
	require.NoError(t, h.Rollback(1, nil))
	assert.Equal(t, sum(t, straight), sum(t, w))
}

func TestAheadUndoesAFunctionThatPanics(t *testing.T) {
	w, g := newGame(t)
	err := rewind.Ahead(w.World, func() error {
		g.place().X = 1
		assert.NoError(t, rewind.Ahead(w.World, func() error { g.place().X = 2; return nil }))
		assert.InDelta(t, 1, g.place().X, 0)
		panic("oops")
	})
	require.ErrorContains(t, err, "oops")
	assert.Zero(t, g.place().X)
	assert.False(t, w.Repeating())
}

func TestAGameOverThatIsOnlyForeseenEndsNothing(t *testing.T) {
	w := worldtest.New(t)
	eachFrame(t, w, func(w *world.World) {
		w.Quit()
		assert.NoError(t, w.Close())
	})
	require.NoError(t, rewind.Ahead(w.World, func() error { return w.Simulate(dt) }))
	assert.False(t, w.Quitting())

	require.NoError(t, rewind.Ahead(w.World, func() error {
		done := make(chan struct{})
		go func() { w.Quit(); close(done) }()
		<-done
		return w.Simulate(dt)
	}))
	assert.True(t, w.Quitting(), "another goroutine means it")
}

func TestBetweenThatAsksForeverIsCutOff(t *testing.T) {
	w := worldtest.New(t)
	eachFrame(t, w, func(w *world.World) {
		assert.NoError(t, rewind.Between(w, func() error { return w.Simulate(dt) }))
	})
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "World.Simulating")
}
