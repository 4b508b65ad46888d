package input_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
)

func TestAMoverWalksAgainWithTheKeysAndBindingsOfTheTime(t *testing.T) {
	w, actions := newWorld(t)
	at := entity.Get[transform.Transform](w.Spawn(input.Mover{}, transform.Transform{}))
	w.Press(renderer.KeyW)
	w.Step(1)
	past, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	w.Step(1)
	want := *at
	w.Release(renderer.KeyW)
	actions.Bind(input.MoveForward, renderer.KeyI)
	w.Step(1)

	require.NoError(t, rewind.Restore(w.World, past))
	require.NoError(t, w.Simulate(w.FixedStep()))

	assert.Equal(t, want, *at)
}

func TestPlayersWithOtherBindingsAgreeOnChecksums(t *testing.T) {
	sum := func(fire renderer.Key) uint64 {
		w, _ := newWorld(t, input.Bindings{"fire": {fire}})
		sum, err := rewind.Checksum(w.World)
		require.NoError(t, err)
		return sum
	}

	assert.Equal(t, sum(renderer.KeyF), sum(renderer.KeyG))
}

func TestAHistoryHasTheBindingsOfEachFrame(t *testing.T) {
	w, actions := newWorld(t)
	history, err := rewind.NewHistory(w.World, 1<<20)
	require.NoError(t, err)
	keys := []renderer.Key{renderer.KeyF, renderer.KeyG, renderer.KeyG, renderer.KeyH}
	for _, key := range keys {
		actions.Bind("fire", key)
		w.Step(1)
	}

	for i, key := range keys {
		require.NoError(t, history.Seek(uint64(i+1)))
		assert.Equal(t, []renderer.Key{key}, actions.Bindings()["fire"])
	}
}

func TestBindingTheSameKeysAgainAllocatesNothing(t *testing.T) {
	_, actions := newWorld(t, input.Bindings{"fire": {renderer.KeyF}})

	assert.Zero(t, testing.AllocsPerRun(5, func() { actions.Bind("fire", renderer.KeyF) }))
}

func TestAGameMayKeepBindingsUnderTheNameOfTheirType(t *testing.T) {
	w, actions := newWorld(t)

	assert.NoError(t, save.Keep(w.World, "input.Bindings", new(actions.Bindings())))
}
