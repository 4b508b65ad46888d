package render

import (
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// standstill tells a frame that a history holds still. What goes on in a pause must not go on in
// such a frame, since a rollback does not play it again.
type standstill struct {
	world *world.World
	ended uint64 // the frame that was last rendered, loaded or restored
}

// now reports whether the frame under way has not been counted.
func (s *standstill) now() bool { return s.world.Frame() == s.ended }

func (s *standstill) endFrame() { s.ended = s.world.Frame() }

// followLeaps has each load and restore end a frame. It keeps no state.
func (s *standstill) followLeaps() error {
	none := func() (state, needed bool) { return false, false }
	return save.KeepFunc(s.world, "render.standstill", none, func(bool) { s.endFrame() }, save.NotSaved())
}
