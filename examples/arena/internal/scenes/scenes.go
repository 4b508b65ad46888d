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
	GameOver = "game over"
)

// Start mounts the arena's plugins, adds its scenes and enters the title screen.
func Start(w *world.World) error {
	if err := w.Use(game.Plugin(), stats.Plugin()); err != nil {
		return err
	}
	if err := errors.Join(view.Register(w.Store()), entity.Register(w.Store(), "Ending", Ending{})); err != nil {
		return err
	}
	if err := w.AddScene(title(), play(), pause(), gameOver()); err != nil {
		return err
	}
	return w.SwitchScene(Title)
}
