package world_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestACleanupRunsWhenItsOwnerEnds(t *testing.T) {
	var ran []string
	note := func(what string) func() { return func() { ran = append(ran, what) } }
	w := worldtest.New(t)
	w.Cleanup(note("world"))
	require.NoError(t, w.AddScene(world.Scene{Name: "cave", Leave: func(*world.World) { note("leave")() }, Enter: func(w *world.World) error {
		w.Cleanup(note("older"))
		w.Cleanup(note("cancelled"))()
		w.Cleanup(func() { panic("stuck") })
		w.Cleanup(note("newer"))
		return nil
	}}))
	require.NoError(t, w.PushScene("cave"))
	assert.Empty(t, ran)

	assert.ErrorContains(t, w.CatchErrors(func() { require.NoError(t, w.PopScene()) }), "scene cave, frame 0: panic in a clean-up: stuck")
	assert.Equal(t, []string{"leave", "newer", "older"}, ran)

	require.NoError(t, w.Close())
	w.Cleanup(note("late"))()
	assert.Equal(t, []string{"world", "late"}, ran[3:])
	assert.PanicsWithValue(t, "world: Cleanup got a nil function; pass one", func() { w.Cleanup(nil) })
}

func TestOnlyASetUpFunctionOfASceneHasAnOwnerScene(t *testing.T) {
	owners := map[string]string{}
	w := worldtest.New(t)
	require.NoError(t, w.AddScene(world.Scene{Name: "cave", Enter: func(w *world.World) error {
		owners["enter"] = w.OwnerScene()
		return w.AddSystem(system.Func("bats", func(s *system.Setup) error {
			owners["initialize"] = w.OwnerScene()
			s.On(world.Update, func(float64) { owners["update"] = w.OwnerScene() })
			return nil
		}))
	}}))
	require.NoError(t, w.PushScene("cave"))
	owners["outside"] = w.OwnerScene()
	w.Step(1)

	assert.Equal(t, map[string]string{"enter": "cave", "initialize": "cave", "update": "", "outside": ""}, owners)
}

func TestEveryFrameListenerHearsTheRawFrame(t *testing.T) {
	var heard []any
	w := worldtest.New(t)
	tool := system.Func("tool", func(*system.Setup) error {
		w.WatchFrames(func(dt float64, _ []renderer.Event) { heard = append(heard, dt) })
		return nil
	})
	require.NoError(t, w.AddSystem(tool))
	off := w.WatchFrames(func(_ float64, input []renderer.Event) { heard = append(heard, len(input)) })
	w.SetTimeScale(0.5)
	w.Pause()
	w.Press(renderer.KeyA, renderer.KeyB)

	require.NoError(t, w.Update(0.25))
	w.RemoveSystem(tool)
	w.Step(1)
	off()
	off()
	w.Step(1)

	assert.Equal(t, []any{0.25, 2, 0}, heard)
}

func TestFrameListenersMayPanicAndEndEachOther(t *testing.T) {
	var heard []string
	var endSecond func()
	w := worldtest.New(t)
	w.WatchFrames(func(float64, []renderer.Event) {
		endSecond()
		w.WatchFrames(func(float64, []renderer.Event) { heard = append(heard, "newcomer") })
		panic("oops")
	})
	endSecond = w.WatchFrames(func(float64, []renderer.Event) { heard = append(heard, "second") })
	w.WatchFrames(func(float64, []renderer.Event) { heard = append(heard, "third") })

	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "oops")
	assert.Equal(t, []string{"third"}, heard)
}

func TestTimingIsOnWhileAnybodyWatches(t *testing.T) {
	w := worldtest.New(t)
	timed := func() bool {
		w.Step(1)
		return w.Stats().FPS > 0
	}
	overlay, inspector := w.WatchStats(), w.WatchStats()
	w.SetStatsEnabled(false)
	overlay()
	overlay()
	assert.True(t, timed())

	inspector()
	assert.False(t, timed())
}

func TestTheSeedIsKnownUntilANumberIsDrawn(t *testing.T) {
	w := world.New(world.WithSeed(7))
	seed, ok := w.Seed()
	assert.True(t, ok)
	assert.EqualValues(t, 7, seed)

	w.Rand().Uint64()
	_, ok = w.Seed()
	assert.False(t, ok)
}

func TestAServiceCanRefuseAParallelLoop(t *testing.T) {
	w := worldtest.New(t)
	w.Spawn()
	w.Store().CheckSerial("Mixer.Play")

	assert.ErrorContains(t, func() (err error) {
		defer func() { err, _ = recover().(error) }()
		w.Track(entity.Query{}).Parallel(func(entity.Chunk) { w.Store().CheckSerial("Mixer.Play") })
		return nil
	}(), "Mixer.Play inside Set.Parallel")
}
