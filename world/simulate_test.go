package world_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

func TestUpdateReturnsToTheRealDevicesAfterSimulate(t *testing.T) {
	w := world.New()
	require.NoError(t, w.Simulate(0.1, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyA}))
	assert.True(t, w.Input().JustPressed(renderer.KeyA))
	require.NoError(t, w.Simulate(0.1))
	assert.True(t, w.Input().Held(renderer.KeyA))

	require.NoError(t, w.Update(0.1))

	assert.False(t, w.Input().Held(renderer.KeyA))
	assert.False(t, w.Input().JustReleased(renderer.KeyA))
	assert.EqualValues(t, 3, w.Frame())
}
