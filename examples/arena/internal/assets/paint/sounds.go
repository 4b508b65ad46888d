package main

import "github.com/orrery-ecs/orrery/internal/testkit/soundmaker"

// sounds returns the sounds by the names of their files.
func sounds() map[string]soundmaker.Sound {
	sine, triangle, square, saw := soundmaker.Sine, soundmaker.Triangle, soundmaker.Square, soundmaker.Saw
	return map[string]soundmaker.Sound{
		"shot.wav":    soundmaker.Tone(square, 0.1, 1500, 400).Muffled(3000).Plucked().Gain(0.13),
		"hurt.wav":    soundmaker.Tone(saw, 0.3, 240, 70).With(0, soundmaker.Noise(0.1, 1)).Muffled(1800).Plucked().Gain(0.5),
		"blast.wav":   soundmaker.Noise(0.45, 2).Muffled(900).With(0, soundmaker.Tone(sine, 0.45, 130, 40).Gain(0.6)).Plucked().Gain(0.5),
		"dash.wav":    soundmaker.Noise(0.28, 3).Muffled(2000).With(0, soundmaker.Tone(sine, 0.28, 200, 800).Gain(0.3)).Faded(0.05, 0.2).Gain(0.3),
		"gem.wav":     notes(sine, 0.06, 0.16, 88, 93).Gain(0.2),
		"upgrade.wav": notes(triangle, 0.07, 0.3, 69, 76, 81, 88).Gain(0.35),
		"wave.wav":    notes(saw, 0.16, 0.6, 57, 57, 64).Muffled(1500).Gain(0.35),
		"click.wav":   notes(triangle, 0, 0.07, 81).Gain(0.35),
		"music.wav":   music(),
	}
}

// notes plucks MIDI notes one after another, each ringing for some seconds.
func notes(wave soundmaker.Wave, apart, ring float64, pitches ...int) (tune soundmaker.Sound) {
	for i, pitch := range pitches {
		tune = tune.With(float64(i)*apart, soundmaker.Tone(wave, ring, soundmaker.Note(pitch), soundmaker.Note(pitch)).Plucked())
	}
	return tune
}

// music is four bars of drums, bass and arpeggio, over A minor, F, C and G. Every note
// dies away within its beat, so the loop has no seam.
func music() (loop soundmaker.Sound) {
	const beat = 0.44
	drums := soundmaker.Tone(soundmaker.Sine, 0.2, 140, 40).Plucked().With(beat/2, soundmaker.Noise(0.05, 4).Plucked().Gain(0.2))
	for _, chord := range [][3]int{{69, 72, 76}, {65, 69, 72}, {67, 72, 76}, {67, 71, 74}} {
		for i := range 4 {
			bass := notes(soundmaker.Saw, beat/2, beat/2, chord[0]-24, chord[0]-12).Muffled(600)
			lead := notes(soundmaker.Triangle, beat/4, beat/4, chord[i%3], chord[(i+1)%3], chord[(i+2)%3], chord[i%3]+12)
			loop = loop.Then(drums.With(0, bass).With(0, lead.Gain(0.45)).Gain(0.2))
		}
	}
	return loop
}
