package stage

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/renderer"
)

// unit clamps x to between 0 and 1. NaN becomes 0.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

func opacity(transparency float64) float32 { return unit(float32(1 - transparency)) }

// Tint returns the sRGB colour and the opacity of a text, rectangle or line.
func Tint(c renderer.Color, transparency float64) mgl32.Vec4 {
	c = cmp.Or(c, renderer.White)
	return mgl32.Vec4{unit(c.R), unit(c.G), unit(c.B), opacity(transparency)}
}

// Linear converts an sRGB colour to linear light.
func Linear(c renderer.Color) mgl32.Vec3 {
	decode := func(x float32) float32 { return float32(srgb.Decode(float64(x))) }
	return mgl32.Vec3{decode(c.R), decode(c.G), decode(c.B)}
}
