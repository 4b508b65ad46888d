package glyph

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

// StockFiles has the file of each stock font.
var StockFiles = [...][]byte{renderer.FontRegular: goregular.TTF, renderer.FontBold: gobold.TTF, renderer.FontMono: gomono.TTF}

var fonts = [...]func() *opentype.Font{
	parseOnce(renderer.FontRegular), parseOnce(renderer.FontBold), parseOnce(renderer.FontMono),
}

func parseOnce(f renderer.Font) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font { return builtIn(opentype.Parse(StockFiles[f])) })
}

// builtIn unwraps a result that depends only on the fonts compiled in.
func builtIn[T any](v T, err error) T {
	if err != nil {
		panic("glyph: a built-in font is damaged: " + err.Error())
	}
	return v
}

// face is a stock font at one size.
type face struct {
	font.Face
	ascent, height float64
	em             float64
	monospaced     bool
	runes          map[rune]runeInfo
	compositions   map[string]string
}

type runeInfo struct {
	advance float64
	blank   bool
	// attaches says that it belongs to the character before it, and plain that it needs no composing by itself.
	attaches, plain bool
	kind            breakKind
}

func newFace(f renderer.Font, size float64) *face {
	sized := builtIn(opentype.NewFace(fonts[f](), &opentype.FaceOptions{Size: size, DPI: 72}))
	metrics := sized.Metrics()
	return &face{
		Face: sized, ascent: float64(metrics.Ascent.Round()), height: float64(metrics.Height.Ceil()),
		em: size, monospaced: f == renderer.FontMono, runes: map[rune]runeInfo{}, compositions: map[string]string{},
	}
}

func (f *face) info(r rune) runeInfo {
	info, known := f.runes[r]
	if known {
		return info
	}
	combines := !norm.NFC.PropertiesString(string(r)).BoundaryBefore() || unicode.Is(unicode.M, r) || isSkinTone(r)
	info = runeInfo{
		blank: invisible(r) || isSpace(r), attaches: combines || invisible(r) && !unicode.IsControl(r),
		plain: norm.NFC.IsNormalString(string(r)), kind: breakKindOf(r),
	}
	switch {
	case invisible(r):
	case isSpace(r):
		info.advance = f.spaceWidth(r)
	default:
		info.advance = f.advance(r)
	}
	f.runes[r] = info
	return info
}

func (f *face) advance(r rune) float64 {
	advance, _ := f.GlyphAdvance(r) // A rune that the font lacks is drawn as a box.
	return float64(advance) / 64
}

// shape sets text that has no newline into p, at the face's size.
func (f *face) shape(text string, p *typeface.Paragraph) {
	p.Clusters, p.Glyphs = p.Clusters[:0], p.Glyphs[:0]
	before := glued
	for start := 0; start < len(text); {
		base, length := utf8.DecodeRuneInString(text[start:])
		info := f.info(base)
		c := typeface.Cluster{Start: start, End: start + length, FirstGlyph: len(p.Glyphs), Breaks: breaksBetween(before, info.kind)}
		before = info.kind
		for c.End < len(text) && text[c.End] >= utf8.RuneSelf && !unicode.IsControl(base) {
			r, length := utf8.DecodeRuneInString(text[c.End:])
			next := f.info(r)
			if !next.attaches && !extendsEmoji(text[start:c.End], r) {
				break
			}
			if c.End, info.plain = c.End+length, false; next.kind != inWord {
				before = next.kind
			}
		}
		if info.plain {
			addRune(p, &c, base, info)
		} else {
			for _, r := range f.composed(text[start:c.End]) {
				addRune(p, &c, r, f.info(r))
			}
		}
		c.EndGlyph, start = len(p.Glyphs), c.End
		p.Clusters = append(p.Clusters, c)
	}
}

func isSkinTone(r rune) bool { return r >= 0x1f3fb && r <= 0x1f3ff }

// extendsEmoji reports whether r is the second half of a flag, or a symbol that a joiner ties to one.
func extendsEmoji(cluster string, r rune) bool {
	base, length := utf8.DecodeRuneInString(cluster)
	if unicode.Is(unicode.Regional_Indicator, r) {
		return length == len(cluster) && unicode.Is(unicode.Regional_Indicator, base)
	}
	return strings.HasSuffix(cluster, "\u200d") && unicode.Is(unicode.So, base) && unicode.Is(unicode.So, r)
}

func addRune(p *typeface.Paragraph, c *typeface.Cluster, r rune, info runeInfo) {
	if !info.blank {
		p.Glyphs = append(p.Glyphs, typeface.Glyph{ID: uint32(r), X: c.Advance})
	}
	c.Advance += info.advance
}

// composed joins accents to their letter, since the fonts have no combining accents.
func (f *face) composed(cluster string) string {
	const mostKept = 1024
	joined, known := f.compositions[cluster]
	if !known {
		cluster = strings.Clone(cluster)
		joined = norm.NFC.String(strings.Map(func(r rune) rune { // An invisible mark may stand between the two.
			if invisible(r) {
				return -1
			}
			return r
		}, cluster))
		if len(f.compositions) == mostKept {
			clear(f.compositions)
		}
		f.compositions[cluster] = joined
	}
	return joined
}
