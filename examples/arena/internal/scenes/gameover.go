package scenes

import (
	"fmt"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/world"
)

func gameOver() world.Scene {
	return world.Scene{
		Name:  GameOver,
		Enter: enterGameOver,
		Systems: func() []world.System {
			return []world.System{&Menu{Scene: GameOver, Choices: []Choice{
				{game.ActionStart, newGame},
				{game.ActionRestart, newGame},
				{game.ActionQuit, toTitle},
			}}}
		},
	}
}

// enterGameOver reads the result from the play scene, which is still below it.
func enterGameOver(w *world.World) error {
	result := game.ResultOf(w)
	verdict, color := fmt.Sprint("Best ", result.Record.Best), game.Mist
	if result.Score.Points > 0 && result.Score.Points == result.Record.Best {
		verdict, color = "Your best yet", game.Yellow
	}

	panel(w, 340, game.Pink)
	caption(w, "GAME OVER", 64, game.Pink, -106)
	caption(w, fmt.Sprint(result.Score.Points, " points"), 36, game.Ice, -36)
	caption(w, fmt.Sprintf("Wave %d   ·   Kills %d   ·   Pickups %d", result.Wave, result.Score.Kills, result.Score.Pickups), 17, game.Mist, 8)
	caption(w, verdict, 17, color, 38)
	hints(w, 100, hint{"Enter", "play again"}, hint{"F9", "load"}, hint{"Q", "title screen"})
	return nil
}
