package renderertest

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var red, green, blue = renderer.Color{R: 1}, renderer.Color{G: 1}, renderer.Color{B: 1}

// picture is a screenshot that is addressed in points, whatever the display's scale.
type picture struct {
	*image.RGBA
	t     *testing.T
	ratio float64
}

func (r subject) shot() picture {
	r.t.Helper()
	r.ok(r.Draw())
	img, err := r.Screenshot()
	r.ok(err)
	points, _ := r.Size()
	return picture{img, r.t, float64(img.Rect.Dx()) / float64(points)}
}

// flat sets up a black scene seen through flatCamera.
func (r subject) flat() {
	r.t.Helper()
	r.SetClearColor(renderer.Black)
	r.ok(r.SetCamera(flatCamera))
}

func (p picture) pixel(x, y int) renderer.Color {
	c := p.RGBAAt(x, y)
	return renderer.Color{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255}
}

func (p picture) at(x, y float64) renderer.Color { return p.pixel(int(x*p.ratio), int(y*p.ratio)) }

func (p picture) expect(x, y float64, want renderer.Color) {
	p.t.Helper()
	got := p.at(x, y)
	assert.InDeltaSlice(p.t, []float32{want.R, want.G, want.B}, []float32{got.R, got.G, got.B}, 0.02,
		"at %v, %v: want %v, got %v", x, y, want, got)
}

// ink returns the bounds, in points, of what is not black.
func (p picture) ink() image.Rectangle {
	var bounds image.Rectangle
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if c := p.pixel(x, y); max(c.R, c.G, c.B) > 0.1 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	points := func(pixels int) int { return int(math.Round(float64(pixels) / p.ratio)) }
	return image.Rect(points(bounds.Min.X), points(bounds.Min.Y), points(bounds.Max.X), points(bounds.Max.Y))
}

func unlit(c renderer.Color) renderer.Material { return renderer.Material{Color: c, Unlit: true} }
