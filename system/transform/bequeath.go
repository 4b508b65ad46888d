package transform

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

// Bequeath gives heir the Transform that will keep it where it is in the world once it has
// no parent. The world calls it for a world.Persistent entity whose ancestors go with their
// scene. A shear, from turning under an uneven scale, is lost.
func (Transform) Bequeath(heir entity.Entity) {
	above, m := WorldMatrix(heir.Parent()), WorldMatrix(heir)
	if above == mgl64.Ident4() {
		return
	}
	var t Transform
	if own := entity.Get[Transform](heir); own != nil {
		t = *own
	}
	t.Position = m.Col(3).Vec3()
	if above.Mat3() != mgl64.Ident3() {
		t.Rotation, t.Scale = affine.Split(m.Mat3(), t.scale())
	}
	entity.Add(heir, t)
}
