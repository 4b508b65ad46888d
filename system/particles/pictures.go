package particles

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/orrery-ecs/orrery/renderer"
)

// The pictures of an emitter that has none. They are white, and clear at their edges.
var (
	dot = sync.OnceValue(func() *renderer.Picture {
		return paint(func(x, y float64) float64 { return smooth(1 - math.Hypot(x, y)) })
	})
	puff = sync.OnceValue(func() *renderer.Picture {
		return paint(func(x, y float64) float64 {
			lumps := (4*noise(2*x, 2*y) + 2*noise(4*x+9, 4*y) + noise(8*x, 8*y+9)) / 7
			return smooth(1.15*(1-math.Hypot(x, y))-0.45*(1-lumps)) * (0.45 + 0.9*lumps)
		})
	})
)

// paint takes the alpha at x and y from -1 to 1.
func paint(alpha func(x, y float64) float64) *renderer.Picture {
	const side = 64
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			a := alpha(2*float64(x)/(side-1)-1, 2*float64(y)/(side-1)-1)
			img.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255*min(a, 1) + 0.5)})
		}
	}
	return &renderer.Picture{Image: img}
}

// smooth eases from 0 to 1, and stays there beyond.
func smooth(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

// noise blends a random value, from 0 to 1, at each whole x and y.
func noise(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	at := func(x, y float64) float64 {
		d := diceOf(uint64(x+100), uint64(y+100))
		return d.share()
	}
	row := func(y float64) float64 { return mix(at(left, y), at(left+1, y), smooth(x-left)) }
	return mix(row(top), row(top+1), smooth(y-top))
}
