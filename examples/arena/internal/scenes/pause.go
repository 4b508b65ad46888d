package scenes

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// enterPause needs no code to stop the rules: the systems of a covered scene rest. It stops
// tweens and particles, and not the world, whose clock decides the steps of a recorded game.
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
	return w.AddSystem(&holdParticles{}, world.Unpausable())
}

// holdParticles gives the particles a frame of no length, in which they are drawn where they are.
type holdParticles struct{ system.Base }

func (s *holdParticles) OnAfterUpdate(float64) {
	if w := s.World(); !w.Paused() {
		w.System(particles.EmitterSystem).OnUpdate(0)
	}
}

func leavePause(w *world.World) { w.SetSystemEnabled(w.System(tween.StepSystem), true) }
