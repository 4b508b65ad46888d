package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/internal/pose"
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
func (s *meshes) place(e entity.Entity, t *transform.Transform, above *pose.Parent, sent *sentMesh) {
	moved := above.Stamp == sent.above && t.Position != sent.local.Position
	sent.local, sent.above = *t, above.Stamp
	var m mgl64.Mat4
	affine.Set(&m, &t.Position, &t.Rotation, &t.Scale)
	placed := byLocal
	if above.Stamp != 0 {
		above.Carry(&m)
		last := s.matrices.Ensure(e)
		if !moved && sent.placed == byMatrix && *last == m { // To read it is slow, and needless after a move.
			return
		}
		*last, placed = m, byMatrix
	}
	if s.drawable(e, &m, sent) {
		sent.placed = placed
		s.renderer.SetMeshTransform(sent.handle, m)
	}
}

func (s *meshes) drawable(e entity.Entity, m *mgl64.Mat4, sent *sentMesh) bool {
	if !finite(m[0] + m[5] + m[10] + m[12] + m[13] + m[14]) {
		sent.placed = unplaced
		s.poseFaults.Note(e, errNotFinite)
		return false
	}
	if sent.placed == unplaced {
		s.poseFaults.Forget(e)
	}
	return true
}

var errNotFinite = errors.New("it, or that of an ancestor, holds a NaN or an infinity; was a zero vector normalised?")

func finite(x float64) bool { return x*0 == 0 }
