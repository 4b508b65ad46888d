package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func visibleMeshes(w *worldtest.World) (n int) {
	for _, mesh := range w.Mock.Meshes() {
		if !mesh.Spec.Hidden {
			n++
		}
	}
	return n
}

func TestSparksAreLentFromThePoolAndComeBack(t *testing.T) {
	w := arenatest.New(t, &view.Sparks{})
	view.SpawnSparkPool(w.World, 20)
	source := w.Spawn(transform.Transform{}, game.Tint{Color: game.Pink})
	spawned := worldtest.Collect(w, world.EntityCreated)

	game.Damaged.Emit(w.Events(), game.Blow{Target: source.ID()})
	w.Step(1)
	assert.Equal(t, 4, visibleMeshes(w))

	game.Died.Emit(w.Events(), game.Death{Victim: source.ID(), Player: true})
	w.Step(1)
	assert.Equal(t, 20, visibleMeshes(w), "an effect gets what is left")

	w.Step(60)
	assert.Zero(t, visibleMeshes(w))

	game.Collected.Emit(w.Events(), game.Collection{By: source.ID()})
	w.Step(1)
	assert.Equal(t, 6, visibleMeshes(w))
	assert.Empty(t, *spawned)
}

func TestADashLeavesATrail(t *testing.T) {
	w := arenatest.New(t, &view.Sparks{})
	view.SpawnSparkPool(w.World, 20)
	w.Spawn(transform.Transform{}, game.Tint{}, game.Dash{})

	w.Step(4)

	assert.Equal(t, 12, visibleMeshes(w))
}
