package quicksave_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/quicksave"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// start opens the arena at its title screen, and taps the keys.
func start(t *testing.T, dir string, keys ...renderer.Key) *worldtest.World {
	w := arenatest.Config(quicksave.Plugin(dir)).New(t)
	require.NoError(t, scenes.Start(w.World))
	tap(w, keys...)
	return w
}

func tap(w *worldtest.World, keys ...renderer.Key) {
	for _, key := range keys {
		w.Tap(key)
		w.Step(1)
	}
}

func screen(w *worldtest.World) string { return strings.Join(arenatest.Texts(w), "\n") }

func TestAGameSavedInAPauseLoadsPausedFromTheTitleScreen(t *testing.T) {
	dir := t.TempDir()
	first := start(t, dir, renderer.KeyEnter, renderer.KeyEscape, renderer.KeyF5)
	assert.Contains(t, screen(first), "Saved")
	first.Step(180)
	assert.NotContains(t, screen(first), "Saved")

	second := start(t, dir, renderer.KeyF9)

	assert.Equal(t, []string{scenes.Play, scenes.Pause}, second.SceneStack())
	assert.Subset(t, arenatest.Texts(second), []string{"Loaded", "PAUSED"})
	assert.NotContains(t, screen(second), "Saved")
	tap(second, renderer.KeyEscape)
	assert.Equal(t, []string{scenes.Play}, second.SceneStack())
}

func TestOnlyAGameInProgressTakesThePlaceOfASave(t *testing.T) {
	w := start(t, t.TempDir(), renderer.KeyEnter, renderer.KeyF5, renderer.KeyEscape, renderer.KeyQ, renderer.KeyF5)
	assert.Contains(t, screen(w), "No game to save")

	tap(w, renderer.KeyF9)

	assert.Equal(t, []string{scenes.Play}, w.SceneStack())
}

func TestLoadingWithNoSaveSaysHowToMakeOne(t *testing.T) {
	w := start(t, t.TempDir(), renderer.KeyF9)

	assert.Contains(t, screen(w), "Nothing saved yet: F5 saves")
	assert.Equal(t, scenes.Title, w.Scene())
}

func TestADamagedSaveIsRefusedAndPlayGoesOn(t *testing.T) {
	dir := t.TempDir()
	w := start(t, dir, renderer.KeyEnter, renderer.KeyF5)
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, files, 1)
	require.NoError(t, os.Truncate(filepath.Join(dir, files[0].Name()), 1000))
	before := w.Frame()

	err = w.CatchErrors(func() { tap(w, renderer.KeyF9) })

	require.ErrorIs(t, err, save.ErrCorrupt)
	assert.Contains(t, screen(w), "Could not load: the file is damaged")
	assert.Equal(t, before+2, w.Frame())
}

func TestAFolderThatCannotBeMadeIsShownAndReported(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	w := start(t, file, renderer.KeyEnter)

	err := w.CatchErrors(func() { tap(w, renderer.KeyF5) })

	require.ErrorContains(t, err, file)
	assert.Contains(t, screen(w), "Could not save: ")
}
