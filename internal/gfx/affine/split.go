package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vanishing is a scale too small to see, which stands in for 0.
const Vanishing = 1e-9

// flat is the volume between unit axes below which they count as lying in one plane.
const flat = 1e-9

// Split returns the rotation and the scale that make m. The scale has the signs of like,
// but for that of X if m mirrors otherwise. The rotation has unit length even if m flattens space.
func Split(m mgl64.Mat3, like mgl64.Vec3) (rotation mgl64.Quat, scale mgl64.Vec3) {
	var axes mgl64.Mat3
	for i := range scale {
		length := m.Col(i).Len()
		scale[i] = math.Copysign(max(length, Vanishing), like[i])
		if length > 0 {
			axes.SetCol(i, m.Col(i).Mul(1/math.Copysign(length, like[i])))
		}
	}
	switch volume := axes.Det(); {
	case math.Abs(volume) < flat:
		axes = complete(axes)
	case volume < 0:
		scale[0] = -scale[0]
		axes.SetCol(0, axes.Col(0).Mul(-1))
	}
	return mgl64.Mat4ToQuat(axes.Mat4()).Normalize(), scale
}

// complete returns a rotation that keeps what it can of axes that span only a plane, a line or a point.
func complete(axes mgl64.Mat3) mgl64.Mat3 {
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		if across := axes.Col(i).Cross(axes.Col(j)); across.Len() > flat {
			axes.SetCol(k, across.Normalize())
			axes.SetCol(j, axes.Col(k).Cross(axes.Col(i)))
			return axes
		}
	}
	for i := range 3 {
		if axis := axes.Col(i); axis != (mgl64.Vec3{}) {
			j, k := (i+1)%3, (i+2)%3
			other := mgl64.Ident3().Col(j)
			if math.Abs(axis[j]) > 0.9 {
				other = mgl64.Ident3().Col(k)
			}
			axes.SetCol(k, axis.Cross(other).Normalize())
			axes.SetCol(j, axes.Col(k).Cross(axis))
			return axes
		}
	}
	return mgl64.Ident3()
}
