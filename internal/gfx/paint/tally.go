package paint

import (
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// tally is a device that counts what is drawn with it.
type tally struct{ device.Device }

// begin starts a frame.
func (t *tally) begin() {}

// end ends a frame.
func (t *tally) end(*stage.Stage) {}
