package transform

import "github.com/orrery-ecs/orrery/world"

// InterpolationSystem names the system that notes where [Interpolated] entities
// are before each fixed step. Its priority is -1000, so it runs before a game's
// systems unless they say [world.Before].
const InterpolationSystem = "transform.Interpolation"

// Plugin returns the plugin "transform", which adds [InterpolationSystem] and
// provides the [*Interpolator].
func Plugin() world.Plugin {
	return world.Plugin{Name: "transform", Mount: func(w *world.World) error {
		return w.AddSystem(&interpolation{}, world.Named(InterpolationSystem), world.Priority(-1000))
	}}
}
