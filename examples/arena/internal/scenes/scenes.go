package scenes

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/world"
)

// The names of the scenes.
const (
	Title    = "title"
	Play     = "play"
	Pause    = "pause"
	Settings = "settings"
	GameOver = "game over"
)

// Start mounts the arena's plugins, adds its scenes and enters the title screen.
func Start(w *world.World) error {
	if err := w.Use(game.Plugin(), stats.Plugin()); err != nil {
		return err
	}
	err := errors.Join(
		entity.Register(w.Store(), "Rig", view.Rig{}), entity.Register(w.Store(), "Ending", Ending{}), registerOld(w.Store()),
		w.AddScene(
			world.Scene{Name: Title, Enter: enterTitle},
			world.Scene{Name: Play, Enter: enterPlay, Systems: playSystems},
			world.Scene{Name: Pause, Enter: enterPause, Leave: leavePause},
			world.Scene{Name: Settings, Enter: enterSettings, Unsaved: true},
			world.Scene{Name: GameOver, Enter: enterGameOver},
		),
	)
	if err != nil {
		return err
	}
	return w.SwitchScene(Title)
}

// check reports a change of scene that was refused.
func check(w *world.World, err error) {
	if err != nil {
		w.Report(world.LevelError, "arena.scene", "%w", err)
	}
}
