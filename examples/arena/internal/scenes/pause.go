package scenes

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/world"
)

// pause needs no code to stop the game: the systems of a covered scene rest.
func pause() world.Scene {
	return world.Scene{
		Name: Pause,
		Enter: func(w *world.World) error {
			panel(w, 230, game.Cyan)
			caption(w, "PAUSED", 64, game.Ice, -46)
			hints(w, 42, hint{"Esc", "resume"}, hint{"F5", "save"}, hint{"F9", "load"}, hint{"R", "restart"}, hint{"Q", "title screen"})
			return nil
		},
		Systems: func() []world.System {
			return []world.System{&Menu{Scene: Pause, Choices: []Choice{
				{game.ActionPause, (*world.World).PopScene},
				{game.ActionRestart, newGame},
				{game.ActionQuit, toTitle},
			}}}
		},
	}
}
