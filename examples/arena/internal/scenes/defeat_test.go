package scenes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/world"
)

func TestOnlyThePlayersDeathEndsTheGameAndNotAtOnce(t *testing.T) {
	w := arenatest.New(t, &scenes.Defeat{})
	require.NoError(t, w.AddScene(world.Scene{Name: scenes.GameOver}))

	game.Died.Emit(w.Events(), game.Death{})
	w.Step(120)
	game.Died.Emit(w.Events(), game.Death{Player: true})
	w.Step(60)
	assert.Empty(t, w.SceneStack())

	w.Step(60)
	assert.Equal(t, []string{scenes.GameOver}, w.SceneStack())
}
