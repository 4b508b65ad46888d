package glyph

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
)

// outline is a typeface.Pen that keeps the strokes of a glyph, in order to fill them.
type outline struct {
	strokes []stroke
	filler  vector.Rasterizer
	mask    image.Alpha
}

type stroke struct {
	moves  bool
	points int
	x, y   [3]float32
}

func (o *outline) MoveTo(x, y float32) { o.add(stroke{true, 1, [3]float32{x}, [3]float32{y}}) }
func (o *outline) LineTo(x, y float32) { o.add(stroke{false, 1, [3]float32{x}, [3]float32{y}}) }

func (o *outline) QuadTo(x1, y1, x, y float32) {
	o.add(stroke{false, 2, [3]float32{x1, x}, [3]float32{y1, y}})
}

func (o *outline) CubeTo(x1, y1, x2, y2, x, y float32) {
	o.add(stroke{false, 3, [3]float32{x1, x2, x}, [3]float32{y1, y2, y}})
}

func (o *outline) add(s stroke) { o.strokes = append(o.strokes, s) }

// fill draws a glyph whose pen is at x, 0. The mask is good until the next call.
func (o *outline) fill(face typeface.Face, id uint32, em, x float32) (bounds image.Rectangle, mask *image.Alpha) {
	o.strokes = o.strokes[:0]
	face.Trace(id, em, o)
	if bounds = o.bounds(em, x); bounds.Empty() {
		return bounds, nil
	}
	size, f := bounds.Size(), &o.filler
	f.Reset(size.X, size.Y)
	f.DrawOp = draw.Src
	dx, dy := x-float32(bounds.Min.X), -float32(bounds.Min.Y)
	for _, s := range o.strokes {
		switch {
		case s.moves:
			f.ClosePath()
			f.MoveTo(s.x[0]+dx, s.y[0]+dy)
		case s.points == 1:
			f.LineTo(s.x[0]+dx, s.y[0]+dy)
		case s.points == 2:
			f.QuadTo(s.x[0]+dx, s.y[0]+dy, s.x[1]+dx, s.y[1]+dy)
		default:
			f.CubeTo(s.x[0]+dx, s.y[0]+dy, s.x[1]+dx, s.y[1]+dy, s.x[2]+dx, s.y[2]+dy)
		}
	}
	f.ClosePath()
	pixels := slices.Grow(o.mask.Pix[:0], size.X*size.Y)[:size.X*size.Y]
	o.mask = image.Alpha{Pix: pixels, Stride: size.X, Rect: image.Rectangle{Max: size}}
	f.Draw(&o.mask, o.mask.Rect, image.Opaque, image.Point{})
	return bounds, &o.mask
}

// bounds is empty for a glyph that is too large for any sound font, or for the atlas.
func (o *outline) bounds(em, shift float32) (bounds image.Rectangle) {
	limit := min(16*float64(em), lastSide)
	for _, s := range o.strokes {
		for i := range s.points {
			x, y := float64(s.x[i]+shift), float64(s.y[i])
			if sound := math.Abs(x) < limit && math.Abs(y) < limit; !sound {
				return image.Rectangle{}
			}
			pixel := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
			bounds = bounds.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
		}
	}
	return bounds
}
