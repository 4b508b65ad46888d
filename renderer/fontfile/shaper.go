package fontfile

import (
	"cmp"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
)

// shaper turns text into glyphs. Its fields are scratch space. The zero shaper is ready.
type shaper struct {
	segmenter segmenter.Segmenter
	bidi      bidi.Paragraph
	buffer    *harfbuzz.Buffer

	characters []character
	runes      []rune
	// These go by rune: its first byte, its character and its level.
	offsets, owners []int
	levels          []uint8
}

func (s *shaper) shape(text string, fonts *chain) *typeface.Paragraph {
	p := &typeface.Paragraph{}
	if text == "" {
		return p
	}
	s.split(text, p)
	s.dress(fonts)
	for first, end := 0, 0; first < len(s.characters); first = end {
		run := s.characters[first].style
		for end < len(s.characters) && s.characters[end].style == run {
			end++
		}
		if s.shapeRun(first, end, run) != nil { // Its font is damaged in a way that only shaping shows.
			run.face = fonts.stock()
			_ = s.shapeRun(first, end, run)
		}
		s.collect(p, first, end, run)
	}
	return p
}

// shapeRun leaves the glyphs of some characters in the buffer, from left to right.
func (s *shaper) shapeRun(first, end int, run style) (err error) {
	defer survive(&err)
	buffer := s.buffer
	if s.buffer = nil; buffer == nil { // A panic leaves it unfit for use.
		buffer = harfbuzz.NewBuffer()
	}
	buffer.Clear()
	start := s.characters[first].first
	buffer.AddRunes(s.runes, start, s.characters[end-1].end-start)
	buffer.Props.Script, buffer.Props.Direction = cmp.Or(run.script, language.Common), harfbuzz.LeftToRight
	if run.level%2 == 1 {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.Shape(run.face.shaped, nil)
	s.buffer = buffer
	return nil
}

// collect gives the buffer's glyphs to the clusters from first to end.
func (s *shaper) collect(p *typeface.Paragraph, first, end int, run style) {
	if s.buffer == nil {
		return
	}
	var x float64
	for i, info := range s.buffer.Info {
		c, pos, unit := &p.Clusters[s.owners[info.Cluster]], &s.buffer.Pos[i], run.face.unit
		if c.EndGlyph != len(p.Glyphs) || c.EndGlyph == 0 {
			c.FirstGlyph, x = len(p.Glyphs), 0
		}
		p.Glyphs = append(p.Glyphs, typeface.Glyph{
			Face: run.face, ID: uint32(info.Glyph), Square: int(pos.XAdvance) == int(run.face.font.Upem()),
			X: x + float64(pos.XOffset)*unit, Y: -float64(pos.YOffset) * unit,
		})
		x += float64(pos.XAdvance) * unit
		c.EndGlyph, c.Advance = len(p.Glyphs), max(x, 0)
	}
	for first < end {
		next := first + 1
		for next < end && p.Clusters[next].EndGlyph == 0 {
			next++
		}
		share(p.Clusters[first:next])
		first = next
	}
}

// share spreads a ligature over its characters, so that a caret can stand inside it. The
// first has had all its glyphs, and now the leftmost does.
func share(ligature []typeface.Cluster) {
	whole, leftmost := ligature[0], 0
	if whole.Level%2 == 1 {
		leftmost = len(ligature) - 1
	}
	for i := range ligature {
		c := &ligature[i]
		c.FirstGlyph, c.EndGlyph, c.Advance, c.Joined = 0, 0, whole.Advance/float64(len(ligature)), i > 0
	}
	ligature[leftmost].FirstGlyph, ligature[leftmost].EndGlyph = whole.FirstGlyph, whole.EndGlyph
}
