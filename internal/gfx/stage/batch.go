package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/renderer"
)

// Pose is the three rows of an affine matrix from a batch's geometry to the world.
type Pose [3]mgl32.Vec4

// Batch is like meshes, as two parallel arrays that are ready to upload. It may be empty.
type Batch struct {
	BatchKey
	Shared
	Poses []Pose
	Looks []Look
	// Figures is a third, if it has a Skin. Bends changes whenever they do.
	Figures []*Figure
	Bends   uint64
	// Version changes whenever what a volume sees of it may.
	Version uint64
	// PoseChanges and LookChanges are noted by the stage and reset by its painter.
	PoseChanges, LookChanges Changes

	meshes []renderer.MeshHandle
	filing
}

// Batches returns the batches, oldest first. The slice is good until the next change.
func (s *Stage) Batches() []*Batch { return s.assets.batches }

// Birth returns a number for mesh i of a batch that is less for an older mesh.
// Unlike i, it does not change as other meshes come and go.
func (s *Stage) Birth(b *Batch, i int) uint32 { return s.meshes.Get(b.meshes[i]).birth }

// place puts a mesh in the batch for key, and rewrites its pose and look there.
func (s *Stage) place(h renderer.MeshHandle, m *mesh, key BatchKey, look Look) {
	if m.batch == nil || m.batch.BatchKey != key {
		if m.batch != nil {
			s.unplace(m)
		}
		b := s.assets.batch(key)
		s.assets.use(b, +1)
		m.batch, m.index = b, len(b.meshes)
		b.meshes, b.Poses, b.Looks = append(b.meshes, h), append(b.Poses, Pose{}), append(b.Looks, Look{})
		s.index.admit(b)
	}
	if m.batch.Looks[m.index] = look; key.Skin != nil {
		m.batch.seat(m.index, s.figures[h])
	}
	m.batch.LookChanges.Note(m.index, len(m.batch.Looks))
	m.writePose()
	s.moved(m.batch, m.index)
}

// moved must follow a change of the pose of mesh i. It inlines.
func (s *Stage) moved(b *Batch, i int) {
	if b.Version++; b.PoseChanges.Few || b.unfiled.Few {
		s.noteMove(b, i)
	}
}

func (s *Stage) noteMove(b *Batch, i int) {
	b.PoseChanges.Note(i, len(b.Poses))
	s.reshaped(b, i)
}

// unplace takes a mesh out of its batch, whose last mesh fills the gap.
func (s *Stage) unplace(m *mesh) {
	b, i, last := m.batch, m.index, len(m.batch.meshes)-1
	s.index.drop(slotmap.Index(b.meshes[i]))
	b.meshes[i], b.Poses[i], b.Looks[i] = b.meshes[last], b.Poses[last], b.Looks[last]
	if s.meshes.Get(b.meshes[i]).index = i; b.Skin != nil {
		b.unseat(i)
	}
	b.meshes, b.Poses, b.Looks = b.meshes[:last], b.Poses[:last], b.Looks[:last]
	b.LookChanges.Note(i, last)
	s.moved(b, i)
	s.assets.use(b, -1)
}
