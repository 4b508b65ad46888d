package particles

import (
	"errors"

	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// Plugin returns the plugin "particles", which adds the systems of this package, and registers its
// components under their qualified names. It requires [render.Plugin].
func Plugin() world.Plugin {
	return world.Plugin{Name: "particles", Requires: []world.Plugin{render.Plugin()}, Mount: mount}
}

func mount(w *world.World) error {
	c, err := newCanvas(w)
	if err != nil {
		return err
	}
	return errors.Join(
		mountEmitters(w, c),
		mountSprites(w, c),
	)
}
