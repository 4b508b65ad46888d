package particles

import (
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// tray takes a batch of quads to the adapter. For a stock one they are made in its stage's own
// memory, and squares need no tails. Any other is given whole quads.
type tray struct {
	adapter renderer.Quads
	stage   *stage.Stage // nil unless the batch lies there

	heads [batch]stage.QuadHead
	tails [batch]stage.QuadTail
	whole [batch]renderer.Quad
}

// room returns room for n quads, which holds anything.
func (t *tray) room(n int) ([]stage.QuadHead, []stage.QuadTail) {
	if t.stage = direct.QuadStage(t.adapter); t.stage != nil {
		return t.stage.SpareQuads(n)
	}
	return t.heads[:n], t.tails[:n]
}

// draw shows the start of the room. With no tails they are squares.
func (t *tray) draw(style renderer.QuadStyle, heads []stage.QuadHead, tails []stage.QuadTail) error {
	if t.stage != nil {
		return t.stage.DrawSpareQuads(style, len(heads), len(tails) == 0)
	}
	quads := t.whole[:len(heads)]
	stage.JoinQuads(quads, heads, tails)
	return t.adapter.DrawQuads(style, quads)
}
