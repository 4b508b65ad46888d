package runner

import (
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/renderer"
)

// The wrappers change only the input, so skins are bent on the graphics card as without them.
func init() {
	direct.Through(func(r switchedWindow) renderer.Meshes { return r.Renderer })
	direct.Through(func(r switchedOwn) renderer.Meshes { return r.RendererAdapter })
	direct.QuadsThrough(func(r switchedWindow) renderer.Quads {
		if r.thrift.undrawn > 0 {
			return nil
		}
		return r.Renderer
	})
}
