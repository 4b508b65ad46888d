package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var config = worldtest.Config{Plugins: []world.Plugin{render.Plugin(), input.Plugin()}}

func TestWalkingIntoACoinScores(t *testing.T) {
	w := config.New(t)
	require.NoError(t, setUp(w.World))
	coin := w.Spawn(entity.Tag("coin"), transform.At(0, 0, -1.5))

	w.Press(renderer.KeyW)
	w.Step(6)

	assert.False(t, coin.Alive())
	assert.Equal(t, "Score 10\nTime 29.9", w.Mock.Texts()[0].Spec.Text)
}

func TestADroneEndsTheRound(t *testing.T) {
	w := config.New(t)
	require.NoError(t, w.AddSystem(&Round{Player: spawnPlayer(w.World), Seconds: 30}))
	ended := worldtest.Collect(w, Ended)

	Collected.Emit(w.Events(), 20)
	w.Spawn(Drone{}, transform.At(0.5, 0, 0))
	w.Step(1)

	assert.Equal(t, []int{20}, *ended)
}
