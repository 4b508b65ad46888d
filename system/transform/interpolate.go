package transform

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// Interpolated is the component for an entity that moves in OnFixedUpdate. It is
// drawn between its last two steps, and its children with it, so that it moves
// smoothly at any frame rate. Its [Transform] is never touched.
//
// An entity that is new, has a new parent or has [Static] is drawn as it stands, and so is a
// position, rotation or scale that was set outside the fixed steps. A scale that
// changes its sign flips at once, and does not shrink through 0 on the way.
type Interpolated struct {
	// Snap has the entity drawn as it stands until the next fixed step, which
	// clears it. [Teleport] sets it.
	Snap bool
}

// Teleport sets e's Position without e being drawn anywhere on the way. It gives
// e a [Transform] if it has none.
func Teleport(e entity.Entity, position mgl64.Vec3) {
	if t := entity.Get[Transform](e); t != nil {
		t.Position = position
	} else {
		entity.Add(e, Transform{Position: position})
	}
	if smooth := entity.Get[Interpolated](e); smooth != nil {
		smooth.Snap = true
	}
}

// Interpolator is the service that says where entities are drawn, for a system
// that draws by itself in OnRender. The rules of a game use [WorldPosition].
type Interpolator struct {
	transforms *entity.Column[Transform]
	marks      *entity.Column[Interpolated]
	statics    *entity.Column[Static]
	steps      *entity.Private[step]
	alpha      float64
}

// step is what the last fixed step did to an entity.
type step struct {
	parent entity.ID
	from   Transform
	to     Transform
}

// Local returns e's transform as it is drawn, or the identity if it has none.
func (in *Interpolator) Local(e entity.Entity) (drawn Transform) {
	t := in.transforms.Get(e)
	if t == nil {
		return drawn
	}
	drawn = *t
	if mark := in.marks.Get(e); mark != nil && !mark.Snap && in.statics.Get(e) == nil {
		if s := in.steps.Get(e); s != nil && s.parent == e.Parent().ID() {
			s.rewind(&drawn, in.alpha)
		}
	}
	return drawn
}

// rewind takes each part of t that is as the step left it back to a share alpha of the step.
func (s *step) rewind(t *Transform, alpha float64) {
	to := &s.to
	if t.Position == to.Position {
		lerp(&t.Position, &s.from.Position, alpha)
	}
	if t.Rotation != s.from.Rotation && t.Rotation == to.Rotation {
		t.Rotation = turn(s.from.rotation(), t.rotation(), alpha)
	}
	if t.Scale != s.from.Scale && t.Scale == to.Scale {
		from := s.from.scale()
		t.Scale = t.scale()
		for i := range from {
			if from[i]*t.Scale[i] < 0 {
				from[i] = -from[i]
			}
		}
		if lerp(&t.Scale, &from, alpha); t.Scale == (mgl64.Vec3{}) {
			t.SetScale(0)
		}
	}
}

// WorldMatrix is the function [WorldMatrix] for e as it is drawn.
func (in *Interpolator) WorldMatrix(e entity.Entity) mgl64.Mat4 {
	return inWorld(e, func(e entity.Entity) mgl64.Mat4 { return in.Local(e).Matrix() })
}

// WorldPosition is the function [WorldPosition] for e as it is drawn.
func (in *Interpolator) WorldPosition(e entity.Entity) mgl64.Vec3 {
	return in.WorldMatrix(e).Col(3).Vec3()
}

// lerp sets to to the point a share t of the way there.
func lerp(to, from *mgl64.Vec3, t float64) {
	for i := range to {
		to[i] = from[i] + (to[i]-from[i])*t
	}
}

// turn goes the short way from a to b.
func turn(a, b mgl64.Quat, t float64) mgl64.Quat {
	if a.Dot(b) < 0 {
		b = b.Scale(-1)
	}
	return mgl64.QuatNlerp(a, b, t)
}

type interpolation struct {
	system.Base
	service Interpolator
	stepped bool
	history history
}

func (*interpolation) Query() entity.Query {
	return entity.Query{Required: entity.Types(Transform{}, Interpolated{})}
}

func (s *interpolation) OnInitialize() error {
	s.service.transforms = entity.ColumnOf[Transform](s.World().Store())
	s.service.marks = entity.ColumnOf[Interpolated](s.World().Store())
	s.service.statics = entity.ColumnOf[Static](s.World().Store())
	s.service.steps = entity.NewPrivate[step](s.World().Store())
	return world.Provide(s.World(), &s.service)
}

func (s *interpolation) OnEntityRemoved(e entity.Entity) { s.service.steps.Remove(e) }

func (s *interpolation) OnFixedUpdate(float64) {
	s.stepped = true
	for chunk := range s.Entities().Chunks() {
		clear(entity.Slice[Interpolated](chunk))
		transforms := entity.Slice[Transform](chunk)
		for i := range transforms {
			e := chunk.Entity(i)
			last := s.service.steps.Ensure(e)
			last.parent, last.from = e.Parent().ID(), transforms[i]
		}
	}
}

// OnUpdate notes where the steps have left each entity, to tell later edits from theirs.
func (s *interpolation) OnUpdate(float64) {
	if !s.stepped {
		return
	}
	s.stepped = false
	for e, t := range entity.Each[Transform](s.Entities()) {
		if last := s.service.steps.Get(e); last != nil {
			last.to = *t
		}
	}
}

func (s *interpolation) OnRender(alpha float64) {
	s.service.alpha, s.history = alpha, history{system: s}
}
