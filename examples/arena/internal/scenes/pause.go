package scenes

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// enterPause needs no code to stop the rules: the systems of a covered scene rest. It stops
// the tweens alone, and not the world, whose clock decides the steps of a recorded game.
func enterPause(w *world.World) error {
	spawnMenu(w,
		caption("PAUSED", 48, game.Ice),
		button(w, "Resume", (*world.World).PopScene, back...),
		button(w, "Restart", newGame, renderer.KeyR),
		button(w, "Settings", toSettings),
		button(w, "Title screen", toTitle, renderer.KeyQ),
		spread.With(hint("Esc", "resume"), hint("F5", "save"), hint("F9", "load"), hint("R", "restart"), hint("Q", "title")),
	)
	w.SetSystemEnabled(w.System(tween.StepSystem), false)
	return nil
}

func leavePause(w *world.World) { w.SetSystemEnabled(w.System(tween.StepSystem), true) }
