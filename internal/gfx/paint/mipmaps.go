package paint

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/texture"
)

// gamma converts between sRGB bytes and linear light, as a device does.
type gamma struct {
	light [256]float32
	bytes [1 << 14]byte
}

var srgb = sync.OnceValue(func() *gamma {
	g := &gamma{}
	for i := range g.light {
		x := float64(i) / 255
		if g.light[i] = float32(x / 12.92); x > 0.04045 {
			g.light[i] = float32(math.Pow((x+0.055)/1.055, 2.4))
		}
	}
	nearest := 0
	for i := range g.bytes {
		for nearest < 255 && 2*float32(i)/float32(len(g.bytes)-1) > g.light[nearest]+g.light[nearest+1] {
			nearest++
		}
		g.bytes[i] = byte(nearest)
	}
	return g
})

func (g *gamma) encode(light float32) byte {
	return g.bytes[int(min(light, 1)*float32(len(g.bytes)-1)+0.5)]
}

// premultiplied returns the pixels with their light scaled by alpha, so that
// filtering does not bleed the colour of clear pixels into an edge.
func premultiplied(pixels []byte) []byte {
	g, pixels := srgb(), slices.Clone(pixels)
	for pixel := range slices.Chunk(pixels, 4) {
		if alpha := float32(pixel[3]) / 255; alpha < 1 {
			for i := range 3 {
				pixel[i] = g.encode(g.light[pixel[i]] * alpha)
			}
		}
	}
	return pixels
}

// mipmaps returns the smaller copies of an image, whose premultiplied pixels are
// given. With a cut-off, their alpha is the share of pixels that pass it. A driver's
// own would skip pixels where a side is odd, and so lose or gain cover.
func mipmaps(img *image.NRGBA, pixels []byte, cutoff uint8) (levels [][]byte) {
	if cutoff != 0 {
		pixels = slices.Clone(img.Pix)
		for pixel := range slices.Chunk(pixels, 4) {
			if pixel[3] >= cutoff {
				pixel[3] = 255
			} else {
				clear(pixel)
			}
		}
	}
	for size := img.Rect.Size(); size != image.Pt(1, 1); size = device.Halved(size) {
		pixels = halve(pixels, size)
		levels = append(levels, pixels)
	}
	return levels
}

func halve(pixels []byte, size image.Point) []byte {
	g, half := srgb(), device.Halved(size)
	halved, columns := make([]byte, 0, 4*half.X*half.Y), texture.Taps(size.X, half.X)
	for _, rows := range texture.Taps(size.Y, half.Y) {
		for _, column := range columns {
			var red, green, blue, alpha float32
			for _, y := range rows {
				for _, x := range column {
					p, weight := pixels[4*(y.At*size.X+x.At):][:4], x.Weight*y.Weight
					red, green, blue = red+weight*g.light[p[0]], green+weight*g.light[p[1]], blue+weight*g.light[p[2]]
					alpha += weight * float32(p[3])
				}
			}
			// The light follows the rounding of alpha, which a shader divides it by.
			rounded := float32(math.RoundToEven(float64(alpha)))
			scale := rounded / max(alpha, 1e-6)
			halved = append(halved, g.encode(red*scale), g.encode(green*scale), g.encode(blue*scale), byte(rounded))
		}
	}
	return halved
}
