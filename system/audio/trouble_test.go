package audio_test

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// messages collects errors and advice alike.
func messages(w *world.World) *[]string {
	var list []string
	world.ErrorReported.On(w.Events(), func(e *world.Error) { list = append(list, e.Error()) })
	return &list
}

func TestBadInputIsReportedOnceByNameAndTheRestGoesOn(t *testing.T) {
	good, nowhere := audio.Sound("flat.wav"), transform.At(math.NaN(), 0, 0)
	for cause, components := range map[string][]any{
		`"gone.wav": open gone.wav`:   {audio.Sound("gone.wav")},
		`"text.wav": it is not a WAV`: {audio.Sound("text.wav")},
		"the path is empty":           {audio.Sound("")},
		"Volume is NaN":               {good.Louder(math.NaN())},
		"Pitch is negative":           {good.Pitched(-1)},
		"Pitch is too high":           {good.Pitched(17)},
		"Range is +Inf":               {good.Within(math.Inf(1))},
		"Fade.Seconds is negative":    {good.FadingIn(-1)},
		"is not finite":               {good.Within(5), nowhere},
		"the listener of":             {audio.Listener{}, nowhere},
	} {
		w := newStudio(t)
		w.Spawn(good.Looped())
		require.NoError(t, w.Spawn(components...).SetName("Radio"))
		err := w.CatchErrors(func() { w.listen(130) })
		require.ErrorContains(t, err, cause)
		assert.Equal(t, 1, strings.Count(err.Error(), "Radio"), err)
		assert.InDelta(t, level, w.left.last(), 1e-3)
	}
}

func TestPlayingABadFileOftenIsReportedOnceAndLeavesNothing(t *testing.T) {
	w := newStudio(t)
	err := w.CatchErrors(func() {
		for range 5 {
			w.play(audio.Sound("text.wav"))
			w.play(audio.Sound("flat.wav").Louder(math.NaN()))
			w.Step(1)
		}
	})
	assert.Equal(t, 2, strings.Count(err.Error(), "audio.source"), err)
	assert.Zero(t, w.EntityCount())
}

func TestAMendedFileBeginsToPlay(t *testing.T) {
	own := maps.Clone(files)
	w := newStudioOf(t, own)
	w.Spawn(audio.Sound("late.wav").Looped())
	require.Error(t, w.CatchErrors(func() { w.listen(1) }))
	own["late.wav"] = files["flat.wav"]
	assert.InDelta(t, level, w.listen(65).last(), 1e-3)
}

func TestLoadReadsAheadAndALongFileIsLetGoWhenUnused(t *testing.T) {
	own := maps.Clone(files)
	w := newStudioOf(t, own)
	seconds, err := w.mixer.Load("clock.wav")
	require.NoError(t, err)
	assert.Equal(t, 8.0, seconds)
	delete(own, "clock.wav")

	e := w.Spawn(audio.Sound("clock.wav").Looped())
	require.NoError(t, errors.Join(w.Update(100), w.Update(100)))
	e.Destroy()
	require.NoError(t, errors.Join(w.Update(100), w.Update(100)))
	_, err = w.mixer.Load("clock.wav")
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestDamageInAStreamedFileIsReportedWhenItIsReached(t *testing.T) {
	data, err := os.ReadFile("internal/clip/testdata/long.ogg")
	require.NoError(t, err)
	last := bytes.LastIndex(data, []byte("OggS"))
	data = append(data, data[last:]...)
	data[last+5] = 0 // This page no longer ends the file, and so has the wrong checksum.
	w := newStudioOf(t, fstest.MapFS{"theme.ogg": {Data: data}})
	require.NoError(t, w.Spawn(audio.Sound("theme.ogg").Looped().Pitched(16)).SetName("Band"))
	err = w.CatchErrors(func() { w.listen(60) })
	require.ErrorContains(t, err, `"theme.ogg": ogg: wrong checksum`)
	assert.Equal(t, 1, strings.Count(err.Error(), "Band"))
	assert.Greater(t, w.left.peak(), 0.1)
}

func TestASourceThatWasNotMadeBySoundGetsAdvice(t *testing.T) {
	w := newStudio(t)
	said := messages(w.World.World)
	w.Spawn(audio.Source{Sound: "flat.wav"})
	w.Spawn(audio.Source{Sound: "flat.wav"})
	require.Len(t, *said, 1)
	assert.Contains(t, (*said)[0], `make it with audio.Sound("flat.wav")`)
}

func TestASceneFileHasTheDefaultsOfSound(t *testing.T) {
	w := newStudio(t)
	_, err := scenefile.Load(w.World.World, strings.NewReader(
		`{"entities": {"Fire": {"components": {"Source": {"sound": "flat.wav", "loop": true, "range": 12}, "Listener": {}}}}}`,
	))
	require.NoError(t, err)
	assert.Equal(t, audio.Sound("flat.wav").Looped().Within(12), *sourceOf(w.Find("Fire")))
}

func TestWithNoDeviceTheGameRunsOnAndSaysSoOnce(t *testing.T) {
	for want, opts := range map[string][]audio.Option{
		"it has no device": nil,
		"unplugged":        {audio.WithDevice(&speaker{err: errors.New("unplugged")})},
		"":                 {audio.WithDevice(nil)},
	} {
		w := world.New(world.WithRenderer(mock.New(mock.WithFS(files))), world.WithErrorHandler(func(error) {}))
		said := messages(w)
		require.NoError(t, w.Use(audio.Plugin(opts...)))
		for range 5 {
			audio.Play(w, audio.Sound("tick.wav"))
			require.NoError(t, w.Update(0.1))
		}
		assert.Zero(t, w.EntityCount())
		if want == "" {
			assert.Empty(t, *said)
		} else if assert.Len(t, *said, 1) {
			assert.Contains(t, (*said)[0], want)
		}
	}
}

func TestTheWorldsDeviceIsOpenedAndClosedOnce(t *testing.T) {
	var said error
	w, device := world.New(world.WithErrorHandler(func(err error) { said = err })), &speaker{closeErr: errors.New("stuck")}
	require.NoError(t, world.Provide[audio.Device](w, device))
	require.NoError(t, w.Use(audio.Plugin()))
	assert.NotNil(t, device.mix)
	require.NoError(t, w.Close())
	assert.Equal(t, 1, device.closed)
	assert.ErrorContains(t, said, "stuck")
}

func TestADeviceThatStartsLateJoinsInAndSkipsWhatIsOver(t *testing.T) {
	w := newStudio(t)
	w.Spawn(audio.Sound("clock.wav"))
	w.listen(1)
	for range 120 {
		w.play(audio.Sound("tick.wav"))
		w.Step(1)
	}
	w.Step(53)
	late := w.listen(6)
	assert.InDelta(t, 0.3, late.last(), 1e-3)
	assert.InDelta(t, 0.3, late.peak(), 1e-3)
}

func TestADeviceMayMixWhileTheGamePlays(t *testing.T) {
	w := noisy(t, newStudio(t))
	done := make(chan float64)
	go func() {
		for {
			if left, _ := w.speaker.take(256); left.peak() > 0.2 {
				done <- left.peak()
				return
			}
		}
	}()
	for {
		select {
		case peak := <-done:
			assert.LessOrEqual(t, peak, 1.0)
			return
		default:
			w.Step(1)
		}
	}
}
