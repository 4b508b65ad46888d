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

func (s *meshes) placeRoot(e entity.Entity, t *transform.Transform, sent *sentMesh) {
	switch last := sent.local.Value(); {
	case sent.placed != byLocal || t.Rotation != last.Rotation || t.Scale != last.Scale:
		var m mgl64.Mat4
		affine.Set(&m, &t.Position, &t.Rotation, &t.Scale)
		if s.drawable(e, &m, sent) {
			sent.placed = byLocal
			sent.local.Take(t)
			s.renderer.SetMeshTransform(sent.handle, m)
		}
	case t.Position == last.Position:
	case finite(t.Position[0] + t.Position[1] + t.Position[2]):
		sent.local.Take(t)
		s.renderer.SetMeshPosition(sent.handle, t.Position)
	default:
		s.refusePose(e, sent)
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
		s.refusePose(e, sent)
		return false
	}
	if sent.placed == unplaced {
		s.poseFaults.forget(e)
	}
	return true
}

var errNotFinite = errors.New("it, or that of an ancestor, holds a NaN or an infinity; was a zero vector normalised?")

func (s *meshes) refusePose(e entity.Entity, sent *sentMesh) {
	sent.placed = unplaced
	s.poseFaults.note(e, errNotFinite)
}

func finite(x float64) bool { return x*0 == 0 }
