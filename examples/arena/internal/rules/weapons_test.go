package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestAWeaponFiresAFanAtTheNearestEnemyOnceEachReload(t *testing.T) {
	w := arenatest.New(t, &rules.Weapons{})
	w.Spawn(transform.Transform{}, game.Weapon{Reload: world.Timer{Duration: 1, Done: true}, Barrels: 3, Damage: 7, Speed: 5, Range: 10})
	w.Spawn(transform.At(0, 0, 6), game.Enemy{})
	w.Spawn(transform.At(4, 0, 0), game.Enemy{})

	w.Step(50)

	assert.Equal(t, []game.Shot{{Damage: 7}, {Damage: 7}, {Damage: 7}}, arenatest.All[game.Shot](w))
	var sum mgl64.Vec3
	for _, body := range arenatest.All[game.Body](w) {
		assert.InDelta(t, 5, body.Velocity.Len(), 1e-9)
		sum = sum.Add(body.Velocity)
	}
	assert.InDelta(t, 1, sum.Normalize().X(), 1e-9)

	w.Step(20)
	assert.Len(t, arenatest.All[game.Shot](w), 6)
}

func TestAWeaponHoldsFireWithNoFoeInRange(t *testing.T) {
	w := arenatest.New(t, &rules.Weapons{})
	game.SpawnPlayer(w.World)
	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{13, 0, 0})

	w.Step(60)

	assert.Empty(t, arenatest.All[game.Shot](w))
}

func TestAnEnemyFiresHostileShots(t *testing.T) {
	w := arenatest.New(t, &rules.Weapons{})
	w.Spawn(transform.Transform{}, game.Player{})
	w.Spawn(transform.At(4, 0, 0), game.Enemy{}, game.Weapon{Barrels: 1, Speed: 1, Range: 10})

	w.Step(1)

	assert.Equal(t, []game.Shot{{Hostile: true}}, arenatest.All[game.Shot](w))
}
