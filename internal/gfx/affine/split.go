package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vanishing is a scale too small to see, which stands in for 0.
const Vanishing = 1e-9

// Split returns the rotation and the scale that make m. The scale has the signs of like,
// but for that of X if m mirrors otherwise.
func Split(m mgl64.Mat3, like mgl64.Vec3) (rotation mgl64.Quat, scale mgl64.Vec3) {
	for i := range scale {
		scale[i] = math.Copysign(max(m.Col(i).Len(), Vanishing), like[i])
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
