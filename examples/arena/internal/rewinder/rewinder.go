// Package rewinder runs time backward while Z is held, in any scene.
//
//	err := w.Use(rewinder.Plugin())
//
// No other part of the game helps: all of its state is in components.
package rewinder

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

const (
	historyBytes = 128 << 20
	// How many frames are undone in one, in a fight and in a menu.
	fightSpeed, menuSpeed = 2, 12
)

// Plugin keeps the last frames, as many as fit in 128 MiB. A load starts them afresh.
//
// How many fit depends on the build, so only that build replays a recording in which Z was
// held until they ran out.
func Plugin() world.Plugin {
	return world.Plugin{
		Name:     "arena.rewinder",
		Requires: []world.Plugin{game.Plugin()},
		Mount: func(w *world.World) error {
			return w.AddSystem(&rewinder{}, world.Named("Rewinder"), world.Unpausable())
		},
	}
}

// rewinder belongs to no scene, and is unpausable, so it runs while the game is held still.
// Its fields are not kept, so they stay as they are while all else goes back.
type rewinder struct {
	system.Base
	actions *input.Actions
	history *rewind.History
	sign    sign

	rewinding bool
	// undone is the seconds gone back since the key went down, and last the game time a frame ago.
	undone, last float64
}

func (s *rewinder) OnInitialize() (err error) {
	s.sign.screen = s.Renderer()
	if s.actions, err = world.Service[*input.Actions](s.World()); err != nil {
		return err
	}
	s.history, err = rewind.NewHistory(s.World(), historyBytes)
	return err
}

func (s *rewinder) OnShutdown() { s.finish() }

func (s *rewinder) OnBeforeUpdate(float64) {
	w := s.World()
	if w.Repeating() {
		return
	}
	if !s.actions.Held(game.ActionRewind) {
		s.finish()
		return
	}
	oldest, _ := s.history.Frames()
	s.count()
	s.check(s.sign.show(s.undone, w.Frame() <= oldest))

	speed := fightSpeed
	if len(w.SceneStack()) > 1 {
		speed = menuSpeed
	}
	s.check(s.history.Back(speed))
}

// count adds the last step back. A load moves the clock too, but leaves no later frames in the history.
func (s *rewinder) count() {
	w := s.World()
	if _, newest := s.history.Frames(); s.rewinding && w.Frame() < newest {
		s.undone += s.last - w.Elapsed()
	}
	s.rewinding, s.last = true, w.Elapsed()
}

func (s *rewinder) finish() {
	if s.rewinding {
		s.count()
		s.sign.hide()
		game.Rewound.Emit(s.Events(), s.undone)
		s.rewinding, s.undone = false, 0
	}
}

func (s *rewinder) check(err error) {
	if err != nil {
		s.Report(world.LevelError, "rewinder", "%w", err)
	}
}
