package game_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestANearPickupFliesToThePlayerAndIsCollectedOnce(t *testing.T) {
	w := arenatest.New(t, system.Aspect[game.Pickup]())
	collected := worldtest.Collect(w, game.Collected)
	player := game.SpawnPlayer(w.World)
	near := game.SpawnPickup(w.World, game.Repair, mgl64.Vec3{3, 0, 0})
	far := game.SpawnPickup(w.World, game.Gem, mgl64.Vec3{6, 0, 0})

	w.Step(60)

	assert.Equal(t, []game.Collection{{By: player.ID(), Kind: game.Repair}}, *collected)
	assert.False(t, near.Alive())
	assert.Equal(t, mgl64.Vec3{6, 0, 0}, game.Position(far))
}

func TestPickupsLieStillWithoutAPlayer(t *testing.T) {
	w := arenatest.New(t, system.Aspect[game.Pickup]())
	gem := game.SpawnPickup(w.World, game.Gem, mgl64.Vec3{1, 0, 0})

	w.Step(60)

	assert.Equal(t, mgl64.Vec3{1, 0, 0}, game.Position(gem))
}
