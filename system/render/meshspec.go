package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/pose"
)

// mark takes up a mesh's marks.
func (s *meshes) mark(e entity.Entity, mesh *Mesh, sent *sentMesh, marks pose.Marks) {
	old := sent.marks
	if sent.marks = marks; sent.spec == 0 {
		return
	}
	if (old^marks)&hiddenMark != 0 && sent.handle != 0 {
		s.renderer.SetMeshVisible(sent.handle, !sent.specOf(s.specs.get(sent.spec).Value()).Hidden)
	}
	if (old|marks)&staticMark != 0 && mesh.hasFinish() {
		s.catchUp(e, mesh, sent)
	}
}

// catchUp sends the finish of a mesh that may have slept through an edit of it, or is about to.
func (s *meshes) catchUp(e entity.Entity, mesh *Mesh, sent *sentMesh) {
	s.finishes.noteStatic(&mesh.Material)
	seen := s.caughtUp.Ensure(e)
	if *seen == s.edits {
		return
	}
	if *seen = s.edits; s.specs.get(sent.spec).Differs(mesh) {
		s.sendSpec(e, mesh, sent)
	}
	s.refinish(e, mesh, sent)
}

// specOf returns what the renderer is to have for a mesh.
func (sent *sentMesh) specOf(mesh *Mesh) renderer.MeshSpec {
	spec := renderer.MeshSpec(*mesh)
	spec.Hidden = spec.Hidden || sent.marks&hiddenMark != 0
	return spec
}

func (s *meshes) sendSpec(e entity.Entity, mesh *Mesh, sent *sentMesh) {
	if sent.spec == 0 || *mesh != *s.specs.get(sent.spec).Value() {
		sent.refused = !s.specFaults.Note(e, s.send(e, sent.specOf(mesh), sent))
	}
	old := sent.spec
	sent.spec = s.specs.hold(mesh) // first, so that what both point at stays watched
	s.specs.release(old)
	if sent.marks&staticMark != 0 {
		s.finishes.noteStatic(&mesh.Material)
	}
}

// refinishEdited sends again the meshes that are awake, and whose materials point at
// something that has been edited.
func (s *meshes) refinishEdited() {
	if s.roster.on {
		for _, e := range s.roster.awake {
			s.refinishIfEdited(e)
		}
		return
	}
	for e := range s.Entities().All() {
		s.refinishIfEdited(e)
	}
}

func (s *meshes) refinishIfEdited(e entity.Entity) {
	if mesh, sent := s.meshes.Get(e), s.sent.Get(e); sent != nil && mesh.hasFinish() && s.finishes.edited(&mesh.Material) {
		s.refinish(e, mesh, sent)
	}
}

func (s *meshes) refinish(e entity.Entity, mesh *Mesh, sent *sentMesh) {
	if sent.refused {
		sent.refused = !s.specFaults.Note(e, s.send(e, sent.specOf(mesh), sent))
	} else {
		sent.refused = !s.specFaults.Note(e, s.renderer.SetMeshMaterial(sent.handle, mesh.Material))
	}
}

// send makes the smallest call that brings the renderer up to date.
func (s *meshes) send(e entity.Entity, spec renderer.MeshSpec, sent *sentMesh) (err error) {
	if sent.handle == 0 {
		sent.handle, err = s.renderer.CreateMesh(spec)
		s.owners.add(sent.handle, e)
		return err
	}
	old := sent.specOf(s.specs.get(sent.spec).Value())
	repainted, toggled := old, old
	repainted.Material, toggled.Hidden = spec.Material, spec.Hidden
	switch {
	case !sent.refused && spec == toggled:
		s.renderer.SetMeshVisible(sent.handle, !spec.Hidden)
		return nil
	case !sent.refused && spec == repainted:
		return s.renderer.SetMeshMaterial(sent.handle, spec.Material)
	default:
		return s.renderer.SetMesh(sent.handle, spec)
	}
}
