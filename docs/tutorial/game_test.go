package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

func TestSpaceRestartsAfterTheTimeIsUp(t *testing.T) {
	w := config.New(t)
	require.NoError(t, setUp(w.World))
	entities := w.EntityCount()

	w.Step(31 * 60)
	assert.Equal(t, "over", w.Scene())

	w.Tap(renderer.KeySpace)
	assert.Equal(t, "play", w.Scene())
	assert.Equal(t, entities, w.EntityCount())
	assert.NotNil(t, w.Mock.Environment())
}
