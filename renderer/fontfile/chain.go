package fontfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
)

// chain is fonts that end in a stock one, and the text that they have set lately.
type chain struct {
	faces  []*face
	shaper *shaper

	// When recent is full it becomes older. So what is asked for in every frame stays.
	recent, older map[string]*typeface.Paragraph
	held          int // by recent: its characters, and entryCost for each entry
}

const mostHeld, entryCost = 1 << 16, 4

func (c *chain) Extents() (ascent, descent float64) { return c.faces[0].ascent, c.faces[0].descent }

func (c *chain) Shape(text string) *typeface.Paragraph {
	if p := c.recent[text]; p != nil {
		return p
	}
	p := c.older[text]
	if p == nil {
		p = c.shaper.shape(text, c)
	}
	if c.recent == nil || c.held > mostHeld {
		c.recent, c.older, c.held = map[string]*typeface.Paragraph{}, c.recent, 0
	}
	c.recent[strings.Clone(text)] = p
	c.held += len(p.Clusters) + entryCost
	return p
}

func (c *chain) stock() *face { return c.faces[len(c.faces)-1] }

// faceFor returns the first font that has all of a character, or else the first that has
// its base. It returns nil for an invisible one, which any font can set.
func (c *chain) faceFor(character []rune) *face {
	base := slices.IndexFunc(character, func(r rune) bool { return !harfbuzz.IsDefaultIgnorable(r) })
	if base < 0 {
		return nil
	}
	for _, f := range c.faces {
		if f.covers(character) || len(character) > 1 && f.covers([]rune(norm.NFC.String(string(character)))) {
			return f
		}
	}
	for _, f := range c.faces {
		if r := character[base]; f.has(r) || unicode.Is(unicode.Zs, r) && f.has(' ') { // The shaper widens a space to fit.
			return f
		}
	}
	return c.stock()
}

func (f *face) covers(character []rune) bool {
	return !slices.ContainsFunc(character, func(r rune) bool { return !f.has(r) && !harfbuzz.IsDefaultIgnorable(r) })
}
