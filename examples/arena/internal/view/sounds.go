package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
)

// SpawnMusic starts the loop, which ends with the scene.
func SpawnMusic(w *world.World) {
	w.Spawn(audio.Sound("music.wav").Looped().In(audio.Music).FadingIn(1))
}

// Sounds plays what happens in a fight.
type Sounds struct{ system.Base }

// OnInitialize listens for all that is heard.
func (s *Sounds) OnInitialize() error {
	w, events := s.World(), s.Events()
	// A sound comes from its side of the screen, and is as loud from all over the deck.
	playAt := func(sound audio.Source, at mgl64.Vec3) {
		sound.Near, sound.Range = 50, 100
		audio.PlayAt(w, sound, at)
	}
	game.Fired.On(events, func(by entity.ID) {
		shot := audio.Sound("shot.wav")
		if entity.Has[game.Enemy](w.Entity(by)) {
			shot.Pitch = 0.5
		}
		playAt(shot, game.Position(w.Entity(by)))
	})
	game.Damaged.On(events, func(blow game.Blow) {
		if entity.Has[game.Player](w.Entity(blow.Target)) {
			audio.Play(w, audio.Sound("hurt.wav"))
		}
	})
	game.Died.On(events, func(death game.Death) {
		if death.Player {
			audio.Play(w, audio.Sound("blast.wav").Pitched(0.3).Louder(2))
		} else { // The more it was worth, the deeper it sounds.
			playAt(audio.Sound("blast.wav").Pitched(0.5+8/float64(max(death.Enemy.Points, 10))), death.At)
		}
	})
	game.Collected.On(events, func(got game.Collection) {
		if got.Kind == game.Gem {
			audio.Play(w, audio.Sound("gem.wav"))
		} else {
			audio.Play(w, audio.Sound("upgrade.wav"))
		}
	})
	game.Dashed.On(events, func(entity.ID) { audio.Play(w, audio.Sound("dash.wav")) })
	game.WaveStarted.On(events, func(int) { audio.Play(w, audio.Sound("wave.wav")) })
	return nil
}
