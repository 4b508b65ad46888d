// Package sky reads panoramas, and works out how they light a scene.
//
//	all, err := sky.Decode(data)
//	light := sky.Blur(all)
//
// A panorama's columns go once round, with -Z in the middle and +X to the right of
// that. Its rows go from straight up to straight down.
package sky

import (
	"bytes"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/internal/gfx/texture"
)

// Panorama is the light from all directions. It never changes.
type Panorama struct {
	Size   image.Point
	Pixels []Pixel
}

// Pixel is linear light in a device's RGB9E5.
type Pixel uint32

const brightest = 511 << 7

// Pack rounds light to a pixel.
func Pack(c mgl32.Vec3) Pixel {
	most := float32(1.0 / (1 << 16))
	for i := range c {
		c[i] = min(max(c[i], 0), brightest)
		most = max(most, c[i])
	}
	exponent := math.Float32bits(most*(1+1.0/1023))>>23 - 111 // Rounding may carry into it.
	scale := math.Float32frombits((151 - exponent) << 23)
	part := func(i int) uint32 { return min(uint32(c[i]*scale+0.5), 511) << (9 * i) }
	return Pixel(part(0) | part(1) | part(2) | exponent<<27)
}

// Light is the inverse of [Pack].
func (p Pixel) Light() mgl32.Vec3 {
	scale := math.Float32frombits((uint32(p>>27) + 103) << 23)
	return mgl32.Vec3{float32(p&511) * scale, float32(p>>9&511) * scale, float32(p>>18&511) * scale}
}

// Decode reads a PNG, JPEG or Radiance HDR file.
func Decode(data []byte) (*Panorama, error) {
	switch {
	case bytes.HasPrefix(data, []byte("#?")):
		return decodeRadiance(data)
	case bytes.HasPrefix(data, []byte("v/1\x01")):
		return nil, fmt.Errorf("it is an OpenEXR file; save it as Radiance HDR")
	}
	img, err := texture.Decode(data)
	if err != nil {
		return nil, err
	}
	var light [256]float32
	for i := range light {
		light[i] = float32(srgb.Decode(float64(i) / 255))
	}
	p := &Panorama{Size: img.Rect.Size(), Pixels: make([]Pixel, len(img.Pix)/4)}
	for i := range p.Pixels {
		c := img.Pix[4*i:][:3]
		p.Pixels[i] = Pack(mgl32.Vec3{light[c[0]], light[c[1]], light[c[2]]})
	}
	return p, nil
}

// Gradient returns the plain sky, in one column. Its red, green and blue are the shares of
// the zenith's, the horizon's and the ground's colour. Blurring is linear, so one
// [Light] serves for all colours.
func Gradient() *Panorama {
	const rows = 512
	p := &Panorama{Size: image.Pt(1, rows)}
	for y := range rows {
		height := math.Cos(math.Pi * (float64(y) + 0.5) / rows)
		zenith := float32((1 - math.Exp(-4*max(height, 0))) / (1 - math.Exp(-4)))
		ground := float32((1 - math.Exp(4*min(height, 0))) / (1 - math.Exp(-4)))
		p.Pixels = append(p.Pixels, Pack(mgl32.Vec3{zenith, 1 - zenith - ground, ground}))
	}
	return p
}
