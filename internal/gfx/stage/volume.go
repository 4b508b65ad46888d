package stage

import "github.com/go-gl/mathgl/mgl64"

// Volume is the space that a camera or a light sees.
type Volume struct {
	planes [6]mgl64.Vec4 // facing inward; the near one is last
	count  int
}

// VolumeOf returns what a matrix from the world to OpenGL's clip space keeps. If open, it
// has no near plane, as for the sun, whose shadows come from however far.
func VolumeOf(worldToClip mgl64.Mat4, open bool) Volume {
	x, y, z, w := worldToClip.Rows()
	v := Volume{[6]mgl64.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), w.Sub(z), w.Add(z)}, 6}
	if open {
		v.count--
	}
	return v
}
