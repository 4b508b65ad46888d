// Package sight lets the plugin that knows where walls are have a say in where a camera stands, between
// the camera's move and its being sent to the renderer.
package sight

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Guard keeps a camera out of walls.
type Guard interface {
	// Watch looks at the walls about a view that has just moved, dt seconds after the last.
	Watch(camera, target entity.Entity, view renderer.Camera, dt float64)
	// Amend returns the view as the last Watch would have it. It changes nothing.
	Amend(camera entity.Entity, view renderer.Camera) renderer.Camera
}

// Post is where a world's Guard stands, if it has one.
type Post struct{ Guard Guard }

// PostOf returns the world's Post, whichever of the two plugins mounts first.
func PostOf(w *world.World) (*Post, error) {
	if post, err := world.Service[*Post](w); err == nil {
		return post, nil
	}
	post := &Post{}
	return post, world.Provide(w, post)
}
