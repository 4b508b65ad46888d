package input

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Mover is the component that walks an entity along [Actions.AnalogMove], in its
// parent's space: by default with WASD and the arrows. An entity with no
// [transform.Transform] gets one when it first moves.
//
// In a scene file "KeyboardMover" is a shorthand for it, in which faceMotion is true
// by default and a speed of 0 stands still.
type Mover struct {
	// Speed is in units a second, for a key or a stick at full tilt. Default 4.
	Speed float64
	// FaceMotion turns the entity's forward to the way it walks.
	FaceMotion bool
	// Off makes it ignore the keys. Use it for a speed of 0.
	Off bool
}

const defaultSpeed = 4

type mover struct {
	system.Base
	actions *Actions
}

func (*mover) Query() entity.Query { return entity.Query{Required: entity.Types(Mover{})} }

func (s *mover) OnUpdate(dt float64) {
	direction := s.actions.AnalogMove()
	if dt == 0 || direction == (mgl64.Vec3{}) {
		return
	}
	for e, m := range entity.Each[Mover](s.Entities()) {
		if m.Off {
			continue
		}
		t := entity.Get[transform.Transform](e)
		if t == nil {
			t = entity.Add(e, transform.Transform{})
		}
		t.Translate(direction.Mul(cmp.Or(m.Speed, defaultSpeed) * dt))
		if m.FaceMotion {
			t.Face(direction)
		}
	}
}
