package glyph

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

// Style is how text is set. Its lengths are in one unit, which is also that of the [Layout].
type Style struct {
	// Fonts, if not nil, takes the place of Font.
	Fonts typeface.Chain
	Font  renderer.Font
	Size  float64
	// WrapWidth and LineHeight are as in renderer.TextSpec.
	WrapWidth, LineHeight float64
	// Align is where shorter lines sit: 0 at the left, 0.5 in the middle and 1 at the right.
	Align float64
}

// StyleOf returns the style of a valid text, in points.
func StyleOf(t *renderer.TextSpec, fonts typeface.Chain) Style {
	return Style{
		Fonts: fonts, Font: t.Font, Size: cmp.Or(t.Size, 18), WrapWidth: t.WrapWidth, LineHeight: t.LineHeight,
		Align: float64(t.Anchor.Align%3) / 2,
	}
}

// Layout is text that is broken into lines.
type Layout struct {
	Style
	Width, Height float64
	// Pitch is the height of a line, and Ascent how far down it the baseline lies.
	Pitch, Ascent float64
	// Lines has at least one.
	Lines []Line

	cells  []Cell
	glyphs []typeface.Glyph // from the start of their line
}

// Line is a line of a [Layout].
type Line struct {
	// Start and End are its bytes, without a newline.
	Start, End int
	// Left is where it starts, and Width how far it reaches without the spaces that hang beyond.
	Left, Width float64
	// Wrapped says that the next line starts at End.
	Wrapped bool

	firstCell, endCell, firstGlyph, endGlyph int
}

// Cell is the place of one character.
type Cell struct {
	Start, End int
	// X counts from the Left of its line.
	X, Width    float64
	RightToLeft bool

	cluster int
	level   uint8
}

// Cells returns the characters of a line from left to right.
func (l *Layout) Cells(line *Line) []Cell { return l.cells[line.firstCell:line.endCell] }

// Setter lays text out. The zero Setter is ready. Use it from one goroutine at a time.
type Setter struct {
	faces     map[faceKey]*face
	paragraph typeface.Paragraph // of a stock font
	layout    Layout
}

type faceKey struct {
	font renderer.Font
	size float64
}

func (s *Setter) face(font renderer.Font, size float64) *face {
	const mostKept = 512 // A size may be animated.
	key := faceKey{font, size}
	f := s.faces[key]
	if f == nil {
		if s.faces == nil || len(s.faces) == mostKept {
			s.faces = map[faceKey]*face{}
		}
		f = newFace(font, size)
		s.faces[key] = f
	}
	return f
}

// Set lays text out. The result is good until the next call. It allocates nothing for
// letters of a stock font that it has seen, nor for text that it has set lately.
func (s *Setter) Set(text string, style Style) *Layout {
	l, stock := &s.layout, s.face(style.Font, style.Size)
	*l = Layout{Style: style, Pitch: stock.height, Ascent: stock.ascent, Lines: l.Lines[:0], cells: l.cells[:0], glyphs: l.glyphs[:0]}
	l.spaceLines()
	b := breaker{Layout: l, Paragraph: &s.paragraph, unit: 1, tab: max(4*stock.info(' ').advance, 1)}
	for b.text = range strings.SplitSeq(text, "\n") {
		if style.Fonts != nil {
			b.Paragraph, b.unit = style.Fonts.Shape(b.text), style.Size
		} else {
			stock.shape(b.text, b.Paragraph)
		}
		b.addLines()
		b.start += len(b.text) + len("\n")
	}
	l.align()
	return l
}

func (l *Layout) spaceLines() {
	if l.Fonts != nil {
		ascent, descent := l.Fonts.Extents()
		l.Ascent = math.Round(ascent * l.Size)
		l.Pitch = max(l.Ascent+math.Round(descent*l.Size), 1)
	}
	if l.LineHeight > 0 {
		natural := l.Pitch
		l.Pitch = l.LineHeight * l.Size
		l.Ascent += math.Floor((l.Pitch - natural) / 2)
	}
}

func (l *Layout) align() {
	var widest float64
	for i := range l.Lines {
		widest = max(widest, l.Lines[i].Width)
	}
	for i := range l.Lines {
		l.Lines[i].Left = math.Round((widest - l.Lines[i].Width) * l.Align)
	}
	l.Width, l.Height = math.Ceil(widest), float64(len(l.Lines))*l.Pitch
	if l.WrapWidth > 0 {
		l.Width = min(l.Width, max(l.WrapWidth, widest))
	}
}

// breaker adds the lines of one paragraph to a layout.
type breaker struct {
	*Layout
	*typeface.Paragraph
	text      string
	start     int     // of text, in the whole
	unit, tab float64 // the length of the paragraph's unit, and that between tab stops
}

func (b *breaker) addLines() {
	for first := 0; ; {
		end := b.lineEnd(first)
		b.addLine(first, end)
		if first = end; first == len(b.Clusters) {
			return
		}
	}
}

// advance returns the width of a cluster that comes x into its line.
func (b *breaker) advance(c *typeface.Cluster, x float64) float64 {
	if b.text[c.Start] == '\t' {
		return (math.Floor(x/b.tab)+1)*b.tab - x
	}
	return c.Advance * b.unit
}

func (b *breaker) hangs(c *typeface.Cluster) bool {
	r, _ := utf8.DecodeRuneInString(b.text[c.Start:])
	return hangs(r)
}

// lineEnd returns the cluster after the last that fits on a line.
func (b *breaker) lineEnd(first int) int {
	const slack = 1e-6 // so that text fits a width that was worked out from its own
	if b.WrapWidth <= 0 {
		return len(b.Clusters)
	}
	x, betweenWords, withinWord := 0.0, first, first
	for i := first; i < len(b.Clusters); i++ {
		c := &b.Clusters[i]
		if x += b.advance(c, x); b.hangs(c) {
			continue
		}
		if !c.Joined {
			if withinWord = i; c.Breaks {
				betweenWords = i
			}
		}
		switch {
		case x <= b.WrapWidth+slack:
		case betweenWords > first:
			return betweenWords
		case withinWord > first:
			return withinWord
		}
	}
	return len(b.Clusters)
}

func (b *breaker) addLine(first, end int) {
	line := Line{Start: b.start, End: b.start, Wrapped: end < len(b.Clusters), firstCell: len(b.cells), firstGlyph: len(b.glyphs)}
	if first < end {
		line.Start, line.End = b.start+b.Clusters[first].Start, b.start+b.Clusters[end-1].End
	}
	inked := end
	for inked > first && b.hangs(&b.Clusters[inked-1]) {
		inked--
	}
	var x, ink float64
	for i := first; i < end; i++ {
		c := &b.Clusters[i]
		cell := Cell{Start: b.start + c.Start, End: b.start + c.End, Width: b.advance(c, x), cluster: i, level: b.Level}
		if x += cell.Width; i < inked {
			cell.level, ink = c.Level, x
		}
		b.cells = append(b.cells, cell)
	}
	if line.Width = x; line.Wrapped {
		line.Width = ink
	} else if b.WrapWidth > 0 {
		line.Width = min(x, max(ink, b.WrapWidth))
	}
	b.place(b.cells[line.firstCell:], float64(b.Level)*(line.Width-x))
	line.endCell, line.endGlyph = len(b.cells), len(b.glyphs)
	b.Lines = append(b.Lines, line)
}

// place puts the cells of a line side by side from x on, and adds their glyphs.
func (b *breaker) place(cells []Cell, x float64) {
	reorder(cells)
	for i := range cells {
		cell := &cells[i]
		cell.X, cell.RightToLeft = x, cell.level%2 == 1
		c := &b.Clusters[cell.cluster]
		for _, g := range b.Glyphs[c.FirstGlyph:c.EndGlyph] {
			g.X, g.Y = x+g.X*b.unit, g.Y*b.unit
			b.glyphs = append(b.glyphs, g)
		}
		x += cell.Width
	}
}

// reorder turns cells from the order of reading into that from left to right, by rule L2
// of Unicode's bidirectional algorithm.
func reorder(cells []Cell) {
	var deepest uint8
	for i := range cells {
		deepest = max(deepest, cells[i].level)
	}
	for level := deepest; level > 0; level-- {
		for start := 0; start < len(cells); start++ {
			end := start
			for end < len(cells) && cells[end].level >= level {
				end++
			}
			slices.Reverse(cells[start:end])
			start = end
		}
	}
}
