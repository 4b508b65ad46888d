package g3n

import "github.com/orrery-ecs/orrery/renderer"

var _ renderer.Meter = (*Renderer)(nil)

// DrawStats implements [renderer.Meter].
func (r *Renderer) DrawStats() renderer.DrawStats { return r.stage.Painted }
