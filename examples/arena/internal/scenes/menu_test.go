package scenes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
)

func TestButtonsLeadFromSceneToSceneWithAClick(t *testing.T) {
	w := atTitle(t)
	mixer := arenatest.Mixer(t, w)
	for clicks, step := range []struct {
		label string
		stack []string
	}{
		{"Settings", []string{scenes.Title, scenes.Settings}},
		{"Back", []string{scenes.Title}},
		{"Play", []string{scenes.Play}},
		{"Resume", []string{scenes.Play}},
		{"Settings", []string{scenes.Play, scenes.Pause, scenes.Settings}},
		{"Back", []string{scenes.Play, scenes.Pause}},
		{"Restart", []string{scenes.Play}},
		{"Title screen", []string{scenes.Title}},
	} {
		if w.Scene() == scenes.Play {
			tap(w, renderer.KeyEscape)
		}
		uitest.Click(t, w, step.label)
		w.Step(1)
		require.Equal(t, step.stack, w.SceneStack(), step.label)
		require.Equal(t, clicks+1, mixer.Played("click.wav"))
	}
	assert.Equal(t, 2, game.ResultOf(w.World).Record.Games)

	uitest.Click(t, w, "Quit")
	assert.True(t, w.Quitting())
}

func TestALostGameOffersAnotherOrTheTitleScreen(t *testing.T) {
	for label, scene := range map[string]string{"Play again": scenes.Play, "Title screen": scenes.Title} {
		w := playing(t)
		game.Died.Emit(w.Events(), game.Death{Player: true})
		w.Step(80)

		uitest.Click(t, w, label)

		assert.Equal(t, []string{scene}, w.SceneStack())
	}
}

func TestAGamepadAlonePlaysPausesAndSetsTheVolume(t *testing.T) {
	w := atTitle(t)
	pad, mixer := w.Mock.PlugPad("pad"), arenatest.Mixer(t, w)
	press := func(controls ...renderer.Key) {
		for _, control := range controls {
			pad.Press(control)
			w.Step(2)
			pad.Release(control)
			w.Step(1)
		}
	}

	press(renderer.PadSouth)
	require.Equal(t, scenes.Play, w.Scene())
	assert.Zero(t, mixer.Played("dash.wav"), "the press that starts a game is no dash")
	press(renderer.PadRight, renderer.PadSouth)
	assert.Equal(t, 1, mixer.Played("dash.wav"))
	assert.Positive(t, arenatest.All[game.Body](w)[0].Velocity.X())

	press(renderer.PadStart, renderer.PadDown, renderer.PadDown, renderer.PadSouth, renderer.PadLeft, renderer.PadEast, renderer.PadStart)
	assert.InDelta(t, 0.95, mixer.Volume(audio.Master), 1e-9)
	assert.Equal(t, []string{scenes.Play}, w.SceneStack())
}

func TestTheMusicLoopsThroughAPauseAtTheVolumeThatWasSet(t *testing.T) {
	w := atTitle(t)
	mixer := arenatest.Mixer(t, w)
	music := func() audio.Voice {
		w.Step(70)
		voices := mixer.Voices()
		require.Len(t, voices, 1)
		require.Equal(t, "music.wav", voices[0].Sound)
		return voices[0]
	}
	w.Step(8 * 60) // longer than the file
	full := music().Left

	uitest.Click(t, w, "Settings")
	uitest.Slide(t, w, "Music", 0.5)
	uitest.Slide(t, w, "Volume", 0.8)
	uitest.Slide(t, w, "Effects", 0.1)
	for _, key := range []renderer.Key{renderer.KeyEscape, renderer.KeyArrowLeft, renderer.KeyEnter, renderer.KeyEscape} {
		tap(w, key)
	}
	uitest.Click(t, w, "Settings")

	require.Equal(t, []string{scenes.Play, scenes.Pause, scenes.Settings}, w.SceneStack())
	assert.InDelta(t, 0.4*full, music().Left, 1e-6)
	assert.InDelta(t, 0.1, mixer.Volume(audio.Effects), 1e-9)
	assert.Subset(t, arenatest.Texts(w), []string{"80%", "50%", "10%"})
}

func TestAFightIsHeard(t *testing.T) {
	w := playing(t)

	w.Step(400)

	for _, sound := range []string{"wave.wav", "shot.wav", "blast.wav"} {
		assert.Positive(t, arenatest.Mixer(t, w).Played(sound), sound)
	}
}

func TestWhatSpinsStandsStillInAPauseAndThenGoesOn(t *testing.T) {
	for _, leave := range []renderer.Key{renderer.KeyEscape, renderer.KeyR, renderer.KeyQ} {
		w := playing(t)
		tap(w, renderer.KeyEscape)
		spinner := entity.Get[transform.Transform](w.Spawn(transform.Transform{}, tween.Spin(game.Up, 1), world.Persistent{}))
		w.Step(5)
		assert.Equal(t, mgl64.Vec3{0, 0, -1}, spinner.Forward())

		tap(w, leave)
		w.Step(30)

		assert.Less(t, spinner.Forward().X(), -0.4, leave)
	}
}
