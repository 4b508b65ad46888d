package paint

import (
	"math"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// screenPass draws over the whole of a target.
type screenPass struct {
	device   device.Device
	frame    *frame
	programs *programs
	call     device.Draw
}

// begin returns the call for the next draw to make, which reads these textures.
func (s *screenPass) begin(textures ...device.Sampler) *device.Draw {
	s.call = device.Draw{
		Blocks: append(s.call.Blocks[:0], s.frame.blocks...), Textures: append(s.call.Textures[:0], textures...),
		Count: 3, Instances: 1,
	}
	return &s.call
}

func (s *screenPass) draw(r recipe) {
	if s.call.Program = s.programs.get(r); s.call.Program != 0 {
		s.device.Draw(&s.call)
	}
}

// colorsOf returns how to read a readable target.
func (s *screenPass) colorsOf(t device.Target) device.Sampler {
	colors, _ := s.device.TexturesOf(t)
	return device.Sampler{Texture: colors, Wrap: clamped}
}

// drawSky fills what nothing has been drawn on.
func (s *screenPass) drawSky(view *stage.View, a *air) {
	half := view.Half()
	if view.Orthographic { // It would see one point of the sky.
		half = half.Mul(math.Tan(math.Pi/8) / half[1])
	}
	right, up := view.Axes()
	call := s.begin(a.backdrop())
	call.DepthTest, call.Params = true, device.Params{affine.Narrow(right.Mul(half[0])).Vec4(0), affine.Narrow(up.Mul(half[1])).Vec4(0)}
	s.draw(recipe{pass: ofSky, features: a.features &^ skyLit})
}
