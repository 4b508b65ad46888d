package art

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Surface gives the colour at each point of the unit sphere.
type Surface func(p mgl64.Vec3) renderer.Color

// Paint returns s as a texture for a sphere, half as high as it is wide.
func (s Surface) Paint(width int) *renderer.Picture {
	picture := image.NewNRGBA(image.Rect(0, 0, width, width/2))
	step := 2 * math.Pi / float64(width)
	for y := range width / 2 {
		for x := range width {
			c := s(onSphere((float64(x)+0.5)*step, (float64(y)+0.5)*step))
			picture.SetNRGBA(x, y, color.NRGBA{uint8(255 * c.R), uint8(255 * c.G), uint8(255 * c.B), 255})
		}
	}
	return &renderer.Picture{Image: picture, WrapV: renderer.WrapClamp}
}

func onSphere(longitude, fromPole float64) mgl64.Vec3 {
	sin, cos := math.Sincos(longitude)
	radius, y := math.Sincos(fromPole)
	return mgl64.Vec3{radius * sin, y, radius * cos}
}

// Mottled is blotches of two or more colours, about this many to a radius.
func Mottled(blotches float64, colors ...uint32) Surface {
	return func(p mgl64.Vec3) renderer.Color { return ramp(2.2*rough(p, blotches)-0.6, colors...) }
}

// Banded is belts of cloud in two or more colours, which a wind has stirred.
func Banded(wind float64, colors ...uint32) Surface {
	return func(p mgl64.Vec3) renderer.Color {
		latitude := p.Y() + wind*(rough(p, 5)-0.5)
		return ramp(2.2*rough(mgl64.Vec3{0, latitude, 0}, 6)-0.6, colors...)
	}
}

// Living is seas and continents under clouds.
func Living() Surface {
	return func(p mgl64.Vec3) renderer.Color {
		height := rough(p, 1.9)
		sea := ramp(4*height-1.1, 0x0f3a8c, 0x1a5cbc, 0x35a0d8)
		land := ramp(6*height-3.1, 0x2f7a38, 0x6b8c42, 0xc2a66b)
		cloud := smoothstep(0.52, 0.72, rough(mgl64.Vec3{p.Z(), 2.2 * p.Y(), p.X()}, 3))
		return sea.Lerp(land, smoothstep(0.52, 0.53, height)).Lerp(renderer.White, 0.9*cloud)
	}
}

// Capped returns s with ice at the poles.
func (s Surface) Capped() Surface {
	return func(p mgl64.Vec3) renderer.Color {
		return s(p).Lerp(renderer.White, smoothstep(1.02, 1.04, math.Abs(p.Y())+0.2*rough(p, 5)))
	}
}

// Nebula is a night sky, with a band of glowing dust across it.
func Nebula() Surface {
	return func(p mgl64.Vec3) renderer.Color {
		gas := ramp(2.4*rough(p, 3)-0.7, 0x0e4668, 0x252a70, 0x6a2c66)
		return renderer.Hex(0x03040b).Lerp(gas, galaxy(p)*smoothstep(0.25, 0.8, rough(p, 7)))
	}
}

// galaxy is 1 along a great circle, and falls toward 0 away from it.
func galaxy(p mgl64.Vec3) float64 {
	off := p.Dot(mgl64.Vec3{0.22, 0.96, -0.17})
	return math.Exp(-22 * off * off)
}
