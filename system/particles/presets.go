package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Fire returns the emitter of a camp fire, about 1 high, that is already burning. Scale the entity
// for a torch or a blaze. It is blended, not additive, so it also shows against a bright sky.
func Fire() Emitter {
	return Emitter{
		Rate: 90, Life: 0.7, LifeJitter: 0.4, Prewarm: true,
		Shape: Disc, Diameter: 0.42, Speed: 0.5, SpeedJitter: 0.5, Spread: 0.25, Gravity: mgl64.Vec3{0, 2.4, 0}, Drag: 0.6,
		Size: []float64{0.26, 0.27, 0.15, 0.03}, SizeJitter: 0.3, Stretch: 0.24,
		Color: []renderer.Color{
			renderer.Hex(0xfff0a0).Times(4), renderer.Hex(0xffc830).Times(2.5), renderer.Hex(0xff8810).Times(1.4), renderer.Hex(0xe84800),
		},
		Transparency: []float64{1, 0.3, 0.3, 0.35, 0.4, 0.6, 1},
	}
}

// Smoke returns the emitter of a grey plume, about 3 high, that has already risen.
func Smoke() Emitter {
	return Emitter{
		Rate: 12, Life: 4, LifeJitter: 0.25, Prewarm: true,
		Shape: Disc, Diameter: 0.25, Speed: 0.8, SpeedJitter: 0.3, Spread: 0.25, Gravity: mgl64.Vec3{0.08, 0.3, 0}, Drag: 0.4,
		Size: []float64{0.45, 1.2, 2}, SizeJitter: 0.25, Spin: 0.6,
		Color:        []renderer.Color{renderer.Hex(0x383636), renderer.Hex(0x909094)},
		Transparency: []float64{1, 0.5, 0.6, 0.72, 0.83, 0.93, 1},
	}
}

// Sparks returns an emitter of glowing streaks that fly every way and fall. It has no Rate: give
// it one, or a [Burst].
func Sparks() Emitter {
	return Emitter{
		Life: 0.6, LifeJitter: 0.5,
		Speed: 5, SpeedJitter: 0.7, Spread: math.Pi, Gravity: mgl64.Vec3{0, -9.81, 0}, Drag: 1.5,
		Size: []float64{0.04, 0.035, 0.01}, SizeJitter: 0.3, Stretch: 0.06,
		Color:    []renderer.Color{renderer.Hex(0xfff0b0).Times(8), renderer.Hex(0xffc040).Times(5), renderer.Hex(0xff7010).Times(2)},
		Additive: true,
	}
}
