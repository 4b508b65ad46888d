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
