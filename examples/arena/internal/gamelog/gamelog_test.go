package gamelog_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/gamelog"
)

func TestTheLogHasEveryLineOnceTheWorldHasClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.log")
	w := arenatest.Config(gamelog.Plugin(path)).New(t)

	game.WaveStarted.Emit(w.Events(), 1)
	game.Died.Emit(w.Events(), game.Death{At: mgl64.Vec3{1, 0, 2}, Enemy: game.Enemy{Kind: game.Brute}})
	game.Collected.Emit(w.Events(), game.Collection{Kind: game.Firepower})
	game.Died.Emit(w.Events(), game.Death{Player: true})
	require.NoError(t, w.Close())

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "wave 1 began\nbrute died at 1.0, 2.0\ncollected firepower\nplayer died at 0.0, 0.0\n", string(text))
}
