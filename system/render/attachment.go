package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Attachment is the component that holds an entity to a bone of its parent's [Model].
//
//	w.Spawn(render.Model{Path: "sword.glb"}, render.Attachment{Bone: "Hand"}, entity.ChildOf(knight))
//
// The plugin writes the entity's Transform, at the start of each phase and fixed step and just
// before drawing. From OnRender until the next frame that is the bone as it is drawn; otherwise
// it is the bone at the last fixed step. For that clock, a parent that has no [Animator] is given one.
//
// A mistake is reported once, under the code "render.attachment", and the entity stays where it is.
type Attachment struct {
	// Bone is any of [model.Model.Nodes].
	Bone string
	// Offset places the entity in the bone's space, which has the bone's scale.
	Offset transform.Transform
}

// attachments moves entities to their bones.
type attachments struct {
	system.Base
	models     *models
	mixer      *mixer
	complaints complaints
}

func (*attachments) Query() entity.Query {
	return entity.Query{Required: entity.Types(Attachment{})}
}

func (s *attachments) OnRender(float64) {
	s.settle()
	s.complaints.Report("render.attachment", "attachment")
}

// enlist adds the components that attachments and their parents lack.
func (s *attachments) enlist() {
	for e := range s.Entities().All() {
		if parent := e.Parent(); entity.Has[Model](parent) && !entity.Has[Animator](parent) {
			entity.Add(parent, Animator{})
		}
		if !entity.Has[transform.Transform](e) {
			entity.Add(e, transform.Transform{})
		}
	}
}

func (s *attachments) settle() {
	if s.Entities().Len() == 0 {
		return
	}
	s.enlist()
	for e, a := range entity.Each[Attachment](s.Entities()) {
		bone, ok := s.boneOf(e, a.Bone)
		t := entity.Get[transform.Transform](e)
		if !ok || t == nil {
			continue
		}
		place := a.Offset.Matrix()
		affine.Prepend(&place, &bone)
		if !s.complaints.unless(finite(place.Det()+place.Col(3).Len()), e, "its Offset from bone %q holds a NaN or an infinity", a.Bone) {
			continue
		}
		t.Position = place.Col(3).Vec3()
		t.Rotation, t.Scale = affine.Split(place.Mat3(), mgl64.Vec3{1, 1, 1})
		if smooth := entity.Get[transform.Interpolated](e); smooth != nil {
			smooth.Snap = true // It is smooth already, and would trail the bone.
		}
	}
}

// boneOf returns where a bone is in the space of e's parent.
func (s *attachments) boneOf(e entity.Entity, name string) (bone mgl64.Mat4, ok bool) {
	parent := e.Parent()
	m := entity.Get[Model](parent)
	s.complaints.unless(m != nil, e, "it needs a parent whose Model has the bone %q; give it one with entity.ChildOf", name)
	if !s.models.Entities().Has(parent) {
		return bone, false
	}
	shown := s.models.shownOf(parent)
	s.models.open(m, shown)
	c, ok := s.mixer.characterOf(parent, m, shown)
	if !ok {
		return bone, false
	}
	if _, ok = lookUp(&s.complaints, e, &c.names.bones, "bone", name); !ok {
		return bone, false
	}
	state := model.State{Transform: mgl64.Ident4(), Mix: s.mixer.pose(&c)}
	m.face(&state.Transform)
	bone, err := c.names.model.Node(name, state)
	return bone, err == nil
}
