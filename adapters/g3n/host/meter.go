//go:build cgo

package host

import "github.com/orrery-ecs/orrery/renderer"

var _ renderer.Meter = (*Renderer)(nil)

// DrawStats implements [renderer.Meter]. The time includes that of g3n's sky and nodes; the calls
// and triangles are only the world's.
func (r *Renderer) DrawStats() renderer.DrawStats { return r.stage.Painted }
