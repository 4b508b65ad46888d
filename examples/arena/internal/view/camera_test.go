package view_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestTheCameraLeansPartOfTheWayToThePlayer(t *testing.T) {
	w := arenatest.New(t, &view.Camera{})
	view.SpawnCamera(w.World)
	w.Spawn(game.Player{}, transform.At(10, 0, 0))

	w.Step(180)

	assert.InDelta(t, 3.8, w.Mock.Camera().Target.X(), 0.01)
}

func TestOnlyThePlayersPainShakesTheCamera(t *testing.T) {
	w := arenatest.New(t, &view.Camera{})
	view.SpawnCamera(w.World)
	player := game.SpawnPlayer(w.World)
	drone := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{})
	w.Step(1)
	still := w.Mock.Camera()

	game.Damaged.Emit(w.Events(), game.Blow{Target: drone.ID()})
	w.Step(1)
	assert.Equal(t, still, w.Mock.Camera())

	game.Damaged.Emit(w.Events(), game.Blow{Target: player.ID()})
	w.Step(1)
	assert.NotEqual(t, still, w.Mock.Camera())

	w.Step(60)
	assert.Equal(t, still, w.Mock.Camera())
}
