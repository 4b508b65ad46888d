// Package headless is the renderer of a world that was given none.
//
//	r := headless.New()
//	h, err := r.CreateMesh(renderer.MeshSpec{}) // kept and pickable, never drawn
package headless

import (
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// New returns an adapter that validates, picks and projects as the others do,
// but has no input, draws nothing and reads no texture.
func New() renderer.RendererAdapter { return stage.New() }

// Is reports whether r came from [New].
func Is(r renderer.RendererAdapter) bool {
	_, ok := r.(*stage.Stage)
	return ok
}
