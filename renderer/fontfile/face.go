package fontfile

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
)

// face is a font at one weight.
type face struct {
	font   *font.Face
	shaped *harfbuzz.Font
	// unit is the length of the font's own unit. It and the extents are in ems.
	unit, ascent, descent float64
}

func newFace(parsed *font.Font, bold bool) (f *face, err error) {
	defer survive(&err)
	weight := font.Variation{Tag: opentype.MustNewTag("wght"), Value: 400} // A variable font's own default is often its thinnest.
	if bold {
		weight.Value = 700
	}
	f = &face{font: font.NewFace(parsed), unit: 1 / float64(parsed.Upem()), ascent: 0.8, descent: 0.2}
	f.font.SetVariations([]font.Variation{weight})
	f.shaped = harfbuzz.NewFont(f.font)
	if e, ok := f.font.FontHExtents(); ok && e.Ascender > e.Descender {
		gap := max(e.LineGap, 0) / 2
		f.ascent, f.descent = float64(e.Ascender+gap)*f.unit, float64(gap-e.Descender)*f.unit
	}
	return f, nil
}

func (f *face) has(r rune) bool {
	defer survive(new(error))
	id, ok := f.font.NominalGlyph(r)
	return ok && id != 0
}

// Trace draws nothing for a glyph that is damaged.
func (f *face) Trace(id uint32, em float32, pen typeface.Pen) {
	defer survive(new(error))
	outline, _ := f.font.GlyphDataOutline(font.GID(id))
	scale := em * float32(f.unit)
	for _, s := range outline.Segments {
		var x, y [3]float32
		for i, p := range s.Args {
			x[i], y[i] = p.X*scale, -p.Y*scale
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
}
