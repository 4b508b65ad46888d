package scenes

import (
	"fmt"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// enterGameOver reads the result from the play scene, which is still below it.
func enterGameOver(w *world.World) error {
	result := game.ResultOf(w)
	verdict, color := fmt.Sprint("Best ", result.Record.Best), game.Mist
	if result.Score.Points > 0 && result.Score.Points == result.Record.Best {
		verdict, color = "Your best yet", game.Yellow
	}

	spawnMenu(w,
		caption("GAME OVER", 56, game.Pink),
		caption(fmt.Sprint(result.Score.Points, " points"), 36, game.Ice),
		caption(fmt.Sprintf("Wave %d   ·   Kills %d   ·   Pickups %d", result.Wave, result.Score.Kills, result.Score.Pickups), 17, game.Mist),
		caption(verdict, 17, color),
		button(w, "Play again", newGame, renderer.KeyR),
		button(w, "Title screen", toTitle, renderer.KeyQ),
		spread.With(hint("Enter", "play again"), hint("Z", "rewind"), hint("F9", "load"), hint("Q", "title")),
	)
	return nil
}
