package audio_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// noisy has a game make sounds of every kind, whose ends draw random numbers.
func noisy(t *testing.T, w *studio) *studio {
	w.Spawn(audio.Sound("clock.wav").Looped().In(audio.Music).FadingIn(1.5))
	require.NoError(t, w.AddSystem(system.Func("noise", func(s *system.Setup) error {
		s.On(world.FixedUpdate, func(float64) {
			if w.Frame()%7 == 0 {
				audio.PlayAt(s.World(), audio.Sound("tone.wav").Pitched(0.3+w.Rand().Float64()), mgl64.Vec3{1, 0, 0})
			}
		})
		audio.Ended.On(s.Events(), func(entity.ID) { w.Rand().Uint64() })
		return nil
	})))
	return w
}

func checksum(t *testing.T, w *studio) uint64 {
	sum, err := rewind.Checksum(w.World.World)
	require.NoError(t, err)
	return sum
}

func TestTheGameDoesNotDependOnTheDeviceOrTheVolumes(t *testing.T) {
	heard, none, broken := noisy(t, newStudio(t)), noisy(t, newStudio(t, audio.WithDevice(nil), audio.WithVoices(1))), noisy(t, newStudio(t))
	broken.speaker.err = errors.New("unplugged")
	none.mixer.SetVolume(audio.Master, 0)
	heard.listen(100)
	none.Step(100)
	broken.Step(100)
	assert.Equal(t, checksum(t, heard), checksum(t, none))
	assert.Equal(t, checksum(t, heard), checksum(t, broken))
}

func TestThereIsNoHiddenStateAndASecondPlayIsNotHeard(t *testing.T) {
	plain, twice := noisy(t, newStudio(t)), noisy(t, newStudio(t))
	worldtest.CheckRewind(t, twice.World.World)
	assert.InDeltaSlice(t, plain.listen(60), twice.listen(60), 1e-6)
	assert.Equal(t, 8, twice.mixer.Played("tone.wav"))
}

func TestASaveInMidSoundGoesOnExactly(t *testing.T) {
	first, second := noisy(t, newStudio(t)), noisy(t, newStudio(t))
	first.listen(45)
	var file bytes.Buffer
	require.NoError(t, save.Write(first.World.World, &file))
	second.mixer.SetVolume("speech", 0.3)
	require.NoError(t, save.Read(second.World.World, &file))

	assert.InDeltaSlice(t, first.listen(60)[20*perFrame:], second.listen(60)[20*perFrame:], 1e-3)
	assert.Equal(t, first.mixer.Voices(), second.mixer.Voices())
	assert.Equal(t, first.Rand().Uint64(), second.Rand().Uint64())
	assert.Equal(t, 0.3, second.mixer.Volume("speech"), "a load leaves the player's volumes alone")
}

func TestARewindTakesASoundBackThoughItHasEnded(t *testing.T) {
	w := newStudio(t)
	e := w.play(audio.Sound("clock.wav").Pitched(4))
	w.listen(30)
	half, err := rewind.Take(w.World.World, nil)
	require.NoError(t, err)
	for _, frames := range []int{30, 100} {
		w.listen(frames)
		require.NoError(t, rewind.Restore(w.World.World, half))
		assert.Equal(t, 2.0, float64(float32(sourceOf(e).Time)))
		assert.InDelta(t, 0.24, w.listen(6).last(), 1e-3)
	}
	assert.Less(t, w.left.jump(), click)
}

func TestARollbackInEachFrameIsNotHeard(t *testing.T) {
	plain, rolled := noisy(t, newStudio(t)), noisy(t, newStudio(t))
	history, err := rewind.NewHistory(rolled.World.World, 8<<20)
	require.NoError(t, err)
	rolled.listen(10)
	for range 50 {
		require.NoError(t, history.Rollback(rolled.Frame()-8, nil))
		rolled.listen(1)
	}
	assert.InDeltaSlice(t, plain.listen(60), rolled.left, 1e-6)
}

func TestSimulatedFramesAreSilent(t *testing.T) {
	w := newStudio(t)
	require.NoError(t, rewind.Ahead(w.World.World, func() error {
		w.play(audio.Sound("flat.wav"))
		return w.Simulate(0.1)
	}))
	e := w.play(audio.Sound("tone.wav"))
	require.NoError(t, w.Simulate(0.2))

	left, _ := w.speaker.take(perFrame)
	assert.Zero(t, left.peak())
	assert.False(t, e.Alive())
	assert.Zero(t, w.listen(2).peak())
	assert.Zero(t, w.mixer.Played("flat.wav")+w.mixer.Played("tone.wav"))
}

func TestRunningTimeBackwardIsSilent(t *testing.T) {
	w := newStudio(t)
	music := audio.Sound("clock.wav")
	music.Unpausable = true
	e := w.Spawn(music)
	history, err := rewind.NewHistory(w.World.World, 8<<20)
	require.NoError(t, err)
	w.listen(60)
	for range 15 {
		require.NoError(t, history.Back(2))
		assert.Zero(t, w.listen(1).last())
	}
	assert.InDelta(t, 0.5, sourceOf(e).Time, 1e-9)
	assert.InDelta(t, 0.06, w.listen(6).last(), 1e-3)
}
