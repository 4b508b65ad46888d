package paint

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

// bloom blurs what is brighter than white, on a ladder of pictures that halve in size.
// Each rung is added to the one above, so the glare has both a core and a wide skirt.
type bloom struct {
	screen *screenPass
	size   image.Point
	rungs  []rung
}

type rung struct {
	target device.Target
	size   image.Point
}

func (b *bloom) free() {
	for _, r := range b.rungs {
		b.screen.device.FreeTarget(r.target)
	}
	b.size, b.rungs = image.Point{}, b.rungs[:0]
}

// resize ends the ladder at the same share of any screen.
func (b *bloom) resize(size image.Point) error {
	const lowest = 8 // pixels
	if size == b.size {
		return nil
	}
	b.free()
	for half := device.Halved(size); len(b.rungs) == 0 || min(half.X, half.Y) >= lowest; half = device.Halved(half) {
		target, err := b.screen.device.NewTarget(device.TargetSpec{Size: half, Float: true, Readable: true})
		if err != nil {
			return err
		}
		b.rungs = append(b.rungs, rung{target, half})
	}
	b.size = size
	return nil
}

// blur returns the glare of a picture, and what to multiply it by.
func (b *bloom) blur(light device.Target) (glare device.Sampler, scale float32) {
	from, white := rung{light, b.size}, float32(1)
	for _, to := range b.rungs {
		b.step(from, to, 1, white, false)
		from, white = to, 0
	}
	for i := len(b.rungs) - 1; i > 0; i-- {
		b.step(b.rungs[i], b.rungs[i-1], 0.9, 0, true)
	}
	return b.screen.colorsOf(b.rungs[0].target), 1 / float32(len(b.rungs))
}

// step reads so many pixels around each, less a threshold of light.
func (b *bloom) step(from, to rung, reach, threshold float32, add bool) {
	const middle = 0.3
	b.screen.device.DrawTo(to.target, to.size)
	call := b.screen.begin(b.screen.colorsOf(from.target))
	call.Blend, call.Params[0] = add, mgl32.Vec4{reach / float32(from.size.X), reach / float32(from.size.Y), threshold, middle}
	b.screen.draw(recipe{pass: ofBloom})
}
