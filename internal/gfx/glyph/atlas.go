// Package glyph sets text in the Go fonts, and keeps the letters in one picture
// from which a GPU can draw a whole HUD at once.
//
//	atlas := glyph.NewAtlas()
//	block := atlas.Set("Héllo", renderer.FontBold, 18, 0)
//	for _, letter := range block.Letters {
//		// copy letter.Source of atlas.Image to letter.At
//	}
package glyph

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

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
)

var fonts = [...]func() *opentype.Font{
	renderer.FontRegular: parseOnce(goregular.TTF),
	renderer.FontBold:    parseOnce(gobold.TTF),
	renderer.FontMono:    parseOnce(gomono.TTF),
}

func parseOnce(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font { return builtIn(opentype.Parse(ttf)) })
}

// builtIn unwraps a result that depends only on the fonts compiled in.
func builtIn[T any](v T, err error) T {
	if err != nil {
		panic("glyph: a built-in font is damaged: " + err.Error())
	}
	return v
}

// Atlas holds the letters that have been set. Use it from one goroutine at a time.
type Atlas struct {
	// Image is the coverage of the letters. MakeRoom replaces it.
	Image *image.Alpha
	// Changed covers what has changed in Image. The caller empties it.
	Changed image.Rectangle
	// Full is set when a letter did not fit and was left out.
	Full bool

	faces    map[faceKey]*face
	next     image.Point // the free place on the open shelf
	shelfEnd int         // the y below the open shelf
	scratch  []Letter
}

type faceKey struct {
	font renderer.Font
	size int
}

// face is a font at one size in pixels.
type face struct {
	font.Face
	ascent, height     int
	em                 float64
	phased, monospaced bool
	letters            map[rune]*letter
}

type letter struct {
	advance float64
	blank   bool
	drawn   [phases]bool
	images  [phases]Letter // At counts from the pen, on the baseline
}

// NewAtlas returns an empty atlas.
func NewAtlas() *Atlas {
	a := &Atlas{}
	a.reset(firstSide)
	return a
}

func (a *Atlas) reset(side int) {
	all := image.Rect(0, 0, side, side)
	*a = Atlas{Image: image.NewAlpha(all), Changed: all, faces: map[faceKey]*face{}}
}

// MakeRoom empties a full atlas, so that text must be set again. With grow it also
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

func (a *Atlas) face(key faceKey) *face {
	f := a.faces[key]
	if f == nil {
		sized := builtIn(opentype.NewFace(fonts[key.font](), &opentype.FaceOptions{Size: float64(key.size), DPI: 72}))
		metrics := sized.Metrics()
		f = &face{
			Face: sized, ascent: metrics.Ascent.Round(), height: metrics.Height.Ceil(),
			em: float64(key.size), phased: key.size < phasedBelow, monospaced: key.font == renderer.FontMono,
			letters: map[rune]*letter{},
		}
		a.faces[key] = f
	}
	return f
}

func (f *face) letter(r rune) *letter {
	l := f.letters[r]
	if l == nil {
		switch {
		case invisible(r):
			l = &letter{blank: true}
		case isSpace(r):
			l = &letter{blank: true, advance: f.spaceWidth(r)}
		default:
			l = &letter{advance: f.advance(r)}
		}
		f.letters[r] = l
	}
	return l
}

func (f *face) advance(r rune) float64 {
	advance, _ := f.GlyphAdvance(r) // A rune that the font lacks is drawn as a box.
	return float64(advance) / 64
}

// place returns the picture of r for a pen at x, drawing it on first use.
func (a *Atlas) place(f *face, r rune, l *letter, x float64) Letter {
	steps := int(math.Round(x)) * phases
	if f.phased {
		steps = int(math.Round(x * phases))
	}
	phase := steps % phases
	if !l.drawn[phase] {
		l.drawn[phase] = true
		pen := fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}
		if bounds, mask, from, _, _ := f.Glyph(pen, r); !bounds.Empty() {
			l.images[phase] = Letter{At: bounds.Min, Source: a.reserve(bounds.Size())}
			draw.Draw(a.Image, l.images[phase].Source, mask, from, draw.Src)
			a.Changed = a.Changed.Union(l.images[phase].Source)
		}
	}
	placed := l.images[phase]
	placed.At.X += steps / phases
	return placed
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
