package picture

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/renderer"
)

// canvas fills triangles, the nearest on top.
type canvas struct {
	*image.RGBA
	depths []float64
}

func newCanvas(size image.Point, background renderer.Color) *canvas {
	c := &canvas{image.NewRGBA(image.Rectangle{Max: size}), make([]float64, size.X*size.Y)}
	pixel := [4]uint8{toByte(float64(background.R)), toByte(float64(background.G)), toByte(float64(background.B)), 255}
	for i := range c.depths {
		c.depths[i] = 1
		copy(c.Pix[4*i:], pixel[:])
	}
	return c
}

func toByte(v float64) uint8 { return uint8(min(max(v, 0), 1)*255 + 0.5) }

// fill paints a triangle in clip space with a colour in linear light.
func (c *canvas) fill(t [3]mgl64.Vec4, color mgl32.Vec3, opacity float32) {
	corners, n := clipNear(t)
	var at [4]mgl64.Vec3
	for i, corner := range corners[:n] {
		at[i] = onScreen(corner)
		at[i][0], at[i][1] = at[i][0]*float64(c.Rect.Dx()), at[i][1]*float64(c.Rect.Dy())
	}
	for i := 2; i < n; i++ {
		c.cover(at[0], at[i-1], at[i], color, opacity)
	}
}

// cover paints the pixels whose middles lie in a triangle.
func (c *canvas) cover(p, q, r mgl64.Vec3, color mgl32.Vec3, opacity float32) {
	side := func(a, b mgl64.Vec3, x, y float64) float64 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	area := side(p, q, r[0], r[1])
	left, right := math.Ceil(max(min(p[0], q[0], r[0])-0.5, 0)), min(max(p[0], q[0], r[0])-0.5, float64(c.Rect.Dx()-1))
	top, bottom := math.Ceil(max(min(p[1], q[1], r[1])-0.5, 0)), min(max(p[1], q[1], r[1])-0.5, float64(c.Rect.Dy()-1))
	if seen := left <= right && top <= bottom && math.Abs(area) > 0; !seen { // nor is one with a NaN
		return
	}
	var ink [3]float32
	for i := range ink {
		ink[i] = float32(toByte(srgb.Encode(float64(color[i])))) * opacity
	}
	for y := int(top); y <= int(bottom); y++ {
		for x := int(left); x <= int(right); x++ {
			mx, my := float64(x)+0.5, float64(y)+0.5
			a, b, g := side(q, r, mx, my)/area, side(r, p, mx, my)/area, side(p, q, mx, my)/area
			i, depth := y*c.Rect.Dx()+x, a*p[2]+b*q[2]+g*r[2]
			if a < 0 || b < 0 || g < 0 || depth > c.depths[i] {
				continue
			}
			if opacity >= 1 {
				c.depths[i] = depth
			}
			for k, v := range ink {
				c.Pix[4*i+k] = uint8(v + float32(c.Pix[4*i+k])*(1-opacity))
			}
		}
	}
}
