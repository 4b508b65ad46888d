package transform

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
)

// Reparent is e.SetParent, but e stays where it is in the world, as a thing that is picked up
// or dropped does. The zero Entity detaches it. It gives e a [Transform] if it needs one. A
// shear, from turning under an uneven scale, is lost.
//
// It fails, and changes nothing, where SetParent does, and if a new parent is scaled to
// nothing or has a place that is not finite.
func Reparent(e, parent entity.Entity) error {
	if parent == e.Parent() {
		return e.SetParent(parent)
	}
	change := WorldMatrix(parent).Inv()
	if change == (mgl64.Mat4{}) {
		return fmt.Errorf("transform: %v cannot keep its place under %v, which is scaled to nothing", e, parent)
	}
	if change.Det()*0 != 0 {
		return fmt.Errorf("transform: %v cannot keep its place under %v, whose place holds a NaN or an infinity", e, parent)
	}
	t, differs := carried(e, change.Mul4(WorldMatrix(e.Parent())), change.Mul4(WorldMatrix(e)))
	err := e.SetParent(parent)
	if err == nil && differs {
		entity.Add(e, t)
	}
	return err
}

// Bequeath gives heir the Transform that will keep it where it is in the world once it has
// no parent. The world calls it for a world.Persistent entity whose ancestors go with their
// scene. A shear, from turning under an uneven scale, is lost.
func (Transform) Bequeath(heir entity.Entity) {
	if t, differs := carried(heir, WorldMatrix(heir.Parent()), WorldMatrix(heir)); differs {
		entity.Add(heir, t)
	}
}

// carried returns e's transform in another space, to which above leads from its parent's and
// m from its own. If the spaces are only apart, its rotation and scale stay as they are written.
func carried(e entity.Entity, above, m mgl64.Mat4) (t Transform, differs bool) {
	if own := entity.Get[Transform](e); own != nil {
		t = *own
	}
	if above.Mat3() != mgl64.Ident3() {
		return split(m, t.scale()), true
	}
	t.Position = m.Col(3).Vec3()
	return t, above != mgl64.Ident4()
}
