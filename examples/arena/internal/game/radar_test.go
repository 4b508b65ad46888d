package game_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/world"
)

func TestTheRadarFindsWhicheverPlayerIsAlive(t *testing.T) {
	w := arenatest.New(t)
	radar, err := world.Service[*game.Radar](w.World)
	require.NoError(t, err)

	game.SpawnPlayer(w.World).Destroy()
	assert.False(t, radar.Player().Alive())

	second := game.SpawnPlayer(w.World)
	assert.Equal(t, second, radar.Player())
}

func TestNearestLooksNoFurtherThanItsReach(t *testing.T) {
	w := arenatest.New(t)
	enemies := w.Track(game.With(game.Enemy{}))
	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{5, 0, 0})
	near := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{0, 0, 3})
	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{-4, 0, 0})

	assert.Equal(t, near, game.Nearest(enemies, mgl64.Vec3{}, 10))
	assert.False(t, game.Nearest(enemies, mgl64.Vec3{}, 2).Alive())
}
