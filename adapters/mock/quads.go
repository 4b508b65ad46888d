package mock

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

var _ renderer.Quads = (*Renderer)(nil)

// Quad is a copy of a particle, a sprite or another quad, with the style that it was drawn in.
type Quad struct {
	renderer.Quad
	Style renderer.QuadStyle
}

// DrawQuads implements [renderer.Quads].
func (r *Renderer) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	if r.recording {
		r.record("DrawQuads", style, slices.Clone(quads))
	}
	if err := r.failure("DrawQuads"); err != nil {
		return err
	}
	return r.stage.DrawQuads(style, quads)
}

// Quads returns the quads for the next Draw, or if there are none yet, those of the last. The
// solid ones come first, and otherwise they are in the order in which they were given.
func (r *Renderer) Quads() (quads []Quad) {
	solid, blended := r.stage.QuadLists()
	for _, list := range [...]*stage.QuadList{solid, blended} {
		whole, i := make([]renderer.Quad, len(list.Heads)), 0
		for _, group := range list.Groups {
			stage.JoinQuads(whole[i:], list.Heads[i:group.End], list.TailsOf(&group, i, group.End))
			for ; i < group.End; i++ {
				quads = append(quads, Quad{whole[i], group.Style})
			}
		}
	}
	return quads
}
