package soundmaker

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAToneHasItsFrequency(t *testing.T) {
	for _, wave := range []Wave{Sine, Triangle, Square, Saw} {
		s, falls := Tone(wave, 1, Note(57), Note(57)), 0
		for i := range s[1:] {
			if s[i] > 0 && s[i+1] <= 0 {
				falls++
			}
		}
		assert.InDelta(t, 220, falls, 1)
	}
}

func TestSoundsJoinAndOverlap(t *testing.T) {
	s := Sound{1, 2}
	assert.Equal(t, Sound{2, 4, 6}, s.Then(Sound{3}).Gain(2))
	assert.Equal(t, Sound{1, 7, 5}, s.With(1.0/Rate, Sound{5, 5}))
	assert.Equal(t, Sound{1, 2}, s)
}

func TestShapingQuietensTheEnds(t *testing.T) {
	noise := Noise(1, 7)
	assert.Equal(t, noise, Noise(1, 7))
	for _, s := range []Sound{noise.Plucked(), noise.Faded(0.1, 0.1)} {
		assert.Less(t, math.Abs(s[0])+math.Abs(s[len(s)-1]), 0.02)
	}
	assert.Less(t, slices.Max(noise.Muffled(100)), 0.5)
}

func TestASeamlessSoundLeadsIntoItsStart(t *testing.T) {
	s := Tone(Sine, 1, 10.3, 10.3).Seamless(0.25)
	assert.InDelta(t, s[len(s)-1], s[0], 0.01)
}

func TestALoudSoundIsScaledToFitItsFile(t *testing.T) {
	assert.Equal(t, []byte{0xFF, 0x7F, 0x00, 0xC0}, Sound{2, -1}.WAV()[44:])
}
