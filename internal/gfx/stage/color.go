package stage

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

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

// linear converts an sRGB colour to linear light.
func linear(c renderer.Color) mgl32.Vec3 {
	decode := func(x float32) float32 {
		if x <= 0.04045 {
			return max(x, 0) / 12.92
		}
		return float32(math.Exp(2.4 * math.Log((float64(x)+0.055)/1.055)))
	}
	return mgl32.Vec3{decode(c.R), decode(c.G), decode(c.B)}
}
