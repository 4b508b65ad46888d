package render

import (
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/modal"
	"github.com/orrery-ecs/orrery/world"
)

// captor holds the cursor for an [Orbit] with MouseLook. It mirrors the window, so it is in no snapshot.
type captor struct {
	menu   *modal.Sign
	wanted bool
}

func (c *captor) follow(w *world.World, in *world.Input, wanted bool) {
	wanted = wanted && (c.menu.Shows == nil || !c.menu.Shows())
	if c.menu.Freed {
		c.wanted, c.menu.Freed = false, false
	}
	switch {
	case wanted && !c.wanted, wanted && !in.CursorCaptured() && in.JustPressed(renderer.MouseLeft):
		w.Window().SetCursor(renderer.CursorCaptured)
	case c.wanted && !wanted, wanted && in.JustPressed(renderer.KeyEscape):
		w.Window().SetCursor(renderer.CursorVisible)
	}
	c.wanted = wanted
}
