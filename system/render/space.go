package render

import "github.com/go-gl/mathgl/mgl64"

func point(m *mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(v.Vec4(1)).Vec3() }

func direction(m *mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(v.Vec4(0)).Vec3() }

var (
	forward = mgl64.Vec3{0, 0, -1}
	up      = mgl64.Vec3{0, 1, 0}
)
