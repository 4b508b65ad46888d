package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func start(t *testing.T) (*worldtest.World, *Steering) {
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World))
	steering, err := world.SystemOf[*Steering](w.World)
	require.NoError(t, err)
	w.Step(1)
	return w, steering
}

func screen(w *worldtest.World) (all string) {
	for _, text := range w.Mock.Texts() {
		all += text.Spec.Text
	}
	return all
}

func TestShoalsKeepTogetherUntilSpaceScattersThem(t *testing.T) {
	w, steering := start(t)
	speed := func() (mean float64) {
		for fish, at := range entity.Each2[Swimmer, transform.Transform](steering.Entities()) {
			require.Equal(t, fish.Position, at.Position)
			require.InDelta(t, 1, at.Forward().Dot(fish.Velocity.Normalize()), 1e-9)
			require.Less(t, fish.Position.Len(), 70.0)
			mean += fish.Velocity.Len() / (3 * shoalSize)
		}
		return mean
	}
	w.Step(60)
	calm := speed()

	w.Tap(renderer.KeySpace)
	w.Step(34)

	assert.Greater(t, speed(), 1.2*calm)
}

func TestACrashStopsTheFishAndARestartBringsThemBack(t *testing.T) {
	w, steering := start(t)
	fish := entity.Get[Swimmer](steering.Entities().First())
	before := *fish

	assert.ErrorIs(t, w.CatchErrors(func() { w.Tap(renderer.KeyX) }), wasm.ErrTrap)
	w.Step(10)
	assert.Equal(t, before, *fish)
	assert.Contains(t, screen(w), "index out of range")

	w.Tap(renderer.KeyR)
	assert.NotEqual(t, before, *fish)
	assert.Contains(t, screen(w), "steers 750 fish")
	assert.InDelta(t, 2.0/60, steering.sea.Time, 1e-9)
}

func TestAFishInTheSharksMouthIsCounted(t *testing.T) {
	w, steering := start(t)
	before := steering.caught

	entity.Get[Swimmer](steering.Entities().First()).Position = steering.sea.Shark.Position
	w.Step(1)

	assert.Equal(t, before+1, steering.caught)
}

func TestRunsRepeat(t *testing.T) {
	run := func() string {
		var out strings.Builder
		require.Zero(t, runner.Run(t.Context(), example, []string{"-renderer", "mock", "-frames", "110"}, &out, &out), out.String())
		return out.String()
	}
	first := run()

	assert.Contains(t, first, "fish: 750\n")
	assert.Equal(t, first, run())
}

func TestItHasNoHiddenState(t *testing.T) {
	w, steering := start(t)
	worldtest.CheckRewind(t, w.World)
	before := steering.caught

	entity.Get[Swimmer](steering.Entities().First()).Position = steering.sea.Shark.Position
	w.Step(1)
	assert.Equal(t, before+1, steering.caught)
	w.Tap(renderer.KeySpace)
	w.Step(10)
	assert.ErrorIs(t, w.CatchErrors(func() { w.Tap(renderer.KeyX) }), wasm.ErrTrap)
	w.Tap(renderer.KeyR)
	w.Step(5)
}
