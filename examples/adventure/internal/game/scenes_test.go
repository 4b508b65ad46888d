package game

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// launch starts the whole game, with its files in dir.
func launch(t *testing.T, dir string) *worldtest.World {
	slots, err := save.OpenSlots(dir)
	require.NoError(t, err)
	w := newWorld(t)
	require.NoError(t, Start(w.World, slots))
	w.Step(1)
	return w
}

func heroAt(w *worldtest.World) mgl64.Vec3 { return transform.WorldPosition(w.Find("Hero")) }

func TestAGameAndItsSettingsGoOnInTheNextRun(t *testing.T) {
	dir := t.TempDir()
	w := launch(t, dir)
	assert.True(t, entity.Get[ui.Button](ui.Find(w.World, "Continue")).Disabled)
	uitest.Click(t, w, "New game")
	w.Press(renderer.KeyW)
	w.Step(30)
	require.True(t, w.Input().CursorCaptured())
	w.Tap(renderer.KeyEscape)
	saved := heroAt(w)
	w.Step(5)
	assert.Equal(t, saved, heroAt(w), "a pause stops the hero")
	uitest.Click(t, w, "Save")
	uitest.Click(t, w, "Settings")
	uitest.Slide(t, w, "Music", 0)
	uitest.Click(t, w, "Invert look")
	uitest.Click(t, w, "Shadows")
	uitest.Click(t, w, "Back")
	uitest.Click(t, w, "Resume")
	assert.Equal(t, Play, w.Scene())

	w = launch(t, dir)
	uitest.Click(t, w, "Continue")

	assert.Equal(t, []string{Play}, w.SceneStack())
	assert.Equal(t, saved, heroAt(w))
	w.Step(1)
	assert.Zero(t, mixerOf(t, w).Volume(audio.Music))
	assert.True(t, entity.Get[render.Orbit](w.Find("Camera")).InvertLook, "the settings overrule the save")
	assert.True(t, w.Mock.Environment().NoSunShadows)
}

func TestHoldingRTakesBackAFall(t *testing.T) {
	w := launch(t, t.TempDir())
	uitest.Click(t, w, "New game")
	w.Step(10)
	hero := w.Find("Hero")
	transform.Teleport(hero, mgl64.Vec3{-20, 0, 2})
	w.Step(30)
	require.Equal(t, 1, entity.Get[Hero](hero).Falls)

	w.Press(renderer.KeyR)
	w.Step(18)
	shown := len(w.Mock.Effects()) == 1
	w.Release(renderer.KeyR)
	w.Step(30)

	assert.Zero(t, entity.Get[Hero](hero).Falls)
	assert.True(t, shown)
	assert.Empty(t, w.Mock.Effects())
}

func TestAMissingOrDamagedFileIsToldAndPlayGoesOn(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "settings.json"), []byte(`{"Volume": -3, "Look": 0}`), 0o600))
	w := launch(t, dir)
	uitest.Click(t, w, "New game")

	w.Tap(renderer.KeyF9)
	assert.Equal(t, "Nothing is saved.", notice(w))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "quick.save"), []byte("junk"), 0o600))
	w.Step(1)
	assert.ErrorIs(t, w.CatchErrors(func() { w.Tap(renderer.KeyF9) }), save.ErrCorrupt)
	assert.Contains(t, notice(w), "did not work")

	w.Tap(renderer.KeyF5)
	assert.Equal(t, "Saved.", notice(w))
}

func TestARewindCrossesThePauseButNeitherBeginsNorEndsThere(t *testing.T) {
	w := launch(t, t.TempDir())
	rewind := func(frames int) {
		w.Press(renderer.KeyR)
		w.Step(frames)
		w.Release(renderer.KeyR)
		w.Step(5)
	}
	uitest.Click(t, w, "New game")
	w.Step(5)
	w.Tap(renderer.KeyEscape)
	uitest.Click(t, w, "Settings")
	w.Step(45)
	uitest.Slide(t, w, "Music", 0.1)

	rewind(2)
	assert.InDelta(t, 0.1, entity.Get[ui.Slider](ui.Find(w.World, "Music")).Value, 1e-9)

	uitest.Click(t, w, "Back")
	uitest.Click(t, w, "Resume")
	w.Step(2)
	resumed := w.Frame()
	rewind(4)
	assert.Less(t, w.Frame(), resumed-10)
	assert.Equal(t, []string{Play}, w.SceneStack())
	assert.True(t, w.Input().CursorCaptured())
	assert.InDelta(t, 0.1, mixerOf(t, w).Volume(audio.Music), 1e-9)
}

func TestWhatASaveSaysIsNotDimmedByThePause(t *testing.T) {
	w := launch(t, t.TempDir())
	uitest.Click(t, w, "New game")
	w.Tap(renderer.KeyEscape)

	uitest.Click(t, w, "Save")
	w.Step(1)

	require.Equal(t, "Saved.", notice(w))
	for _, rect := range w.Mock.Rects() {
		assert.Less(t, rect.Spec.Layer, entity.Get[render.Text](w.Find("Notice")).Layer)
	}
}

func TestWithNoFolderTheKeysForSavesSaySo(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, Start(w.World, nil))
	uitest.Click(t, w, "New game")

	w.Tap(renderer.KeyF5)

	assert.Contains(t, notice(w), "no folder")
}

func TestEscapePausesInTheFrameInWhichARewindEnds(t *testing.T) {
	w := launch(t, t.TempDir())
	uitest.Click(t, w, "New game")
	w.Step(10)
	w.Press(renderer.KeyR)
	w.Step(2)

	w.Release(renderer.KeyR)
	w.Tap(renderer.KeyEscape)
	w.Step(3)

	assert.Equal(t, []string{Play, Pause}, w.SceneStack())
}
