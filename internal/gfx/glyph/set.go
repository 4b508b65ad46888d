package glyph

import (
	"image"
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/orrery-ecs/orrery/renderer"
)

// Letter is a part of the atlas, and where in a block its top left corner goes.
type Letter struct {
	At     image.Point
	Source image.Rectangle
}

// Block is set text, in pixels.
type Block struct {
	Size image.Point
	// Letters is good until the next call of Set.
	Letters []Letter
}

// Set lays text out at a size in pixels. align is where shorter lines sit: 0 at
// the left, 0.5 in the middle and 1 at the right. It allocates nothing for
// letters that it has seen.
func (a *Atlas) Set(text string, font renderer.Font, size int, align float64) Block {
	if !isASCII(text) {
		text = composed(text)
	}
	f := a.face(faceKey{font, max(size, 1)})
	var width float64
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, f.walk(line, nil))
	}
	a.scratch = a.scratch[:0]
	top := 0
	for line := range strings.SplitSeq(text, "\n") {
		left := math.Round((width - f.walk(line, nil)) * align)
		f.walk(line, func(r rune, l *letter, x float64) {
			if placed := a.place(f, r, l, left+x); !placed.Source.Empty() {
				placed.At.Y += top + f.ascent
				a.scratch = append(a.scratch, placed)
			}
		})
		top += f.height
	}
	return Block{Size: image.Pt(int(math.Ceil(width)), top), Letters: a.scratch}
}

// composed joins accents to their letters, since the fonts have no combining accents.
func composed(text string) string {
	text = norm.NFC.String(text)
	if !strings.ContainsFunc(text, isLooseAccent) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune { // An invisible mark may stand between the two.
		if invisible(r) && !unicode.IsControl(r) {
			return -1
		}
		return r
	}, text))
}

func isLooseAccent(r rune) bool { return unicode.Is(unicode.Mn, r) && !invisible(r) }

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// walk visits the letters of a line, if visit is not nil, and returns its width.
func (f *face) walk(line string, visit func(r rune, l *letter, x float64)) (x float64) {
	for _, r := range line {
		if r == '\t' {
			stop := max(4*f.letter(' ').advance, 1)
			x = (math.Floor(x/stop) + 1) * stop
			continue
		}
		l := f.letter(r)
		if visit != nil && !l.blank {
			visit(r, l, x)
		}
		x += l.advance
	}
	return x
}
