// Package glyph lays text out, and keeps its letters in one picture from which a
// GPU can draw a whole HUD at once.
//
//	var setter glyph.Setter
//	layout := setter.Set("Héllo", glyph.Style{Font: renderer.FontBold, Size: 18})
//	atlas := glyph.NewAtlas()
//	for _, letter := range atlas.Letters(layout, pixelRatio, visible) {
//		// copy letter.Source of atlas.Image to letter.At
//	}
package glyph

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/math/fixed"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

const (
	firstSide = 512
	lastSide  = 4096
	// phases is how many places within a pixel a letter can start at. It keeps
	// the spacing of small text even.
	phases = 4
	// phasedBelow is the size in pixels from which whole pixels are fine enough.
	phasedBelow = 40
	// sizeSteps is how many sizes there are to a pixel.
	sizeSteps = 8
	// reach is how many ems from its pen a glyph may have ink.
	reach = 4
)

// Atlas holds the letters that have been drawn. Use it from one goroutine at a time.
type Atlas struct {
	// Image is the coverage of the letters. MakeRoom replaces it.
	Image *image.Alpha
	// Changed covers what has changed in Image. The caller empties it.
	Changed image.Rectangle
	// Full is set when a letter did not fit and was left out.
	Full bool

	strikes  map[strikeKey]*strike
	next     image.Point // the free place on the open shelf
	shelfEnd int         // the y below the open shelf
	scratch  []Letter
	outline  outline
}

// Letter is a part of the atlas, and where in a layout its top left corner goes.
type Letter struct {
	At     image.Point
	Source image.Rectangle
}

type strikeKey struct {
	own   typeface.Face // or if that is nil
	stock renderer.Font
	size  float64
}

// strike is a font at one size in pixels.
type strike struct {
	strikeKey
	face    *face             // of a stock font
	letters map[uint64]Letter // by glyph and phase; At counts from the pen, on the baseline
}

// NewAtlas returns an empty atlas.
func NewAtlas() *Atlas {
	a := &Atlas{}
	a.reset(firstSide)
	return a
}

func (a *Atlas) reset(side int) {
	all := image.Rect(0, 0, side, side)
	*a = Atlas{Image: image.NewAlpha(all), Changed: all, strikes: map[strikeKey]*strike{}}
}

// MakeRoom empties an atlas, so that letters must be asked for again. With grow it also
// doubles the sides, unless they are at their limit: then it does nothing and
// returns false.
func (a *Atlas) MakeRoom(grow bool) bool {
	side := a.Image.Rect.Dx()
	if grow {
		side *= 2
	}
	if side > lastSide {
		return false
	}
	a.reset(side)
	return true
}

// Crowded reports whether more than half of the atlas is taken.
func (a *Atlas) Crowded() bool { return a.Full || a.shelfEnd > a.Image.Rect.Dy()/2 }

// Letters returns the letters of a layout, at scale pixels to its unit. It leaves out those that
// are far from the visible pixels, which count from its top left corner. The result is good until
// the next call. It allocates nothing for letters that it has seen.
func (a *Atlas) Letters(l *Layout, scale float64, visible image.Rectangle) []Letter {
	a.scratch = a.scratch[:0]
	size := max(math.Round(l.Size*scale*sizeSteps), 1) / sizeSteps
	near := func(x float64, low, high int) bool {
		return x > float64(low)-reach*size && x < float64(high)+reach*size
	}
	var s *strike
	for i := range l.Lines {
		line, baseline := &l.Lines[i], math.Round((float64(i)*l.Pitch+l.Ascent)*scale)
		if !near(baseline, visible.Min.Y, visible.Max.Y) {
			continue
		}
		for _, g := range l.glyphs[line.firstGlyph:line.endGlyph] {
			x := (line.Left + g.X) * scale
			if !near(x, visible.Min.X, visible.Max.X) {
				continue
			}
			if s == nil || s.own != g.Face {
				s = a.strike(strikeKey{g.Face, l.Font, size})
			}
			if placed := a.place(s, &g, x); !placed.Source.Empty() {
				placed.At.Y += int(baseline + math.Round(g.Y*scale))
				a.scratch = append(a.scratch, placed)
			}
		}
	}
	return a.scratch
}

func (a *Atlas) strike(key strikeKey) *strike {
	s := a.strikes[key]
	if s == nil {
		s = &strike{strikeKey: key, letters: map[uint64]Letter{}}
		if key.own == nil {
			s.face = newFace(key.stock, key.size)
		}
		a.strikes[key] = s
	}
	return s
}

// place returns the picture of g for a pen at x, drawing it on first use.
func (a *Atlas) place(s *strike, g *typeface.Glyph, x float64) Letter {
	steps := int(math.Round(x)) * phases
	if s.size < phasedBelow && !g.Square { // There are too many square ones to keep four of each.
		steps = int(math.Round(x * phases))
	}
	phase := steps & (phases - 1)
	key := uint64(g.ID)*phases + uint64(phase)
	placed, drawn := s.letters[key]
	if !drawn {
		placed = a.draw(s, g.ID, phase)
		s.letters[key] = placed
	}
	placed.At.X += (steps - phase) / phases
	return placed
}

func (a *Atlas) draw(s *strike, id uint32, phase int) (l Letter) {
	var bounds image.Rectangle
	var mask image.Image
	if s.own != nil {
		bounds, mask = a.outline.fill(s.own, id, float32(s.size), float32(phase)/phases)
	} else {
		bounds, mask, _, _, _ = s.face.Glyph(fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}, rune(id))
	}
	if !bounds.Empty() {
		l = Letter{At: bounds.Min, Source: a.reserve(bounds.Size())}
		draw.Draw(a.Image, l.Source, mask, image.Point{}, draw.Src)
		a.Changed = a.Changed.Union(l.Source)
	}
	return l
}

// reserve finds room on a shelf, or sets Full and returns an empty rectangle.
func (a *Atlas) reserve(size image.Point) image.Rectangle {
	if a.next.X+size.X > a.Image.Rect.Dx() {
		a.next = image.Pt(0, a.shelfEnd)
	}
	room := image.Rectangle{Min: a.next, Max: a.next.Add(size)}
	if !room.In(a.Image.Rect) {
		a.Full = true
		return image.Rectangle{}
	}
	a.next.X, a.shelfEnd = room.Max.X, max(a.shelfEnd, room.Max.Y)
	return room
}
