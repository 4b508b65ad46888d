package g3n

import "github.com/orrery-ecs/orrery/renderer"

var _ renderer.Quads = (*Renderer)(nil)

// DrawQuads implements [renderer.Quads].
func (r *Renderer) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	return r.stage.DrawQuads(style, quads)
}
