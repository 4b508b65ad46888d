//go:build cgo

package host

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// camera is a view of the stage as g3n's renderer asks for it.
type camera struct{ look, lens mgl64.Mat4 }

func (c *camera) ViewMatrix(m *math32.Matrix4) { narrow(m, &c.look) }
func (c *camera) ProjMatrix(m *math32.Matrix4) { narrow(m, &c.lens) }

func narrow(to *math32.Matrix4, from *mgl64.Mat4) {
	for i, x := range from {
		to[i] = float32(x)
	}
}

func worldCamera(view *stage.View) camera { return camera{view.Look(), view.Lens()} }

// skyCamera sees all of a skybox, which is a unit cube round the eye. The world's own lens
// would cut that off with a Near of 0.5, and show it as a box if it is orthographic.
func skyCamera(view *stage.View) camera {
	const near, far = 1e-3, 2
	lens := view.Lens()
	angle, aspect := 2*math.Atan(1/lens.At(1, 1)), lens.At(1, 1)/lens.At(0, 0)
	if view.Orthographic {
		angle = math.Pi / 4
	}
	return camera{view.Look(), mgl64.Perspective(angle, aspect, near, far)}
}
