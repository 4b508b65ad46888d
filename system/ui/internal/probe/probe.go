// Package probe is how uitest asks the plugin "ui" where its controls are.
package probe

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
)

// Reach is the service that scrolls a control into view, or says why a player could not work it.
type Reach func(which string) (Target, error)

// Target is a control within reach. Places are in screen points.
type Target struct {
	Entity entity.Entity
	Middle mgl64.Vec2
	// Knob returns where a slider has a value. For other controls it is nil.
	Knob func(value float64) mgl64.Vec2
}
