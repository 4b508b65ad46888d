package quicksave_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/quicksave"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
)

func TestVolumesLastFromRunToRunAndNoLoadChangesThem(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "arena")
	first := start(t, dir, renderer.KeyEnter, renderer.KeyEscape, renderer.KeyF5)
	uitest.Click(t, first, "Settings")
	uitest.Slide(t, first, "Music", 0.25)
	uitest.Click(t, first, "Back")
	assert.FileExists(t, filepath.Join(dir, "settings.json"))
	uitest.Click(t, first, "Settings")
	uitest.Slide(t, first, "Volume", 0.5)
	require.NoError(t, first.Close())

	mixer := arenatest.Mixer(t, start(t, dir, renderer.KeyF9))

	assert.Equal(t, 0.25, mixer.Volume(audio.Music))
	assert.Equal(t, 0.5, mixer.Volume(audio.Master))
	assert.Equal(t, 1.0, mixer.Volume(audio.Effects))
}

func TestDamagedSettingsAreReportedAndTheGameStarts(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "settings.json"), []byte("{"), 0o600))
	w := arenatest.New(t)

	err := w.CatchErrors(func() { require.NoError(t, w.Use(quicksave.Plugin(dir))) })

	require.ErrorContains(t, err, "settings.json")
	assert.Equal(t, 1.0, arenatest.Mixer(t, w).Volume(audio.Master))
}
