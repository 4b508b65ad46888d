package tween

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// StepSystem names the system that plays tweens, in OnFixedUpdate. Its priority is -500, so a
// game's systems and the physics see what it has moved in the same step. A pause stops it; a pushed
// scene does only if it Pauses.
const StepSystem = "tween.Step"

// Plugin returns the plugin "tween", which adds [StepSystem] and one for the tweens that are
// Unpausable, and registers the component as "tween.Tween". It requires [transform.Plugin].
func Plugin() world.Plugin {
	return world.Plugin{Name: "tween", Requires: []world.Plugin{transform.Plugin()}, Mount: func(w *world.World) error {
		targets, faults := newTargets(w.Store()), fault.NewLog(w)
		return errors.Join(
			entity.Register(w.Store(), "tween.Tween", Tween{}, entity.Alias("Tween")),
			w.AddSystem(&stepper{player{targets: targets, faults: faults}}, world.Named(StepSystem), world.Priority(-500)),
			w.AddSystem(&unpausable{player{targets: targets, faults: faults}}, world.Named("tween.Unpausable"), world.Priority(-500), world.Unpausable()),
		)
	}}
}
