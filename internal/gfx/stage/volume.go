package stage

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/octree"
)

// rounding is a share of a number that covers what a device's float32s lose of it.
const rounding = 1e-6

// Volume is the space that a camera or a light sees.
type Volume struct {
	planes [6]octree.Plane // facing inward; the near one is last
	count  int
}

// VolumeOf returns what a matrix from the world to OpenGL's clip space keeps. If open, it
// has no near plane, as for the sun, whose shadows come from however far.
func VolumeOf(worldToClip mgl64.Mat4, open bool) Volume {
	x, y, z, w := worldToClip.Rows()
	w = w.Mul(1 + rounding) // With a tiny Near, a device draws well beyond Far.
	v := Volume{[6]octree.Plane{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), w.Sub(z), w.Add(z)}, 6}
	if open {
		v.count--
	}
	return v
}

func (v *Volume) sides() []octree.Plane { return v.planes[:v.count] }
