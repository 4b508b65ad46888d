// Command player is the game that package soundtest listens to. It loops a tone of 440 Hz and an
// amplitude of 0.25, after a short one of 0.75 that only a device which starts at once may play.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/adapters/oto"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/soundmaker"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	seconds := flag.Float64("seconds", 600, "how long to play")
	flag.Parse()
	files := fstest.MapFS{"tone.wav": {Data: soundmaker.Tone(sine, 0.1, 440, 440).Gain(0.25).WAV()}}
	w := world.New(world.WithRenderer(mock.New(mock.WithFS(files))), world.WithMaxFrameRate(60))
	check(w.Use(audio.Plugin(audio.WithDevice(oto.New()))))

	w.Spawn(audio.Sound("tone.wav").Looped())
	audio.Play(w, audio.Sound("tone.wav").Louder(2))
	w.Spawn(silentFor(1))
	last := w.Spawn(silentFor(*seconds)).ID()
	audio.Ended.On(w.Events(), func(id entity.ID) {
		if fmt.Printf("a sound ended after %.0f s\n", w.Elapsed()); id == last {
			w.Quit()
		}
	})
	check(w.Run(context.Background()))
	check(w.Close())
}

// sine has no sample of exactly 0, which a test would take for a gap.
func sine(phase float64) float64 { return soundmaker.Sine(phase + 0.001) }

func silentFor(seconds float64) audio.Source {
	s := audio.Sound("tone.wav").Looped().Louder(0)
	s.FadeOut(seconds)
	return s
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
