// Package panorama makes the files of skies, for tests.
//
//	data := panorama.Radiance(64, func(way mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{max(way.Y(), 0), 0, 0} })
package panorama

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Way returns the direction of a pixel, in a panorama with so many rows.
func Way(x, y, rows int) mgl64.Vec3 {
	sin, cos := math.Sincos(math.Pi * (float64(y) + 0.5) / float64(rows))
	aside, ahead := math.Sincos(math.Pi*(float64(x)+0.5)/float64(rows) - math.Pi)
	return mgl64.Vec3{sin * aside, cos, -sin * ahead}
}

// Radiance returns an HDR file, packed in runs, of the light from each direction.
func Radiance(rows int, light func(way mgl64.Vec3) mgl64.Vec3) []byte {
	width := 2 * rows
	data := fmt.Appendf(nil, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", rows, width)
	for y := range rows {
		var parts [4][]byte
		for x := range width {
			c := light(Way(x, y, rows))
			_, exponent := math.Frexp(max(c[0], c[1], c[2], 1e-30))
			for i := range c {
				parts[i] = append(parts[i], byte(math.Ldexp(c[i], 8-exponent)))
			}
			parts[3] = append(parts[3], byte(exponent+128))
		}
		data = append(data, 2, 2, byte(width>>8), byte(width))
		for _, part := range parts {
			for run := range slices.Chunk(part, 16) {
				if slices.Min(run) == slices.Max(run) {
					data = append(data, 128+byte(len(run)), run[0])
				} else {
					data = append(append(data, byte(len(run))), run...)
				}
			}
		}
	}
	return data
}
