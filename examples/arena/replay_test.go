package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rewinder"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// replayed returns the summary of a recording, played on the mock.
func replayed(t *testing.T, path string) string {
	config := arenatest.Config(rewinder.Plugin())
	config.Recording = path
	w := config.New(t)
	require.NoError(t, scenes.Start(w.World))

	w.Replay()

	return fmt.Sprintf("arena: %d frames, seed 5\nentities: %d\n%s\n", w.Frame(), w.EntityCount(), strings.Join(summary(w.World), "\n"))
}

func TestARecordedGameReplaysToTheSameState(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.replay")

	code, output := run(t, "-frames", "1200", "-seed", "5", "-record", path)

	require.Zero(t, code, output)
	assert.Regexp(t, `kills: [1-9]`, output)
	assert.Equal(t, output, replayed(t, path))
}

func TestAPlayByTheWallClockThatIsInterruptedReplaysToo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.replay")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	example := arena()
	example.Setup = func(w *world.World) error {
		keyboard := w.Renderer().(interface{ SendAfter(int, ...renderer.Event) })
		keyboard.SendAfter(2, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyEnter})
		keyboard.SendAfter(9, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyD})
		require.NoError(t, w.AddSystem(system.Func("interrupt", func(s *system.Setup) error {
			s.On(world.Render, func(float64) {
				if w.Frame() == 100 {
					interrupt()
				}
			})
			return nil
		})))
		return scenes.Start(w)
	}

	var output, messages strings.Builder
	code := runner.Run(ctx, example, []string{"-renderer", "mock", "-seed", "5", "-record", path}, &output, &messages)

	require.Zero(t, code, messages.String())
	assert.Contains(t, output.String(), "scene: play")
	assert.Equal(t, output.String(), replayed(t, path))
}

func TestARecordingThatCannotBeCreatedIsAnErrorThatNamesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "arena.replay")

	code, output := run(t, "-frames", "1", "-record", path)

	assert.Equal(t, 1, code)
	assert.Contains(t, output, path)
}
