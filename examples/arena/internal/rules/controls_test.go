package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestWASDAndTheArrowsSteerThePlayer(t *testing.T) {
	for key, want := range map[renderer.Key]mgl64.Vec3{
		renderer.KeyW: {0, 0, -1}, renderer.KeyArrowUp: {0, 0, -1},
		renderer.KeyS: {0, 0, 1}, renderer.KeyArrowDown: {0, 0, 1},
		renderer.KeyA: {-1, 0, 0}, renderer.KeyArrowLeft: {-1, 0, 0},
		renderer.KeyD: {1, 0, 0}, renderer.KeyArrowRight: {1, 0, 0},
	} {
		w := arenatest.New(t, &rules.Controls{})
		player := game.SpawnPlayer(w.World)

		w.Press(key)
		w.Step(60)

		want = want.Mul(entity.Get[game.Player](player).Speed)
		assert.InDelta(t, 0, entity.Get[game.Body](player).Velocity.Sub(want).Len(), 0.01, key)
	}
}

func TestADashIsBriefAndMustRecharge(t *testing.T) {
	w := arenatest.New(t, &rules.Controls{})
	player := game.SpawnPlayer(w.World)

	w.Tap(renderer.KeySpace, renderer.KeyD)
	assert.True(t, entity.Has[game.Dash](player))
	assert.InDelta(t, 26, entity.Get[game.Body](player).Velocity.X(), 1e-9)

	w.Step(30)
	w.Tap(renderer.KeySpace)
	assert.False(t, entity.Has[game.Dash](player))

	w.Step(60)
	w.Tap(renderer.KeySpace)
	assert.True(t, entity.Has[game.Dash](player))
}
