package transform

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// InterpolationSystem names the system that notes where [Interpolated] entities
// are before each fixed step. Its priority is -1000, so it runs before a game's
// systems unless they say [world.Before].
const InterpolationSystem = "transform.Interpolation"

// Plugin returns the plugin "transform", which adds [InterpolationSystem],
// provides the [*Interpolator], and registers the components: Transform,
// Interpolated and transform.Static.
func Plugin() world.Plugin {
	return world.Plugin{Name: "transform", Mount: func(w *world.World) error {
		s := &interpolation{}
		if err := w.AddSystem(s, world.Named(InterpolationSystem), world.Priority(-1000)); err != nil {
			return err
		}
		s.history.system = s
		return errors.Join(
			entity.Register(w.Store(), "Transform", Transform{}),
			entity.Register(w.Store(), "Interpolated", Interpolated{}),
			entity.Register(w.Store(), "transform.Static", Static{}, entity.Alias("Static")),
			save.Keep(w, InterpolationSystem, &s.history, save.NotRewound()),
			save.Keep(w, "transform.Alpha", &s.service.alpha, save.NotSaved()),
		)
	}}
}
