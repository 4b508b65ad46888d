package mock

import (
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// This lets the inspector sketch what a mock would draw.
func init() {
	direct.OfMock = func(r renderer.RendererAdapter) *stage.Stage {
		if inner, ok := renderer.As[*Renderer](r); ok {
			return inner.stage
		}
		return nil
	}
}
