package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/world"
)

func TestAPortalTurnsIntoItsEnemyWhenItsTimeIsUp(t *testing.T) {
	w := arenatest.New(t, &rules.Portals{})
	enemies := w.Track(game.With(game.Enemy{}))
	at := mgl64.Vec3{3, 0, 4}
	portal := game.SpawnPortal(w.World, game.Portal{Kind: game.Gunner, Toughness: 2, Haste: 3, Timer: world.Timer{Duration: 1}}, at)

	w.Step(59)
	assert.Zero(t, enemies.Len())

	w.Step(1)
	require.Equal(t, 1, enemies.Len())
	assert.False(t, portal.Alive())
	assert.Equal(t, at, game.Position(enemies.First()))
	assert.Equal(t, game.Health{Current: 60, Max: 60}, game.Single[game.Health](enemies))
	assert.Equal(t, 9.0, game.Single[game.Enemy](enemies).Speed)
}
