package g3n

import (
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/renderer"
)

// This lets models have their skins bent on the graphics card.
func init() { direct.Through(func(r *Renderer) renderer.Meshes { return r.stage }) }
