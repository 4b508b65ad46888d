package mock

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

var _ renderer.Meter = (*Renderer)(nil)

// MeshesInView returns those of [Renderer.Meshes] that would be drawn: they are not hidden, and
// the camera may see some of a box around them. One that is behind another still counts.
func (r *Renderer) MeshesInView() (meshes []Mesh) {
	for _, h := range r.stage.InView() {
		mesh, _ := r.Mesh(h)
		meshes = append(meshes, mesh)
	}
	slices.SortFunc(meshes, func(a, b Mesh) int { return cmp.Compare(slotmap.Index(a.Handle), slotmap.Index(b.Handle)) })
	return meshes
}

// DrawStats implements [renderer.Meter] for [Renderer.MeshesInView] alone, with no shadows or HUD:
// their triangles, and one call for all that are alike. The time is 0. The call is not recorded.
func (r *Renderer) DrawStats() (stats renderer.DrawStats) {
	var last *stage.Batch
	for b := range r.stage.InView() {
		if b != last {
			last = b
			stats.Calls++
		}
		if b.Geometry.Faced() {
			stats.Triangles += len(b.Geometry.Triangles().Indices) / 3
		}
	}
	return stats
}
