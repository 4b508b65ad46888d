package frozen

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Drivers differ in which pixels an edge covers, and in rounding. Levels are of 255.
const (
	// A pixel strays if it is this many levels outside the range of the nine pixels
	// around its place in the other picture.
	strayLevels = 8
	maxStrays   = 10

	// A pixel is smooth if its nine span at most this many levels. The mean of a tile's
	// smooth pixels may drift by a little more than rounding gives.
	smoothLevels = 24
	tileSide     = 16
	maxDrift     = 1.25

	// The share by which edges may be harder or softer. Anti-aliasing makes far more.
	maxSharpening = 0.06
)

// resemble fails if shapes, shades or sharpness differ by more than two drivers would.
func resemble(want, got image.Image) error {
	if want.Bounds() != got.Bounds() {
		return fmt.Errorf("its size is %v, and was %v", got.Bounds().Size(), want.Bounds().Size())
	}
	a, b := toRGBA(want), toRGBA(got)
	return errors.Join(sameShapes(a, b), sameShades(a, b), sameSharpness(a, b))
}

func sameShapes(want, got *image.RGBA) error {
	var strays []image.Point
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			if p := image.Pt(x, y); isStray(got, want, p) || isStray(want, got, p) {
				strays = append(strays, p)
			}
		}
	}
	if len(strays) > maxStrays {
		return fmt.Errorf("%d pixels are out of place, the first at %v", len(strays), strays[0])
	}
	return nil
}

func isStray(picture, other *image.RGBA, p image.Point) bool {
	for channel := range 3 {
		low, high := rangeAround(other, p, channel)
		if v := level(picture, p, channel); v < low-strayLevels || v > high+strayLevels {
			return true
		}
	}
	return false
}

func sameShades(want, got *image.RGBA) error {
	var worst float64
	var where image.Rectangle
	for y := 0; y < want.Rect.Dy(); y += tileSide {
		for x := 0; x < want.Rect.Dx(); x += tileSide {
			tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(want.Rect)
			for channel := range 3 {
				if d := drift(want, got, tile, channel); math.Abs(d) > math.Abs(worst) {
					worst, where = d, tile
				}
			}
		}
	}
	if math.Abs(worst) > maxDrift {
		return fmt.Errorf("the shade of %v is off by %+.1f levels", where, worst)
	}
	return nil
}

// drift returns the mean change of a tile's smooth pixels, or 0 if they are too few to tell.
func drift(want, got *image.RGBA, tile image.Rectangle, channel int) float64 {
	var sum, count int
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			if p := image.Pt(x, y); isSmooth(want, p, channel) && isSmooth(got, p, channel) {
				sum += level(got, p, channel) - level(want, p, channel)
				count++
			}
		}
	}
	if count < tileSide*tileSide/2 {
		return 0
	}
	return float64(sum) / float64(count)
}

func isSmooth(picture *image.RGBA, p image.Point, channel int) bool {
	low, high := rangeAround(picture, p, channel)
	return high-low <= smoothLevels
}

func sameSharpness(want, got *image.RGBA) error {
	if change := sharpness(got)/sharpness(want) - 1; math.Abs(change) > maxSharpening {
		return fmt.Errorf("the sharpness of its edges is off by %+.0f%%", 100*change)
	}
	return nil
}

// sharpness sums the squares of the steps between neighbours, so a blended edge counts for less.
func sharpness(picture *image.RGBA) (sum float64) {
	for i := range len(picture.Pix) - picture.Stride {
		for _, next := range []int{i + 4, i + picture.Stride} {
			step := float64(picture.Pix[next]) - float64(picture.Pix[i])
			sum += step * step
		}
	}
	return sum
}

func rangeAround(picture *image.RGBA, p image.Point, channel int) (low, high int) {
	low = math.MaxUint8
	for i := range 9 {
		if near := p.Add(image.Pt(i%3-1, i/3-1)); near.In(picture.Rect) {
			v := level(picture, near, channel)
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high
}

func level(picture *image.RGBA, p image.Point, channel int) int {
	return int(picture.Pix[picture.PixOffset(p.X, p.Y)+channel])
}

func toRGBA(picture image.Image) *image.RGBA {
	copied := image.NewRGBA(picture.Bounds())
	draw.Draw(copied, copied.Rect, picture, image.Point{}, draw.Src)
	return copied
}

func TestPicturesMayDifferOnlyInEdgesAndRounding(t *testing.T) {
	load := func(name string) *image.RGBA {
		picture, err := png.Decode(bytes.NewReader(readFile(t, "testdata/"+name)))
		require.NoError(t, err)
		return toRGBA(picture)
	}
	want := load("v1.shapes.png")
	brighter := func(levels uint8) *image.RGBA {
		got := toRGBA(want)
		for i, v := range got.Pix {
			got.Pix[i] = max(v, v+levels)
		}
		return got
	}
	moved, blotted := toRGBA(want), toRGBA(want)
	sphere := image.Rect(85, 10, 160, 85)
	draw.Draw(moved, sphere, want, sphere.Min.Add(image.Pt(2, 0)), draw.Src)
	draw.Draw(blotted, image.Rect(2, 2, 6, 6), image.NewUniform(color.White), image.Point{}, draw.Src)

	assert.NoError(t, resemble(want, brighter(1)))
	assert.ErrorContains(t, resemble(want, brighter(2)), "shade")
	assert.ErrorContains(t, resemble(want, moved), "out of place")
	assert.ErrorContains(t, resemble(want, blotted), "out of place")
	assert.ErrorContains(t, resemble(want, load("v1.shapes-no-msaa.png")), "sharpness")
}
