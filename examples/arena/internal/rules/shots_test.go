package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var east = mgl64.Vec3{1, 0, 0}

func TestAShotHitsOnlyTheOtherSideAndOnlyOnce(t *testing.T) {
	for _, hostile := range []bool{false, true} {
		w := arenatest.New(t, &rules.Shots{})
		hits := worldtest.Collect(w, game.Hit)
		player := game.SpawnPlayer(w.World)
		game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{})
		game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{})
		shot := game.SpawnShot(w.World, game.Shot{Damage: 7, Hostile: hostile}, mgl64.Vec3{}, east)

		w.Step(2)

		require.Len(t, *hits, 1)
		assert.Equal(t, hostile, (*hits)[0].Target == player.ID())
		assert.Equal(t, 7.0, (*hits)[0].Amount)
		assert.False(t, shot.Alive())
	}
}

func TestObstaclesAndTheRimStopShots(t *testing.T) {
	w := arenatest.New(t, &rules.Shots{})
	w.Spawn(transform.At(5, 0, 0), game.Obstacle{Radius: 1})
	shotAt := func(x float64) entity.Entity { return game.SpawnShot(w.World, game.Shot{}, east.Mul(x), east) }
	free, blocked, out := shotAt(2), shotAt(4.5), shotAt(game.ArenaRadius+0.1)

	w.Step(1)

	assert.True(t, free.Alive())
	assert.False(t, blocked.Alive())
	assert.False(t, out.Alive())
}
