package transform

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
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
		t.Rotation, t.Scale = split(m.Mat3(), t.scale())
	}
	entity.Add(heir, t)
}

// split returns the rotation and the scale that make m. The scale has the signs of like,
// but for that of X if m mirrors otherwise.
func split(m mgl64.Mat3, like mgl64.Vec3) (rotation mgl64.Quat, scale mgl64.Vec3) {
	for i := range scale {
		scale[i] = math.Copysign(max(m.Col(i).Len(), vanishing), like[i])
	}
	if m.Det()*scale[0]*scale[1]*scale[2] < 0 {
		scale[0] = -scale[0]
	}
	turn := m.Mul3(mgl64.Diag3(mgl64.Vec3{1 / scale[0], 1 / scale[1], 1 / scale[2]}))
	for i := range scale { // an axis that was scaled to nothing stands across the other two
		if m.Col(i) == (mgl64.Vec3{}) {
			turn.SetCol(i, turn.Col((i+1)%3).Cross(turn.Col((i+2)%3)))
		}
	}
	return mgl64.Mat4ToQuat(turn.Mat4()).Normalize(), scale
}
