package art

import (
	sm "github.com/orrery-ecs/orrery/internal/testkit/soundmaker"
)

var sounds = map[string]func() sm.Sound{
	"step":  func() sm.Sound { return sm.Noise(0.09, 1).Muffled(700).Plucked().Gain(0.5) },
	"jump":  func() sm.Sound { return sm.Tone(sm.Triangle, 0.18, 260, 560).Plucked().Gain(0.3) },
	"key":   func() sm.Sound { return chime(0.09, 81, 85, 88, 93) },
	"win":   func() sm.Sound { return chime(0.16, 62, 66, 69, 74, 69, 74, 78, 81, 86) },
	"lost":  func() sm.Sound { return chime(0.14, 62, 58, 55, 50) },
	"click": func() sm.Sound { return sm.Tone(sm.Sine, 0.07, 880, 660).Plucked().Gain(0.3) },
	"alarm": func() sm.Sound {
		return sm.Tone(sm.Saw, 0.12, 294, 294).Then(sm.Tone(sm.Saw, 0.4, 440, 432)).Muffled(1400).Faded(0.02, 0.2).Gain(0.4)
	},
	"locked": func() sm.Sound {
		knock := sm.Tone(sm.Square, 0.12, 140, 90).Muffled(900).Plucked().Gain(0.5)
		return knock.Then(knock)
	},
	"door": func() sm.Sound {
		return sm.Noise(1.6, 2).Muffled(160).Gain(2).With(0, sm.Tone(sm.Saw, 1.6, 48, 62).Muffled(300).Gain(0.3)).Faded(0.1, 0.4)
	},
	"ignite": func() sm.Sound { return sm.Noise(0.9, 3).Muffled(500).Faded(0.12, 0.7).Gain(1.2) },
	"fire":   crackle,
	"theme":  theme,
}

func pluck(note int, seconds float64) sm.Sound {
	return sm.Tone(sm.Triangle, seconds, sm.Note(note), sm.Note(note)).Plucked()
}

// chime plays notes, so many seconds apart.
func chime(gap float64, notes ...int) (s sm.Sound) {
	for i, note := range notes {
		s = s.With(gap*float64(i), pluck(note, 0.8).Gain(0.25))
	}
	return s
}

func crackle() sm.Sound {
	s := sm.Noise(3, 4).Muffled(240).Gain(0.6)
	for i := range int64(24) {
		s = s.With(1.45+1.4*hash(i, 0, 0), sm.Noise(0.02, uint64(i)).Plucked().Gain(0.25*hash(i, 1, 0)))
	}
	return s.Seamless(0.2)
}

// theme is a harp that climbs and descends four chords.
func theme() (s sm.Sound) {
	const beat = 0.36
	for bar, chord := range [...][5]int{{50, 57, 62, 65, 69}, {46, 53, 62, 65, 70}, {53, 60, 65, 69, 72}, {48, 55, 64, 67, 74}} {
		var phrase sm.Sound
		for i, note := range [...]int{0, 1, 2, 3, 4, 3, 2, 3} {
			phrase = phrase.With(beat*float64(i), pluck(chord[note], 3*beat).Gain(0.14))
		}
		s = s.With(8*beat*float64(bar), phrase)
	}
	return s.Seamless(2 * beat)
}
