package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
)

func TestABruteDropsFirepowerWhereItDied(t *testing.T) {
	w := arenatest.New(t, &rules.Loot{})
	pickups := w.Track(game.With(game.Pickup{}))

	game.Died.Emit(w.Events(), game.Death{At: mgl64.Vec3{3, 0, 4}, Enemy: game.Enemy{Kind: game.Brute}})

	assert.Equal(t, []game.Pickup{{Kind: game.Firepower}}, arenatest.All[game.Pickup](w))
	assert.Equal(t, mgl64.Vec3{3, 0, 4}, game.Position(pickups.First()))
}

func TestOtherEnemiesMostlyDropGems(t *testing.T) {
	w := arenatest.New(t, &rules.Loot{})

	for range 1000 {
		game.Died.Emit(w.Events(), game.Death{Enemy: game.Enemy{Kind: game.Drone}})
	}

	drops := map[game.PickupKind]int{}
	for _, pickup := range arenatest.All[game.Pickup](w) {
		drops[pickup.Kind]++
	}
	assert.InDeltaMapValues(t, map[game.PickupKind]int{game.Gem: 530, game.Repair: 40, game.Plating: 30}, drops, 28)
}

func TestThePlayerDropsNothing(t *testing.T) {
	w := arenatest.New(t, &rules.Loot{})

	for range 20 {
		game.Died.Emit(w.Events(), game.Death{Player: true})
	}

	assert.Zero(t, w.EntityCount())
}
