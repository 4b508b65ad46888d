package glyph

import (
	"image"
	"slices"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var allFonts = []renderer.Font{renderer.FontRegular, renderer.FontBold, renderer.FontMono}

func TestEverySpaceIsBlankAndHasAWidth(t *testing.T) {
	atlas := newPress()
	for r := range unicode.MaxRune {
		if !unicode.Is(unicode.Z, r) {
			continue
		}
		for _, font := range allFonts {
			block := atlas.Set(string(r), font, 60, 0)
			assert.Empty(t, block.Letters, "%U in %v", r, font)
			assert.Positive(t, block.Size.X, "%U in %v", r, font)
		}
	}
}

func TestSpacesHaveTheirOwnWidthsButInMono(t *testing.T) {
	width := func(text string, font renderer.Font) int { return newPress().Set(text, font, 60, 0).Size.X }

	assert.Equal(t, 60, width("\u2003", renderer.FontRegular))
	assert.Equal(t, width("0", renderer.FontBold), width("\u2007", renderer.FontBold))
	assert.Equal(t, width(" ", renderer.FontRegular), width("\u00a0", renderer.FontRegular))
	assert.Less(t, width("\u202f", renderer.FontRegular), width(" ", renderer.FontRegular))
	assert.Equal(t, width("1,000", renderer.FontMono), width("1\u202f000", renderer.FontMono))
}

func TestInvisibleMarksChangeNothing(t *testing.T) {
	for _, font := range allFonts {
		atlas := newPress()
		want := atlas.Set("aé", font, 18, 0)
		want.Letters = slices.Clone(want.Letters)
		for _, r := range "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u202e\u2060\u2066\u3164\ufe0f\ufeff\U000e0041\U000e0100" {
			mark := string(r)
			assert.Equal(t, want, atlas.Set(mark+"a"+mark+"é", font, 18, 0), "%U in %v", r, font)
			assert.Equal(t, want, atlas.Set("ae"+mark+"\u0301", font, 18, 0), "%U before an accent in %v", r, font)
		}
		assert.Len(t, atlas.Set("中", font, 18, 0).Letters, 1, "a missing letter is a box")
		assert.Zero(t, testing.AllocsPerRun(5, func() { atlas.Set("1\u202f000\u200b", font, 18, 0) }))
	}
}

// press sets text and draws it.
type press struct {
	setter Setter
	atlas  *Atlas
}

type block struct {
	Size    image.Point
	Letters []Letter
}

var everywhere = image.Rect(0, 0, 1<<20, 1<<20)

func newPress() *press { return &press{atlas: NewAtlas()} }

func (p *press) Set(text string, font renderer.Font, size, align float64) block {
	l := p.setter.Set(text, Style{Font: font, Size: size, Align: align})
	return block{image.Pt(int(l.Width), int(l.Height)), p.atlas.Letters(l, 1, everywhere)}
}
