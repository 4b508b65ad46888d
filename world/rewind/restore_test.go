package rewind_test

import (
	"bytes"
	"errors"
	"fmt"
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

func TestPlayGoesOnFromASnapshotAsItDidTheFirstTime(t *testing.T) {
	w, _ := newGame(t)
	w.Step(10)
	s := take(t, w)
	w.Step(30)
	end, want := take(t, w), sum(t, w)
	for range 3 {
		restore(t, w, s)
		assert.Equal(t, s.Frame(), w.Frame())
		assert.Empty(t, rewind.Diff(s, take(t, w)))
		w.Step(30)
		assert.Equal(t, want, sum(t, w))
	}
	restore(t, w, s)
	restore(t, w, end)
	assert.Equal(t, want, sum(t, w), "forward in time")
}

func TestASnapshotHoldsAllThatASaveDoesAndMore(t *testing.T) {
	w, g := newGame(t)
	parent := w.Spawn(Bag{Items: []string{"rope"}, Count: map[string]int{"coin": 1}}, entity.Tag("chest"))
	child := w.Spawn(Position{X: 1}, entity.ChildOf(parent), world.Unsaved{})
	require.NoError(t, child.SetName("lid"))
	entity.Relate(child, parent, Likes{3})
	secrets := entity.NewPrivate[int](w.Store())
	*secrets.Ensure(child) = 7
	moved := entity.TrackChanges[Position](w.Track(entity.Query{Required: entity.Types(Position{})}))
	countMoved := func() (n int) {
		for range moved.All() {
			n++
		}
		return n
	}
	countMoved()
	entity.Get[Position](child).X = 2
	g.state.Jumps = 4
	w.SetTimeScale(0.5)
	s := take(t, w)
	drawn := w.Rand().Uint64()

	bag := entity.Get[Bag](parent)
	bag.Items[0], bag.Count["coin"], g.state.Jumps = "sword", 9, 0
	countMoved()
	parent.Destroy()
	w.SetTimeScale(2)
	w.Pause()
	w.SetSystemEnabled(g, false)
	w.Step(3)
	restore(t, w, s)

	assert.Equal(t, Bag{Items: []string{"rope"}, Count: map[string]int{"coin": 1}}, *entity.Get[Bag](parent))
	assert.True(t, parent.HasTag("chest"))
	assert.Equal(t, child, w.Find("lid"))
	assert.Equal(t, parent, child.Parent())
	assert.Equal(t, &Likes{3}, entity.Pair[Likes](child, parent))
	assert.Equal(t, 7, *secrets.Get(child))
	assert.Equal(t, 1, countMoved())
	assert.Equal(t, 4, g.state.Jumps)
	assert.InDelta(t, 0.5, w.TimeScale(), 0)
	assert.False(t, w.Paused())
	assert.True(t, w.SystemEnabled(g))
	assert.Equal(t, drawn, w.Rand().Uint64())
}

func TestTheGamesOwnPostsGoBackToo(t *testing.T) {
	w := worldtest.New(t)
	topic := eventbus.NewTopic[[]int]("test.list")
	var heard []int
	topic.On(w.Events(), func(list []int) { heard, list[0] = append(heard, list[0]), -1 })
	topic.Post(w.Events(), []int{1})
	s := take(t, w)
	for range 2 {
		w.Step(1)
		topic.Post(w.Events(), []int{2})
		assert.Contains(t, lines(rewind.Diff(s, take(t, w))), "posted events[0] [0]: 1 != 2")
		restore(t, w, s)
	}
	w.Step(2)
	assert.Equal(t, []int{1, 1, 1}, heard)
}

func TestWhatIsTransientStaysWithSurvivors(t *testing.T) {
	type Sprite struct {
		Frame  int
		Handle int `orrery:"transient"`
	}
	w := worldtest.New(t)
	require.NoError(t, entity.Register(w.Store(), "Sprite", Sprite{Handle: -1}))
	require.NoError(t, entity.Register(w.Store(), "Camera", Camera{}, entity.Transient()))
	mirror := entity.NewPrivate[int](w.Store()).Transient()
	survivor, victim := w.Spawn(Sprite{1, 10}, Camera{1}), w.Spawn(Sprite{2, 20}, Camera{2})
	*mirror.Ensure(victim) = 5
	s, before := take(t, w), sum(t, w)

	entity.Get[Sprite](survivor).Handle, entity.Get[Camera](survivor).Zoom, *mirror.Ensure(survivor) = 11, 3, 6
	assert.Equal(t, before, sum(t, w))
	entity.Get[Sprite](survivor).Frame = 9
	victim.Destroy()
	restore(t, w, s)

	assert.Equal(t, Sprite{1, 11}, *entity.Get[Sprite](survivor))
	assert.Equal(t, &Camera{3}, entity.Get[Camera](survivor))
	assert.Equal(t, 6, *mirror.Get(survivor))
	assert.Equal(t, Sprite{2, -1}, *entity.Get[Sprite](victim))
	assert.False(t, entity.Has[Camera](victim))
	assert.Nil(t, mirror.Get(victim))
}

func TestSimulateGoesOnFromTheSnapshotsInputAndUpdateFromTheRealOne(t *testing.T) {
	w, g := newGame(t)
	w.Press(renderer.KeyD)
	w.Step(1)
	s := take(t, w)
	w.Release(renderer.KeyD)
	w.Press(renderer.KeySpace)
	w.Step(1)

	restore(t, w, s)
	require.NoError(t, w.Simulate(dt))
	assert.InDelta(t, 2, g.place().X, 0)
	assert.False(t, w.Input().Held(renderer.KeySpace))

	w.Step(1)
	assert.InDelta(t, 2, g.place().X, 0)
	assert.True(t, w.Input().Held(renderer.KeySpace))
	assert.False(t, w.Input().JustReleased(renderer.KeyD))
	assert.Zero(t, g.state.Jumps)
}

func TestAPressThatNoStepHasSeenIsInTheSnapshot(t *testing.T) {
	w, g := newGame(t)
	require.NoError(t, w.Simulate(dt/4, down(renderer.KeySpace)))
	s := take(t, w)
	require.NoError(t, w.Simulate(dt))
	restore(t, w, s)
	require.Zero(t, g.state.Jumps)
	require.NoError(t, w.Simulate(dt))
	assert.Equal(t, 1, g.state.Jumps)
}

func TestHowDeepACopyGoes(t *testing.T) {
	type Registered struct {
		Own      *Health
		Geometry []float64 `orrery:"shared"`
	}
	type Unregistered struct {
		Shared *Health
		list   []int
	}
	w := worldtest.New(t)
	require.NoError(t, entity.Register(w.Store(), "Registered", Registered{}))
	own, shared, geometry := &Health{1}, &Health{1}, []float64{1}
	e := w.Spawn(Registered{}, Unregistered{})
	r, u := entity.Get[Registered](e), entity.Get[Unregistered](e)
	*r, *u = Registered{own, geometry}, Unregistered{shared, []int{1}}
	s := take(t, w)

	own.Points, shared.Points, u.list[0] = 2, 2, 2
	*r = Registered{}
	restore(t, w, s)

	assert.Same(t, own, r.Own)
	assert.Equal(t, 1, own.Points)
	assert.Same(t, &geometry[0], &r.Geometry[0])
	assert.Equal(t, Unregistered{&Health{2}, []int{1}}, *u)
}

func TestHandlesFollowTheirIDsAndPointersStayGood(t *testing.T) {
	w := worldtest.New(t)
	survivor, victim := w.Spawn(Health{1}), w.Spawn(Health{2})
	health := entity.Get[Health](survivor)
	s := take(t, w)
	health.Points = 5
	victim.Destroy()
	stranger := w.Spawn(Position{})

	restore(t, w, s)
	assert.Same(t, health, entity.Get[Health](survivor))
	assert.Equal(t, 1, health.Points)
	assert.Equal(t, &Health{2}, entity.Get[Health](victim))
	assert.False(t, stranger.Alive())

	victim.Destroy()
	assert.Equal(t, stranger, w.Spawn(Position{}), "the ID is given out again")
}

// watchHealth logs who joins and leaves, and then calls also.
func watchHealth(t *testing.T, w *worldtest.World, also func()) *[]string {
	t.Helper()
	log := new([]string)
	require.NoError(t, w.AddSystem(system.Func("watch", func(s *system.Setup) error {
		note := func(verb string) func(entity.Entity) {
			return func(e entity.Entity) {
				if w.Rewinding() {
					assert.Equal(t, entity.Loaded, s.Cause())
					assert.True(t, w.Loading())
					*log = append(*log, fmt.Sprint(verb, entity.Get[Health](e).Points))
					also()
				}
			}
		}
		s.Watch(entity.Query{Required: entity.Types(Health{})}, note("+"), note("-"))
		return nil
	})))
	return log
}

func TestHooksRunOnlyWhereMembershipDiffers(t *testing.T) {
	w := worldtest.New(t)
	log := watchHealth(t, w, func() {})
	world.Rewound.On(w.Events(), func(frame uint64) { *log = append(*log, fmt.Sprint("frame ", frame)) })
	same, victim, stripped := w.Spawn(Health{1}), w.Spawn(Health{2}), w.Spawn(Health{3})
	w.Step(2)
	s := take(t, w)
	entity.Get[Health](same).Points = 9
	w.Spawn(Health{4})
	victim.Destroy()
	entity.Remove[Health](stripped)

	restore(t, w, s)
	require.Len(t, *log, 4)
	assert.Equal(t, "-4", (*log)[0])
	assert.ElementsMatch(t, []string{"+2", "+3"}, (*log)[1:3])
	assert.Equal(t, "frame 2", (*log)[3])
}

func TestTheSameIDFromAnotherFutureIsAnotherEntity(t *testing.T) {
	w := worldtest.New(t)
	log := watchHealth(t, w, func() {})
	fork := take(t, w)
	first := w.Spawn(Health{1})
	future := take(t, w)
	restore(t, w, fork)
	require.Equal(t, first.ID(), w.Spawn(Health{2}).ID())

	*log = nil
	restore(t, w, future)
	assert.Equal(t, []string{"-2", "+1"}, *log)
}

func TestHooksCannotMoveTheRandomSourceOrKeptState(t *testing.T) {
	w, g := newGame(t)
	topic := eventbus.NewTopic[int]("test.noise")
	log := watchHealth(t, w, func() {
		g.state.Jumps += 1 + w.Rand().IntN(5)
		topic.Post(w.Events(), 1)
	})
	w.Step(5)
	s := take(t, w)
	w.Step(20)
	restore(t, w, s)
	require.NotEmpty(t, *log)
	assert.Empty(t, rewind.Diff(s, take(t, w)))
}

func TestKeptStateAndItsOptions(t *testing.T) {
	w := worldtest.New(t)
	var both, savesOnly, snapshotsOnly, later int
	var scores map[string]int
	require.NoError(t, errors.Join(
		save.Keep(w.World, "both", &both),
		save.Keep(w.World, "saves", &savesOnly, save.NotRewound()),
		save.Keep(w.World, "snapshots", &snapshotsOnly, save.NotSaved()),
		save.KeepFunc(w.World, "scores", func() (map[string]int, bool) { return scores, scores != nil }, func(m map[string]int) { scores = m })))
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	none := take(t, w)
	scores = map[string]int{"ann": 1}
	some := take(t, w)
	assert.Equal(t, []string{"scores: absent != present"}, lines(rewind.Diff(none, some)))

	require.NoError(t, save.Keep(w.World, "later", &later))
	both, savesOnly, snapshotsOnly, later, scores["ann"] = 1, 1, 1, 1, 2
	restore(t, w, none)
	assert.Equal(t, []int{0, 1, 0, 1}, []int{both, savesOnly, snapshotsOnly, later})
	assert.Nil(t, scores)
	restore(t, w, some)
	assert.Equal(t, map[string]int{"ann": 1}, scores)

	both, snapshotsOnly = 1, 1
	require.NoError(t, save.Read(w.World, &file))
	assert.Equal(t, []int{0, 0, 1}, []int{both, savesOnly, snapshotsOnly})
}

func TestASystemAsksForATakeAndARestore(t *testing.T) {
	w, g := newGame(t)
	var undo *rewind.Snapshot
	eachFrame(t, w, func(w *world.World) {
		var err error
		switch in := w.Input(); {
		case in.JustPressed(renderer.KeyT):
			undo, err = rewind.Take(w, undo)
			g.place().Y = 5 // the rest of the frame is in it
		case in.JustPressed(renderer.KeyU):
			err = rewind.Restore(w, undo)
			g.place().Y = 6
		}
		assert.NoError(t, err)
		_, err = rewind.Checksum(w)
		assert.ErrorContains(t, err, "rewind.Between")
	})
	err := w.CatchErrors(func() {
		undo = new(rewind.Snapshot)
		w.Tap(renderer.KeyU)
	})
	require.ErrorIs(t, err, rewind.ErrIncompatible, "the world reports its error")

	w.Tap(renderer.KeyT)
	w.Step(5)
	w.Tap(renderer.KeyU)
	assert.Equal(t, uint64(2), w.Frame())
	assert.InDelta(t, 5, g.place().Y, 0)
}

func TestASnapshotThatDoesNotFitChangesNothing(t *testing.T) {
	for cause, spoil := range map[string]func(*testing.T, *worldtest.World, *rewind.Snapshot) *rewind.Snapshot{
		"it is nil":              func(*testing.T, *worldtest.World, *rewind.Snapshot) *rewind.Snapshot { return nil },
		"nothing has been taken": func(*testing.T, *worldtest.World, *rewind.Snapshot) *rewind.Snapshot { return new(rewind.Snapshot) },
		"another world": func(t *testing.T, _ *worldtest.World, s *rewind.Snapshot) *rewind.Snapshot {
			_, err := rewind.Take(worldtest.New(t).World, s)
			require.NoError(t, err)
			return s
		},
		"a save has been loaded": func(t *testing.T, w *worldtest.World, s *rewind.Snapshot) *rewind.Snapshot {
			var file bytes.Buffer
			w.Clear()
			require.NoError(t, errors.Join(save.Write(w.World, &file), save.Read(w.World, &file)))
			return s
		},
		"registered otherwise": func(t *testing.T, w *worldtest.World, s *rewind.Snapshot) *rewind.Snapshot {
			require.NoError(t, entity.Register(w.Store(), "Health", Health{}, entity.Transient()))
			return s
		},
		`"game" was a`: func(t *testing.T, w *worldtest.World, s *rewind.Snapshot) *rewind.Snapshot {
			w.RemoveSystem(w.System(w.SystemNames()[0]))
			require.NoError(t, save.Keep(w.World, "game", new(string)))
			return s
		},
	} {
		t.Run(cause, func(t *testing.T) {
			w, _ := newGame(t)
			w.Step(3)
			s := take(t, w)
			w.Step(3)
			s = spoil(t, w, s)
			before, rewinds := take(t, w), worldtest.Collect(w, world.Rewound)

			err := rewind.Restore(w.World, s)
			require.ErrorIs(t, err, rewind.ErrIncompatible)
			require.ErrorContains(t, err, cause)
			assert.Empty(t, rewind.Diff(before, take(t, w)))
			assert.Empty(t, *rewinds)
		})
	}
}

func TestATakeThatFailsLeavesTheOldSnapshot(t *testing.T) {
	w, _ := newGame(t)
	h := historyOf(t, w, plenty)
	broken := false
	require.NoError(t, save.KeepFunc(w.World, "fragile", func() (int, bool) {
		if broken {
			panic("oops")
		}
		return 1, true
	}, func(int) {}))
	s, want := take(t, w), sum(t, w)
	w.Step(2)

	broken = true
	_, err := rewind.Take(w.World, s)
	require.ErrorContains(t, err, `"fragile"`)
	require.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "the history starts anew")
	broken = false
	w.Step(1)
	assert.Equal(t, [2]uint64{3, 4}, span(h))
	restore(t, w, s)
	assert.Equal(t, want, sum(t, w))
}

func TestAClosedWorldRefuses(t *testing.T) {
	w := worldtest.New(t)
	s := take(t, w)
	require.NoError(t, w.Close())
	_, takeErr := rewind.Take(w.World, nil)
	_, sumErr := rewind.Checksum(w.World)
	_, historyErr := rewind.NewHistory(w.World, plenty)
	for _, err := range []error{takeErr, sumErr, historyErr, rewind.Restore(w.World, s), rewind.Ahead(w.World, w.Close)} {
		assert.ErrorIs(t, err, world.ErrClosed)
	}
}
