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

func TestBlowsDeathsAndPickupsSpark(t *testing.T) {
	w := arenatest.New(t, &view.Sparks{})
	view.SpawnSparks(w.World)
	source := w.Spawn(transform.Transform{}, game.Tint{Color: game.Pink})
	spawned := worldtest.Collect(w, world.EntityCreated)

	game.Damaged.Emit(w.Events(), game.Blow{Target: source.ID()})
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), 4)

	game.Died.Emit(w.Events(), game.Death{Victim: source.ID(), Player: true})
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), 154)

	w.Step(60)
	assert.Empty(t, w.Mock.Quads())

	game.Collected.Emit(w.Events(), game.Collection{By: source.ID()})
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), 6)
	assert.Empty(t, *spawned)
}

func TestADashLeavesATrail(t *testing.T) {
	w := arenatest.New(t, &view.Sparks{})
	view.SpawnSparks(w.World)
	w.Spawn(transform.Transform{}, game.Tint{}, game.Dash{})

	w.Step(4)

	assert.Len(t, w.Mock.Quads(), 12)
}
