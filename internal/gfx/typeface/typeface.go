// Package typeface is what the stage and the typesetter know of a game's own fonts.
// Package renderer/fontfile supplies them, so a program without it links no shaper.
//
//	library, err := typeface.NewLibrary(files, &failures)
//	chain, err := library.Chain("sans.otf, arabic.ttf", renderer.FontRegular)
//	paragraph := chain.Shape("مرحبا")
package typeface

import (
	"errors"
	"io/fs"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
)

// NewLibrary returns a library that reads from files, or if that is nil from the operating
// system. Package fontfile replaces it, in its init function.
var NewLibrary = func(fs.FS, *asset.Failures) (Library, error) {
	return nil, errors.New(`renderer: TextSpec.FontFiles needs import _ "github.com/orrery-ecs/orrery/renderer/fontfile"`)
}

// Library keeps the fonts that it has read. Use it, and all that comes from it, from one
// goroutine at a time.
type Library interface {
	// Chain returns the fonts of a TextSpec. Equal arguments give the same Chain.
	Chain(files string, last renderer.Font) (Chain, error)
}

// Chain is a list of fonts, each the fallback of the one before.
type Chain interface {
	// Extents returns how far a line reaches above and below its baseline, in ems.
	Extents() (ascent, descent float64)
	// Shape sets text that has no newline on one line, in ems. It allocates nothing for
	// text that it has set lately. The result must not be changed.
	Shape(text string) *Paragraph
}

// Paragraph is text that is shaped, but not yet broken into lines.
type Paragraph struct {
	// Clusters covers the text, in the order of its bytes.
	Clusters []Cluster
	Glyphs   []Glyph
	// Level is 1 if the paragraph reads from right to left, and otherwise 0.
	Level uint8
}

// Cluster is what a reader takes for one character. Those of a ligature share its
// advance, and one of them has the glyphs.
type Cluster struct {
	// Start and End are its bytes, and FirstGlyph and EndGlyph its part of Paragraph.Glyphs.
	Start, End, FirstGlyph, EndGlyph int
	Advance                          float64
	// Level is its depth in Unicode's bidirectional order. An odd one reads from right to left.
	Level uint8
	// Breaks says that a line may start here, and Joined that none may, however narrow.
	Breaks, Joined bool
}

// Glyph is a drawing in a font.
type Glyph struct {
	// Face is nil for a stock font, whose ID is a rune.
	Face Face
	ID   uint32
	// Square says that it is one em wide, as a Chinese character is.
	Square bool
	// X and Y lead from the left end of its cluster's baseline, to the right and down.
	X, Y float64
}

// Face is one font.
type Face interface {
	// Trace draws the outline of a glyph, with an em of so many pixels and Y down.
	Trace(id uint32, em float32, pen Pen)
}

// Pen takes an outline. MoveTo closes the contour before it.
type Pen interface {
	MoveTo(x, y float32)
	LineTo(x, y float32)
	QuadTo(x1, y1, x, y float32)
	CubeTo(x1, y1, x2, y2, x, y float32)
}
