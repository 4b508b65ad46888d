package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheNextWaveWaitsForTheLastToThinOutAndIsHarder(t *testing.T) {
	w := arenatest.New(t, &rules.Waves{})
	started := worldtest.Collect(w, game.WaveStarted)
	portals := w.Track(game.With(game.Portal{}))
	game.SpawnPlayer(w.World)
	w.Spawn(game.Waves{})

	w.Step(600)
	assert.Equal(t, []int{1}, *started)
	assert.Equal(t, 14, portals.Len())

	portals.DestroyAll()
	w.Step(600)
	assert.Equal(t, []int{1, 2}, *started)
	assert.Equal(t, 24, portals.Len())

	kinds := map[game.EnemyKind]bool{}
	for _, portal := range entity.Each[game.Portal](portals) {
		kinds[portal.Kind] = true
		assert.Greater(t, portal.Toughness, 1.0)
		assert.Greater(t, portal.Haste, 1.0)
	}
	assert.Len(t, kinds, 4)
}

func TestNoPortalOpensBesideThePlayer(t *testing.T) {
	w := arenatest.New(t, &rules.Waves{})
	portals := w.Track(game.With(game.Portal{}))
	player := w.Spawn(game.Player{}, transform.At(12, 0, 0))
	w.Spawn(game.Waves{Waiting: 100, Timer: world.Timer{Repeat: true}})

	w.Step(100)

	assert.Equal(t, 100, portals.Len())
	assert.False(t, game.Nearest(portals, game.Position(player), 6).Alive())
}

func TestNoWaveComesWithoutAPlayer(t *testing.T) {
	w := arenatest.New(t, &rules.Waves{})
	w.Spawn(game.Waves{})

	w.Step(60)

	assert.Zero(t, game.ResultOf(w.World).Wave)
}
