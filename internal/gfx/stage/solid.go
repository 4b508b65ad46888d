package stage

import (
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

// Solid is a mesh as it is drawn.
type Solid struct {
	// Triangles are bent by its skin, if it has one. They are good until the stage changes.
	Triangles   *shape.Triangles
	Pose        Pose
	Look        Look
	DoubleSided bool
	Mirrored    bool
}

// Solid returns the mesh of h, hidden or not. ok is false if it is not live.
func (s *Stage) Solid(h renderer.MeshHandle) (solid Solid, ok bool) {
	m := s.meshes.Get(h)
	if m == nil {
		return solid, false
	}
	b := m.batch
	triangles := b.Geometry.Triangles()
	if b.Skin != nil {
		triangles, _ = b.Figures[m.index].bent()
	}
	return Solid{triangles, b.Poses[m.index], b.Looks[m.index], b.DoubleSided, b.Mirrored}, true
}
