package view_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
)

func TestADamagedHullFlashesAndRecovers(t *testing.T) {
	w := arenatest.New(t, &view.Flashes{})
	drone := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{})
	w.Step(1)
	before := w.Mock.Meshes()

	game.Damaged.Emit(w.Events(), game.Blow{Target: drone.ID()})
	w.Step(1)
	assert.NotEqual(t, before, w.Mock.Meshes())

	w.Step(30)
	assert.Equal(t, before, w.Mock.Meshes())
	assert.False(t, entity.Has[view.Flash](drone))
}
