package render

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
)

// dueMesh is a mesh as the last pass found it.
type dueMesh struct {
	spec  specRef
	marks pose.Marks
	local transform.Transform
	above pose.Parent
}

// putOff is a pass that only takes notes.
func (s *meshes) putOff() {
	s.behind = true
	for _, e := range s.newcomers { // first, so that they keep their order
		if s.Entities().Has(e) {
			s.note(e, s.meshes.Get(e), true)
		}
	}
	s.newcomers = s.newcomers[:0]
	if s.roster.begin() {
		s.roster.visit(func(e entity.Entity) bool {
			return s.note(e, s.meshes.Get(e), false)&staticMark != 0 && atRest(s.poses, e)
		})
		return
	}
	for e, mesh := range entity.Each[Mesh](s.Entities()) {
		s.note(e, mesh, false)
	}
}

// note is update for putOff. Unless forced, it takes no note of a mesh that the renderer has as it is.
func (s *meshes) note(e entity.Entity, mesh *Mesh, forced bool) pose.Marks {
	sent, local := s.sent.Get(e), s.drawn.Local(e)
	var above *pose.Parent
	if sent != nil {
		above = s.poses.Above(e, sent.parent)
	} else {
		above = s.poses.Of(e.Parent())
	}
	marks := above.Marks
	if s.anyMarked {
		marks |= s.markers.of(e)
	}
	due := s.due.Get(e)
	if due == nil {
		mayLackFinish := marks&staticMark != 0 && mesh.hasFinish()
		if !forced && !mayLackFinish && sent != nil && sent.marks == marks && sent.isAt(&local, above) && !s.specs.get(sent.spec).Differs(mesh) {
			return marks
		}
		due = s.due.add(e)
	}
	if old := due.spec; old == 0 || s.specs.get(old).Differs(mesh) {
		if sent != nil && !s.specs.get(sent.spec).Differs(mesh) {
			due.spec = s.specs.share(sent.spec)
		} else {
			due.spec = s.specs.hold(mesh)
		}
		s.specs.release(old)
	}
	if due.marks, due.local = marks, local; due.above.Stamp != above.Stamp {
		due.above = *above
	}
	return marks
}

func (sent *sentMesh) isAt(local *transform.Transform, above *pose.Parent) bool {
	return sent.placed != unplaced && sent.above == above.Stamp && sent.local == *local
}

func (s *meshes) dropDue(e entity.Entity) {
	if due := s.due.Get(e); due != nil {
		s.specs.release(due.spec)
		s.due.Remove(e)
	}
}

// rewound takes note of the frame that a restore has gone to. A pass has begun.
func (s *meshes) rewound() {
	s.putOff()
	for e := range s.unseen.all {
		s.note(e, s.meshes.Get(e), true)
		s.due.Get(e).marks |= hiddenMark
		s.roster.wake(e)
	}
}

// flush sends the notes.
func (s *meshes) flush() {
	if s.spent.flush(); !s.behind {
		return
	}
	s.finishes.doubt()
	s.due.drain(func(e entity.Entity, due *dueMesh) {
		mesh, sent := *s.specs.get(due.spec).Value(), s.sent.Get(e)
		if sent == nil {
			sent = s.admit(e)
		}
		if s.mark(e, &mesh, sent, due.marks); sent.spec == 0 || s.specs.get(sent.spec).Differs(&mesh) {
			s.sendSpec(e, &mesh, sent)
		}
		if sent.handle != 0 && !sent.isAt(&due.local, &due.above) {
			s.place(e, &due.local, &due.above, sent)
		}
		s.specs.release(due.spec)
	})
}

// resume has a real frame look at all that was put off.
func (s *meshes) resume() {
	if s.spent.flush(); !s.behind {
		return
	}
	s.behind = false
	since := len(s.newcomers)
	s.due.drain(func(e entity.Entity, due *dueMesh) {
		s.specs.release(due.spec)
		if s.roster.wake(e); s.sent.Get(e) == nil && s.meshes.Get(e).mayCover() {
			s.newcomers = append(s.newcomers, e)
		}
	})
	if since > 0 && since < len(s.newcomers) {
		s.newcomers = slices.Concat(s.newcomers[since:], s.newcomers[:since])
	}
	if s.roster.on && s.finishes.anyStaticEdited() {
		for e, mesh := range entity.Each[Mesh](s.Entities()) {
			if s.finishes.edited(&mesh.Material) {
				s.roster.wake(e)
			}
		}
	}
}
