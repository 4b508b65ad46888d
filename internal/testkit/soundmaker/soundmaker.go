// Package soundmaker makes small WAV files by code, for tests and for the examples' art.
//
//	coin := Tone(Square, 0.07, 988, 988).Then(Tone(Square, 0.3, 1319, 1319).Plucked()).Gain(0.3).WAV()
//	fire := Noise(3, 1).Muffled(600).Seamless(0.3).WAV()
//
// No method changes its receiver.
package soundmaker

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

// Rate is the samples in a second.
const Rate = 22050

// Sound is one channel of samples, from -1 to 1.
type Sound []float64

// Wave is the shape of a tone: its sample at a part of one cycle, from 0 to 1.
type Wave func(phase float64) float64

// Sine is a pure tone.
func Sine(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

// Triangle is soft, like a flute.
func Triangle(phase float64) float64 { return math.Asin(Sine(phase)) * 2 / math.Pi }

// Square is hollow, like an old console.
func Square(phase float64) float64 { return math.Copysign(1, 0.5-phase) }

// Saw is bright and buzzing.
func Saw(phase float64) float64 { return 2*phase - 1 }

// Note returns the hertz of a MIDI note: 60 is middle C, and each step a semitone.
func Note(n int) float64 { return 440 * math.Exp2(float64(n-69)/12) }

// Silence is a rest, or a bed for [Sound.With].
func Silence(seconds float64) Sound { return make(Sound, count(seconds)) }

func count(seconds float64) int { return int(math.Round(seconds * Rate)) }

// Tone slides from one frequency to another, in hertz.
func Tone(wave Wave, seconds, from, to float64) Sound {
	s, phase := Silence(seconds), 0.0
	for i := range s {
		s[i] = wave(phase)
		_, phase = math.Modf(phase + from*math.Pow(to/from, float64(i)/float64(len(s)))/Rate)
	}
	return s
}

// Noise is a hiss, the same for the same seed.
func Noise(seconds float64, seed uint64) Sound {
	random := rand.New(rand.NewPCG(seed, 0))
	return Silence(seconds).each(func(int, float64) float64 { return 2*random.Float64() - 1 })
}

func (s Sound) each(change func(i int, sample float64) float64) Sound {
	changed := make(Sound, len(s))
	for i, sample := range s {
		changed[i] = change(i, sample)
	}
	return changed
}

// Gain multiplies the samples.
func (s Sound) Gain(factor float64) Sound {
	return s.each(func(_ int, sample float64) float64 { return sample * factor })
}

// Faded rises from silence and falls to it, over so many seconds each.
func (s Sound) Faded(in, out float64) Sound {
	return s.each(func(i int, sample float64) float64 {
		return sample * min(1, float64(i+1)/(in*Rate), float64(len(s)-i)/(out*Rate))
	})
}

// Plucked starts sharply and dies away over its whole length.
func (s Sound) Plucked() Sound {
	return s.each(func(i int, sample float64) float64 {
		return sample * math.Pow(1-float64(i)/float64(len(s)), 3)
	}).Faded(0.003, 0)
}

// Muffled weakens what lies above a frequency.
func (s Sound) Muffled(hertz float64) Sound {
	pull, level := 1-math.Exp(-2*math.Pi*hertz/Rate), 0.0
	return s.each(func(_ int, sample float64) float64 {
		level += pull * (sample - level)
		return level
	})
}

// Then returns s followed by others.
func (s Sound) Then(others ...Sound) Sound { return slices.Concat(s, slices.Concat(others...)) }

// With adds another sound from a time on, and grows to hold it.
func (s Sound) With(at float64, other Sound) Sound {
	from := count(at)
	sum := s.Then(make(Sound, max(from+len(other)-len(s), 0)))
	for i, sample := range other {
		sum[from+i] += sample
	}
	return sum
}

// Seamless blends the last seconds into the first, for a loop. The sound gets shorter by that much.
func (s Sound) Seamless(seconds float64) Sound {
	overlap := min(count(seconds), len(s)/2)
	end := len(s) - overlap
	return s[:end].each(func(i int, sample float64) float64 {
		if i >= overlap {
			return sample
		}
		in, out := math.Sincos(math.Pi / 2 * float64(i) / float64(overlap))
		return in*sample + out*s[end+i]
	})
}

// WAV returns a file of 16 bits. A sound that is too loud is scaled to fit.
func (s Sound) WAV() []byte {
	peak := 1.0
	for _, sample := range s {
		peak = max(peak, math.Abs(sample))
	}
	const integers, mono, bytes = 1, 1, 2
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("RIFF"), uint32(36+bytes*len(s)))
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, integers), mono)
	file = le.AppendUint32(le.AppendUint32(file, Rate), Rate*bytes)
	file = le.AppendUint16(le.AppendUint16(file, bytes), 8*bytes)
	file = le.AppendUint32(append(file, "data"...), uint32(bytes*len(s)))
	for _, sample := range s {
		file = le.AppendUint16(file, uint16(int16(math.Round(sample/peak*math.MaxInt16))))
	}
	return file
}
