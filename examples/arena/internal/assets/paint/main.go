// Paint writes the arena's textures and sounds into the working directory.
package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"
)

func main() {
	err := errors.Join(
		paint("floor.png", 1024, floor, floorShade),
		paint("glow.png", 64, glow, func(v float64) color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: uint8(255 * v)} }),
	)
	for name, sound := range sounds() {
		err = errors.Join(err, os.WriteFile(name, sound.WAV(), 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// paint writes a square picture. value maps x and y, from -1 to 1, to a value from
// 0 to 1, and shade gives that its colour.
func paint(path string, size int, value func(x, y float64) float64, shade func(v float64) color.NRGBA) error {
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = shade(float64(i) / 255)
	}
	picture := image.NewPaletted(image.Rect(0, 0, size, size), palette)
	at := func(pixel int) float64 { return float64(2*pixel+1)/float64(size) - 1 }
	for y := range size {
		for x := range size {
			picture.SetColorIndex(x, y, uint8(math.Round(255*min(value(at(x), at(y)), 1))))
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}

func glow(x, y float64) float64 {
	return math.Pow(max(1-math.Hypot(x, y), 0), 2.2)
}

func floor(x, y float64) float64 {
	r := math.Hypot(x, y)
	v := 0.13 + 0.10*line(r, 0.55) + 0.42*math.Exp((r-1)*16)

	if r > 0.2 && r < 0.92 {
		edge, cell := hexagon(x*9, y*9)
		v += 0.15*line(edge, 0.016) + 0.035*line(edge, 0.1) + 0.035*cell
	}
	for _, ring := range []float64{0.07, 0.2, 0.92} {
		v += 0.34*line(r-ring, 0.003) + 0.07*line(r-ring, 0.02)
	}
	if r > 0.93 && r < 0.965 {
		v += 0.3 * line(math.Remainder(math.Atan2(y, x), math.Pi/48), 0.003)
	}
	return v
}

func floorShade(v float64) color.NRGBA {
	return color.NRGBA{R: uint8(6 + 62*v), G: uint8(8 + 110*v + 110*v*v), B: uint8(20 + 235*v), A: 255}
}

// line is 1 at a distance of 0, and falls off softly over width.
func line(distance, width float64) float64 {
	return math.Exp(-distance * distance / (width * width))
}

// hexagon returns the distance to the nearest edge in a tiling of unit hexagons,
// and a value from 0 to 1 that differs from tile to tile.
func hexagon(x, y float64) (edge, cell float64) {
	root3 := math.Sqrt(3)
	dx, dy := math.Remainder(x, 1), math.Remainder(y, root3)
	if ox, oy := math.Remainder(x-0.5, 1), math.Remainder(y-root3/2, root3); math.Hypot(ox, oy) < math.Hypot(dx, dy) {
		dx, dy = ox, oy
	}
	_, cell = math.Modf(1000 * math.Abs(math.Sin(13*math.Round(2*(x-dx))+7*math.Round(2*(y-dy)/root3))))
	return 0.5 - max(math.Abs(dx), math.Abs(dx)/2+math.Abs(dy)*root3/2), cell
}
