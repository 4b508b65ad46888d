package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/transform"
)

// placement says where the pose that was last sent for a mesh is kept.
type placement uint8

const (
	unplaced placement = iota
	byLocal            // in sentMesh.local
	byMatrix           // in meshes.matrices
)

// place sends the whole pose of a mesh, whose own transform is t.
func (s *meshes) place(e entity.Entity, t *transform.Transform, above uint64, sent *sentMesh) {
	if sent.local, sent.above = *t, above; above != 0 {
		s.placeChild(e, sent)
		return
	}
	var m mgl64.Mat4
	if affine.Set(&m, &t.Position, &t.Rotation, &t.Scale); s.drawable(e, &m, sent) {
		sent.placed = byLocal
		s.renderer.SetMeshTransform(sent.handle, m)
	}
}

func (s *meshes) placeChild(e entity.Entity, sent *sentMesh) {
	m := s.poses.Matrix(e)
	if (shadow.Update(s.matrices.Ensure(e), m) || sent.placed != byMatrix) && s.drawable(e, m, sent) {
		sent.placed = byMatrix
		s.renderer.SetMeshTransform(sent.handle, *m)
	}
}

func (s *meshes) drawable(e entity.Entity, m *mgl64.Mat4, sent *sentMesh) bool {
	if !finite(m[0] + m[5] + m[10] + m[12] + m[13] + m[14]) {
		sent.placed = unplaced
		s.poseFaults.note(e, errNotFinite)
		return false
	}
	if sent.placed == unplaced {
		s.poseFaults.forget(e)
	}
	return true
}

var errNotFinite = errors.New("it, or that of an ancestor, holds a NaN or an infinity; was a zero vector normalised?")

func finite(x float64) bool { return x*0 == 0 }
