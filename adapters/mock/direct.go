package mock

import (
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// This lets the inspector sketch what a mock would draw, and particles go straight to the stage while
// no test listens for their calls.
func init() {
	direct.QuadsThrough(func(r *Renderer) renderer.Quads {
		if r.recording || r.failures["DrawQuads"].err != nil {
			return nil
		}
		return r.stage
	})
	direct.OfMock = func(r renderer.RendererAdapter) *stage.Stage {
		if inner, ok := renderer.As[*Renderer](r); ok {
			return inner.stage
		}
		return nil
	}
}
