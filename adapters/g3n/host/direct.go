//go:build cgo

package host

import (
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/renderer"
)

// This lets models have their skins bent on the graphics card, and particles be sent as squares.
func init() {
	direct.Through(func(r *Renderer) renderer.Meshes { return r.stage })
	direct.QuadsThrough(func(r *Renderer) renderer.Quads { return r.stage })
}
