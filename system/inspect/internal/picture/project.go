package picture

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

func matrixOf(pose *stage.Pose) mgl64.Mat4 {
	m := mgl64.Ident4()
	for row := range pose {
		for column, v := range pose[row] {
			m.Set(row, column, float64(v))
		}
	}
	return m
}

// boxOf returns the corners of the box around t. Bit k of an index says which end of axis k it is at.
func boxOf(t *shape.Triangles) (corners [8]mgl32.Vec3) {
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = [...]float32{t.Min[axis], t.Max[axis]}[i>>axis&1]
		}
	}
	return corners
}

// boxIndices are the triangles of such a box, counter-clockwise from outside.
var boxIndices = []uint32{0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}

// clipNear returns the n corners of what lies beyond the near plane of a triangle in clip space.
func clipNear(t [3]mgl64.Vec4) (corners [4]mgl64.Vec4, n int) {
	for i, a := range t {
		b := t[(i+1)%3]
		beyondA, beyondB := a[2]+a[3], b[2]+b[3]
		if beyondA >= 0 {
			corners[n], n = a, n+1
		}
		if beyondA >= 0 != (beyondB >= 0) {
			corners[n], n = a.Add(b.Sub(a).Mul(beyondA/(beyondA-beyondB))), n+1
		}
	}
	return corners, n
}

// onScreen maps clip space to the picture, from 0 to 1 from the top left, and a depth from -1 to 1.
func onScreen(v mgl64.Vec4) mgl64.Vec3 {
	return mgl64.Vec3{(1 + v[0]/v[3]) / 2, (1 - v[1]/v[3]) / 2, v[2] / v[3]}
}
