package fontfile

import (
	"cmp"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
)

// character is what the shaper knows of a typeface.Cluster.
type character struct {
	first, end int // runes
	style
}

// style is what the characters of a run share.
type style struct {
	face   *face
	script language.Script // 0 for none in particular
	level  uint8
}

// split fills p with the clusters of a text, but for their glyphs and advances.
func (s *shaper) split(text string, p *typeface.Paragraph) {
	s.runes, s.offsets = s.runes[:0], s.offsets[:0]
	for offset, r := range text {
		s.runes, s.offsets = append(s.runes, r), append(s.offsets, offset)
	}
	s.offsets = append(s.offsets, len(text))
	s.segmenter.Init(s.runes)
	for i, r := range s.runes {
		s.runes[i] = standIn(r)
	}
	// A space at the end takes the level of the paragraph.
	s.levels = appendLevels(s.levels[:0], s.bidi.Segment(append(s.runes, ' '), bidi.Neutral))
	p.Level = s.levels[len(s.runes)]

	s.characters, s.owners = s.characters[:0], s.owners[:0]
	for all := s.segmenter.GraphemeIterator(); all.Next(); {
		g := all.Grapheme()
		c := character{first: g.Offset, end: g.Offset + len(g.Text), style: style{level: s.levels[g.Offset]}}
		for range g.Text {
			s.owners = append(s.owners, len(s.characters))
		}
		s.characters = append(s.characters, c)
		p.Clusters = append(p.Clusters, typeface.Cluster{Start: s.offsets[c.first], End: s.offsets[c.end], Level: c.level})
	}
	for all := s.segmenter.LineIterator(); all.Next(); {
		if first := all.Line().Offset; s.characters[s.owners[first]].first == first {
			p.Clusters[s.owners[first]].Breaks = true
		}
	}
}

// standIn replaces what fonts have no glyph for, and what would end a paragraph.
func standIn(r rune) rune {
	switch {
	case r == '\t' || r == '\u2028' || r == '\u2029':
		return ' '
	case unicode.IsControl(r):
		return '\u200b'
	}
	return r
}

// dress gives each character its font and its script. One that needs none in particular
// takes that of its neighbour, so as not to cut a run in two.
func (s *shaper) dress(fonts *chain) {
	before := style{face: fonts.faces[0]}
	for i := range s.characters {
		c := &s.characters[i]
		c.face = cmp.Or(fonts.faceFor(s.runes[c.first:c.end]), before.face)
		if script := language.LookupScript(s.runes[c.first]); script.Strong() && script != language.Unknown {
			c.script = script
		} else if c.level == before.level {
			c.script = before.script
		}
		before = c.style
	}
	for i := len(s.characters) - 2; i >= 0; i-- {
		if c, after := &s.characters[i], &s.characters[i+1]; c.script == 0 && c.level == after.level {
			c.script = after.script
		}
	}
}
