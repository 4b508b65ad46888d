package audio_test

import (
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/soundmaker"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const (
	rate     = 48000
	perFrame = rate / 60
	// level is that of every sample of flat.wav and tick.wav, so what is heard of them shows the gain.
	level = 0.5
)

func flat(seconds float64) soundmaker.Sound {
	return soundmaker.Tone(func(float64) float64 { return level }, seconds, 1, 1)
}

var files = fstest.MapFS{
	"flat.wav": {Data: flat(1).WAV()},
	"tick.wav": {Data: flat(0.01).WAV()},
	"tone.wav": {Data: soundmaker.Tone(soundmaker.Sine, 0.1, 440, 440).Gain(level).WAV()},
	// What is heard of this one tells the time: a tenth of the seconds.
	"clock.wav": {Data: soundmaker.Tone(func(phase float64) float64 { return phase }, 8, 0.1, 0.1).WAV()},
	"text.wav":  {Data: []byte("not a sound")},
}

// speaker is a device whose clock is the test.
type speaker struct {
	mix           func([]float32)
	err, closeErr error
	closed        int
}

func (s *speaker) Open(_ int, mix func([]float32)) { s.mix = mix }
func (s *speaker) Err() error                      { return s.err }
func (s *speaker) Close() error                    { s.closed++; return s.closeErr }

// track is what came out of one side.
type track []float64

func (s *speaker) take(frames int) (left, right track) {
	samples := make([]float32, 2*frames)
	s.mix(samples)
	for pair := range slices.Chunk(samples, 2) {
		left, right = append(left, float64(pair[0])), append(right, float64(pair[1]))
	}
	return left, right
}

func (t track) last() float64 { return t[len(t)-1] }
func (t track) peak() float64 { return max(slices.Max(t), -slices.Min(t)) }

// jump returns the largest step between two samples.
func (t track) jump() (largest float64) {
	for i := range t[1:] {
		largest = max(largest, math.Abs(t[i+1]-t[i]))
	}
	return largest
}

func (t track) hertz() float64 {
	rises := 0
	for i := range t[1:] {
		if t[i] <= 0 && t[i+1] > 0 {
			rises++
		}
	}
	return float64(rises) * rate / float64(len(t))
}

// studio is a world with a speaker.
type studio struct {
	*worldtest.World
	mixer   *audio.Mixer
	speaker *speaker
	// left and right are all that listen has heard.
	left, right track
}

func newStudio(t testing.TB, opts ...audio.Option) *studio { return newStudioOf(t, files, opts...) }

func newStudioOf(t testing.TB, files fstest.MapFS, opts ...audio.Option) *studio {
	s := &studio{speaker: &speaker{}}
	s.World = worldtest.Config{
		Mock:    []mock.Option{mock.WithFS(files)},
		Plugins: []world.Plugin{render.Plugin(), audio.Plugin(append([]audio.Option{audio.WithDevice(s.speaker)}, opts...)...)},
	}.New(t)
	var err error
	s.mixer, err = world.Service[*audio.Mixer](s.World.World)
	require.NoError(t, err)
	return s
}

// listen plays frames with the speaker in step, and returns its left side.
func (s *studio) listen(frames int) track {
	from := len(s.left)
	for range frames {
		s.Step(1)
		left, right := s.speaker.take(perFrame)
		s.left, s.right = append(s.left, left...), append(s.right, right...)
	}
	return s.left[from:]
}

func (s *studio) play(source audio.Source) entity.Entity { return audio.Play(s.World.World, source) }

func (s *studio) heard() (ids []entity.ID) {
	for _, v := range s.mixer.Voices() {
		ids = append(ids, v.Entity)
	}
	return ids
}

func sourceOf(e entity.Entity) *audio.Source { return entity.Get[audio.Source](e) }
