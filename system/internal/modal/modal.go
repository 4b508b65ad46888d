// Package modal lets the plugin that has menus tell a camera to leave the cursor to one.
package modal

import "github.com/orrery-ecs/orrery/world"

// Sign says whether a world has a menu that needs the cursor.
type Sign struct {
	// Shows is nil in a world without menus.
	Shows func() bool
	// Freed says that a menu has taken the cursor since the camera last looked, which it does not in a frame that is held still.
	Freed bool
}

// SignOf returns the world's Sign, whichever of the two plugins mounts first.
func SignOf(w *world.World) (*Sign, error) {
	if sign, err := world.Service[*Sign](w); err == nil {
		return sign, nil
	}
	sign := &Sign{}
	return sign, world.Provide(w, sign)
}
