package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestTheLevelsFileFitsTheRules(t *testing.T) {
	w := arenatest.New(t)

	require.NoError(t, game.SpawnLevel(w.World))
	w.Step(1)

	assert.InDelta(t, game.ArenaRadius, entity.Get[render.Mesh](w.Find("Deck")).Diameter/2, 0.5)
	assert.Equal(t, game.Night, w.Mock.ClearColor())
	assert.Len(t, w.Mock.Lights(), 1)
	assert.Positive(t, w.Mock.Environment().Bloom)
	assert.Len(t, w.Mock.Meshes(), 2+36+4*5, "the deck and rim, plates and pillars")
	assert.InDelta(t, 480, len(w.Mock.Quads()), 2, "the stars")
	obstacles := w.Track(game.With(game.Obstacle{}))
	assert.Equal(t, 4, obstacles.Len())
	for e := range obstacles.All() {
		assert.Equal(t, game.Position(e).Add(game.Up.Mul(0.5)), transform.WorldPosition(w.Find(e.Name()+"/Shaft")), "no obstacle is invisible")
	}
}
