package autopilot_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/autopilot"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestThePilotPressesEnterNowAndThenWhileThereIsNoPlayer(t *testing.T) {
	w := arenatest.New(t)
	pilot := autopilot.New(w.World)

	var pressed []renderer.Key
	for range 120 {
		w.Step(1)
		pressed = append(pressed, pilot.Keys()...)
	}

	assert.Equal(t, []renderer.Key{renderer.KeyEnter, renderer.KeyEnter}, pressed)
}

func TestThePilotFetchesPickupsButFleesEnemiesFirst(t *testing.T) {
	w := arenatest.New(t)
	pilot := autopilot.New(w.World)
	game.SpawnPlayer(w.World)

	game.SpawnPickup(w.World, game.Gem, mgl64.Vec3{0, 0, -5})
	assert.Equal(t, []renderer.Key{renderer.KeyW}, pilot.Keys())

	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{0, 0, -1.5})
	assert.Equal(t, []renderer.Key{renderer.KeyS, renderer.KeySpace}, pilot.Keys())
}
