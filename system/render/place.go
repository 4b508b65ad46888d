package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// placement says where the pose that was last sent for a mesh is kept.
type placement uint8

const (
	unplaced placement = iota
	byLocal            // in sentMesh.local
	byMatrix           // in meshes.matrices
)

// place sends e's pose, if that has changed.
func (s *meshes) place(e entity.Entity, sent *sentMesh) {
	if s.outbox.full() {
		s.outbox.flush(s.renderer)
	}
	if e.Parent() != (entity.Entity{}) {
		s.placeChild(e, sent)
		return
	}
	t, last := s.transforms.Get(e), &sent.local
	if t == nil || s.smoothed.Get(e) != nil {
		s.scratch = s.poses.drawn.Local(e)
		t = &s.scratch
	}
	switch {
	case sent.placed != byLocal || t.Rotation != last.Rotation || t.Scale != last.Scale:
		affine.Set(s.outbox.nextMatrix(), &t.Position, &t.Rotation, &t.Scale)
		if s.postMatrix(e, sent) {
			sent.placed, *last = byLocal, *t
		}
	case t.Position == last.Position:
	case finite(t.Position[0] + t.Position[1] + t.Position[2]):
		last.Position = t.Position
		s.outbox.postPosition(sent.handle, &t.Position)
	default:
		s.refusePose(e, sent)
	}
}

func (s *meshes) placeChild(e entity.Entity, sent *sentMesh) {
	m, last := s.outbox.nextMatrix(), s.matrices.At(e)
	s.poses.write(m, e)
	if (sent.placed != byMatrix || *m != *last) && s.postMatrix(e, sent) {
		sent.placed, *last = byMatrix, *m
	}
}

// postMatrix sends the outbox's next matrix, and reports whether it can be drawn.
func (s *meshes) postMatrix(e entity.Entity, sent *sentMesh) bool {
	if m := s.outbox.nextMatrix(); !finite(m[0] + m[5] + m[10] + m[12] + m[13] + m[14]) {
		s.refusePose(e, sent)
		return false
	}
	if sent.placed == unplaced {
		s.poseFaults.forget(e)
	}
	s.outbox.postMatrix(sent.handle)
	return true
}

var errNotFinite = errors.New("it, or that of an ancestor, holds a NaN or an infinity; was a zero vector normalised?")

func (s *meshes) refusePose(e entity.Entity, sent *sentMesh) {
	sent.placed = unplaced
	s.poseFaults.note(e, errNotFinite)
}

func finite(x float64) bool { return x*0 == 0 }

// outbox holds a few poses on their way to the renderer. Working them out and
// handing them over are each faster in a loop of their own.
type outbox struct {
	moved, turned int
	positions     [outboxSize]letter[mgl64.Vec3]
	matrices      [outboxSize]letter[mgl64.Mat4]
}

const outboxSize = 64

type letter[T any] struct {
	to   renderer.MeshHandle
	pose T
}

func (o *outbox) full() bool { return o.moved+o.turned == outboxSize }

func (o *outbox) nextMatrix() *mgl64.Mat4 { return &o.matrices[o.turned].pose }

func (o *outbox) postMatrix(to renderer.MeshHandle) {
	o.matrices[o.turned].to = to
	o.turned++
}

func (o *outbox) postPosition(to renderer.MeshHandle, position *mgl64.Vec3) {
	l := &o.positions[o.moved]
	l.to, l.pose = to, *position
	o.moved++
}

func (o *outbox) flush(r renderer.Meshes) {
	positions, matrices := o.positions[:o.moved], o.matrices[:o.turned]
	o.moved, o.turned = 0, 0
	for i := range positions {
		r.SetMeshPosition(positions[i].to, positions[i].pose)
	}
	for i := range matrices {
		r.SetMeshTransform(matrices[i].to, matrices[i].pose)
	}
}
