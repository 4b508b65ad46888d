package audio_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// click is a step between two samples that no ramp makes. A cut in flat.wav makes one of 0.5.
const click = 0.02

func TestASoundPlaysOnceAndItsEntityGoes(t *testing.T) {
	w := newStudio(t)
	ended := worldtest.Collect(w.World, audio.Ended)
	e := w.play(audio.Sound("flat.wav"))
	id := e.ID()

	assert.InDelta(t, level, w.listen(59).last(), 1e-3)
	assert.True(t, e.Alive())
	w.listen(1)

	assert.False(t, e.Alive())
	assert.Equal(t, []entity.ID{id}, *ended)
	assert.Zero(t, w.listen(2).peak())
	assert.Equal(t, 1, w.mixer.Played("flat.wav"))
	assert.Less(t, w.left.jump(), click)
}

func TestASourceLeavesItsEntityAtTheEnd(t *testing.T) {
	w := newStudio(t)
	e := w.Spawn(audio.Sound("tone.wav"))
	w.Step(6)
	assert.True(t, e.Alive())
	assert.Nil(t, sourceOf(e))
}

func TestASoundIsHeardWholeThoughTheDeviceLags(t *testing.T) {
	for sound, seconds := range map[string]float64{"tick.wav": 0.01, "tone.wav": 0.1} {
		w := newStudio(t)
		w.play(audio.Sound(sound))
		w.Step(10)
		left, _ := w.speaker.take(rate / 5)
		end := int(seconds * rate)
		assert.Greater(t, left[end-200:end].peak(), 0.3)
		assert.Zero(t, left[end+5:].peak())
	}
}

func TestALoopHasNoSeamAtAnyPitch(t *testing.T) {
	for _, pitch := range []float64{0.5, 1, 1.5, 4} {
		w := newStudio(t)
		w.Spawn(audio.Sound("tone.wav").Looped().Pitched(pitch))
		for i, sample := range w.listen(30) {
			if want := level * math.Sin(2*math.Pi*440*pitch*float64(i)/rate); i > 200 && math.Abs(sample-want) > 1e-3 {
				require.InDelta(t, want, sample, 1e-3, "sample %d at pitch %v", i, pitch)
			}
		}
		assert.Equal(t, 1, w.mixer.Played("tone.wav"))
	}
}

func TestPitchChangesAsItPlaysAndShortensTheSound(t *testing.T) {
	w := newStudio(t)
	loop := w.Spawn(audio.Sound("tone.wav").Looped())
	assert.InDelta(t, 440, w.listen(30).hertz(), 3)
	sourceOf(loop).Pitch = 2
	assert.InDelta(t, 880, w.listen(30).hertz(), 3)
	sourceOf(loop).Pitch = 0
	assert.Zero(t, w.listen(2)[perFrame:].peak())

	once := w.play(audio.Sound("flat.wav").Pitched(16))
	w.listen(4)
	assert.False(t, once.Alive())
}

func TestNoChangeClicks(t *testing.T) {
	for name, change := range map[string]func(w *studio, e entity.Entity){
		"volume":   func(_ *studio, e entity.Entity) { sourceOf(e).Volume = 0.1 },
		"jump":     func(_ *studio, e entity.Entity) { sourceOf(e).Time = 0.5 },
		"other":    func(_ *studio, e entity.Entity) { e.Add(audio.Sound("clock.wav")) },
		"paused":   func(_ *studio, e entity.Entity) { sourceOf(e).Paused = true },
		"unlooped": func(_ *studio, e entity.Entity) { sourceOf(e).Loop = false },
		"destroy":  func(_ *studio, e entity.Entity) { e.Destroy() },
		"inactive": func(_ *studio, e entity.Entity) { e.SetActive(false) },
		"group":    func(w *studio, _ entity.Entity) { w.mixer.SetVolume(audio.Effects, 0) },
		"pause":    func(w *studio, _ entity.Entity) { w.Pause() },
	} {
		w := newStudio(t)
		e := w.Spawn(audio.Sound("flat.wav").Looped())
		w.listen(3)
		change(w, e)
		w.listen(65)
		assert.Less(t, w.left.jump(), click, name)
		assert.Less(t, w.left[0], click)
	}
}

func TestFades(t *testing.T) {
	w := newStudio(t)
	ended := worldtest.Collect(w.World, audio.Ended)
	e := w.Spawn(audio.Sound("flat.wav").Looped().FadingIn(1).Louder(0.8))

	assert.InDelta(t, 0.4*level, w.listen(30).last(), 1e-3)
	w.listen(30)
	assert.Equal(t, 0.8, sourceOf(e).Volume)
	assert.Zero(t, sourceOf(e).Fade)

	sourceOf(e).FadeTo(0.6, 0)
	sourceOf(e).FadeOut(0.5)
	assert.InDelta(t, 0.3*level, w.listen(15).last(), 1e-3)
	assert.Zero(t, w.listen(15).last())
	assert.Nil(t, sourceOf(e))
	assert.Len(t, *ended, 1)
	assert.Less(t, w.left.jump(), 1e-3)
}

func TestSettingTheTimeJumps(t *testing.T) {
	w := newStudio(t)
	e := w.Spawn(audio.Sound("clock.wav"))
	w.listen(2)
	sourceOf(e).Time = 6
	assert.InDelta(t, 0.61, w.listen(6).last(), 1e-3)
	sourceOf(e).Time = 1e300
	assert.Zero(t, w.listen(2).last())
	assert.Nil(t, sourceOf(e))
}

func TestAddingASourceAgainStartsItAgain(t *testing.T) {
	w := newStudio(t)
	gun := w.Spawn()
	for range 3 {
		gun.Add(audio.Sound("flat.wav"))
		w.listen(1)
	}
	assert.Equal(t, 3, w.mixer.Played("flat.wav"))
}

func TestAListenerOfEndedMayPlayTheNextOrDestroyOthers(t *testing.T) {
	w := newStudio(t)
	jukebox, other := w.Spawn(audio.Sound("tick.wav")), w.Spawn(audio.Sound("tick.wav"))
	audio.Ended.On(w.Events(), func(id entity.ID) {
		assert.Equal(t, jukebox.ID(), id)
		assert.Equal(t, "tick.wav", entity.Get[audio.Source](jukebox).Sound)
		other.Destroy()
		jukebox.Add(audio.Sound("tick.wav"))
	})
	w.listen(3)
	assert.Equal(t, 4, w.mixer.Played("tick.wav"))
}

func TestGroupsMultiply(t *testing.T) {
	w := newStudio(t)
	w.Spawn(audio.Sound("flat.wav").In(audio.Music))
	w.Spawn(audio.Sound("flat.wav").In(audio.Master).Louder(0.1))
	w.mixer.SetVolume(audio.Master, 0.5)
	w.mixer.SetVolume(audio.Music, 0.4)
	w.mixer.SetVolume(audio.Effects, 0)

	assert.InDelta(t, (0.2+0.05)*level, w.listen(2).last(), 1e-3)
	assert.ErrorContains(t, w.CatchErrors(func() { w.mixer.SetVolume(audio.Music, math.NaN()) }), `SetVolume of "music": the volume is NaN`)
	assert.Equal(t, 0.4, w.mixer.Volume(audio.Music))
}

func TestALoudMixIsTurnedDownAndRecovers(t *testing.T) {
	w := newStudio(t)
	e := w.Spawn(audio.Sound("tone.wav").Looped().Louder(8))
	loud := w.listen(10)[perFrame:]
	assert.InDelta(t, 1, loud.peak(), 1e-6)
	assert.Less(t, loud.jump(), 1.1*2*math.Pi*440/rate, "it is still a sine, not a square")
	sourceOf(e).Volume = 1
	assert.InDelta(t, level, w.listen(40)[35*perFrame:].peak(), 1e-3)
}

func TestAPauseHoldsTheGameButNotItsMenu(t *testing.T) {
	w := newStudio(t)
	require.NoError(t, w.AddScene(world.Scene{Name: "play"}, world.Scene{Name: "menu", Pauses: true}))
	require.NoError(t, w.SwitchScene("play"))
	w.Spawn(audio.Sound("clock.wav"))
	w.listen(30)

	require.NoError(t, w.PushScene("menu"))
	assert.Zero(t, w.listen(30).last())
	beep := w.play(audio.Sound("flat.wav"))
	assert.InDelta(t, level, w.listen(30).last(), 1e-3)
	assert.InDelta(t, 0.5, sourceOf(beep).Time, 1e-9)

	require.NoError(t, w.PopScene())
	assert.InDelta(t, 0.1, w.listen(30).last(), 1e-3)
	assert.Equal(t, 1, w.mixer.Played("clock.wav"))
}

func TestSoundsEndWithTheirSceneUnlessPersistent(t *testing.T) {
	w := newStudio(t)
	require.NoError(t, w.AddScene(world.Scene{Name: "level"}))
	require.NoError(t, w.SwitchScene("level"))
	w.play(audio.Sound("flat.wav"))
	w.play(audio.Sound("clock.wav")).Add(world.Persistent{})
	w.listen(6)
	require.NoError(t, w.SwitchScene("level"))
	assert.InDelta(t, 0.02, w.listen(6).last(), 1e-3)
}

func TestSlowMotionDoesNotSlowSound(t *testing.T) {
	w := newStudio(t)
	w.SetTimeScale(0)
	e := w.Spawn(audio.Sound("clock.wav"))
	w.listen(30)
	assert.InDelta(t, 0.5, sourceOf(e).Time, 1e-9)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	w := newStudio(t, audio.WithVoices(8))
	w.Spawn(audio.Listener{})
	w.Spawn(audio.Sound("clock.wav").Looped().FadingIn(100))
	for range 20 {
		w.Spawn(audio.Sound("tone.wav").Looped().Within(10).Louder(0.1))
	}
	samples := make([]float32, 2*perFrame)
	frames := func() {
		for range 20 {
			w.play(audio.Sound("tone.wav"))
			_ = w.Update(1.0 / 60)
			w.speaker.mix(samples)
		}
	}
	frames()
	assert.Zero(t, testing.AllocsPerRun(5, frames))
}

func TestLoopMayChangeWhileTheDeviceIsAheadOfTheGame(t *testing.T) {
	for loop, want := range map[bool]float64{true: level, false: 0} {
		w := newStudio(t)
		e := w.Spawn(audio.Sound("flat.wav"))
		sourceOf(e).Loop = !loop
		w.listen(50)
		w.speaker.take(rate / 4)
		sourceOf(e).Loop = loop
		assert.InDelta(t, want, w.listen(15).last(), 1e-3)
	}
}

func TestASoundThatTheGameHasRushedThroughDoesNotPlayOn(t *testing.T) {
	w := newStudio(t)
	w.play(audio.Sound("clock.wav"))
	w.listen(1)
	require.NoError(t, w.Update(10))
	assert.Zero(t, w.listen(35).last())
}

func TestASoundWithinNoDistanceIsNotHeardEverywhere(t *testing.T) {
	w := newStudio(t)
	w.Spawn(audio.Sound("flat.wav").Within(0))
	audio.PlayAt(w.World.World, audio.Sound("flat.wav").Within(0), [3]float64{1, 0, 0})

	assert.Zero(t, w.listen(2).peak())
}
