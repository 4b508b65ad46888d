package fontfile

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/measure"
)

func load(files fs.FS, names string) (typeface.Chain, error) {
	library, _ := typeface.NewLibrary(files, &asset.Failures{})
	return library.Chain(names, renderer.FontRegular)
}

func fonts(t *testing.T, names string) *chain {
	t.Helper()
	c, err := load(testfonts.Files, names)
	require.NoError(t, err)
	return c.(*chain)
}

func glyphIDs(c *chain, text string) (ids []uint32) {
	for _, g := range c.Shape(text).Glyphs {
		ids = append(ids, g.ID)
	}
	return ids
}

// seen returns each line's characters from left to right.
func seen(c *chain, text string, wrapEms float64) (lines []string) {
	l := new(glyph.Setter).Set(text, glyph.Style{Fonts: c, Size: 20, WrapWidth: 20 * wrapEms})
	for i := range l.Lines {
		var line strings.Builder
		for _, cell := range l.Cells(&l.Lines[i]) {
			line.WriteString(text[cell.Start:cell.End])
		}
		lines = append(lines, line.String())
	}
	return lines
}

func reversed(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

const peace, number = "سلام", "عدد"

func TestEachCharacterIsInTheFirstFontThatHasIt(t *testing.T) {
	c := fonts(t, testfonts.All)
	for text, want := range map[string]int{"a": 0, "e\u0301": 0, "م": 1, "مَ": 1, "你": 2, "。": 2, "Ж": 3, "z": 3} {
		for _, g := range c.Shape(text).Glyphs {
			assert.Same(t, c.faces[want], g.Face, text)
			assert.NotZero(t, g.ID, text)
		}
	}
	assert.Equal(t, []uint32{0}, glyphIDs(c, "ก"), "what no font has is a box")
}

func TestArabicLettersJoin(t *testing.T) {
	c := fonts(t, testfonts.All)
	alone, three := glyphIDs(c, "م"), glyphIDs(c, "ممم")

	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(slices.Concat(alone, three)))), 4, "alone, first, middle and last")
	assert.NotContains(t, glyphIDs(c, "م\u200cم"), three[0], "a non-joiner parts them")
}

func TestPairsAreKernedAndLigaturesShared(t *testing.T) {
	c := fonts(t, "latin.ttf")
	assert.Less(t, c.Shape("AV").Clusters[0].Advance, c.Shape("A").Clusters[0].Advance)

	fi := c.Shape("fi")
	require.Len(t, fi.Glyphs, 1)
	assert.Equal(t, fi.Clusters[0].Advance, fi.Clusters[1].Advance)
	assert.Equal(t, []string{"fi", "fi"}, seen(c, "fifi", 0.1), "no line ends inside one")
}

func TestMixedDirectionsAreInUnicodesOrder(t *testing.T) {
	c := fonts(t, testfonts.All)
	for text, want := range map[string]string{
		peace + " " + number:           reversed(peace + " " + number),
		"a " + peace + " b":            "a " + reversed(peace) + " b",
		peace + " abc " + number:       reversed(number) + " abc " + reversed(peace),
		number + " 12 " + peace:        reversed(peace) + " 12 " + reversed(number),
		"see " + number + " 12 here":   "see 12 " + reversed(number) + " here",
		peace + "!":                    "!" + reversed(peace),
		"\u200fabc!":                   "!abc\u200f",
		"a \u2067" + peace + "!\u2069": "a \u2067!" + reversed(peace) + "\u2069",
	} {
		assert.Equal(t, []string{want}, seen(c, text, 0), "%+q", text)
	}
}

func TestBracketsAreMirroredFromRightToLeft(t *testing.T) {
	c := fonts(t, testfonts.All)
	p := c.Shape("(" + peace + ")")

	assert.Equal(t, glyphIDs(c, ")")[0], p.Glyphs[p.Clusters[0].FirstGlyph].ID)
}

func TestLinesBreakByUnicodesRules(t *testing.T) {
	c := fonts(t, testfonts.All)

	assert.Equal(t, []string{"你好世", "界开始"}, seen(c, "你好世界开始", 3))
	assert.Equal(t, []string{"你好", "世。界"}, seen(c, "你好世。界", 3), "no line starts with a full stop")
	assert.Equal(t, []string{"你好", "「世」"}, seen(c, "你好「世」", 3), "none ends with an opening quote")
	assert.Equal(t, []string{reversed(peace + " "), reversed(number)}, seen(c, peace+" "+number, 2.5), "the first word is on top")
	assert.Equal(t, []string{"a", "", "b"}, seen(c, "a\n\nb", 0))
}

func newRuler() *measure.Ruler { return measure.NewRuler(mock.New(mock.WithFS(testfonts.Files))) }

func TestTheCaretGoesLeftThroughArabic(t *testing.T) {
	ruler, spec := newRuler(), renderer.TextSpec{Text: "مَرحبًا " + peace, FontFiles: testfonts.All, Size: 40}
	var stops []int
	for at := 0; at < len(spec.Text); at = ruler.Next(spec, at) {
		stops = append(stops, at)
		assert.Less(t, ruler.Caret(spec, ruler.Next(spec, at)).X, ruler.Caret(spec, at).X)
		assert.Equal(t, at, ruler.Offset(spec, mgl64.Vec2{ruler.Caret(spec, at).X, 5}))
	}

	assert.Equal(t, []int{0, 4, 6, 8, 12, 14, 15, 17, 19, 21}, stops, "a vowel mark goes with its letter")
	assert.InDelta(t, ruler.Text(spec).X(), ruler.Caret(spec, 0).X, 1)
	assert.InDelta(t, 0, ruler.Caret(spec, len(spec.Text)).X, 1e-9)
}

func TestASelectionSplitsWhereTheDirectionChanges(t *testing.T) {
	ruler, spec := newRuler(), renderer.TextSpec{Text: "ab" + number, FontFiles: testfonts.All}

	assert.Len(t, ruler.Selection(nil, spec, 1, len("abع")), 2)
	assert.Len(t, ruler.Selection(nil, spec, 1, len(spec.Text)), 1)
}

func TestChineseIsOneEmWide(t *testing.T) {
	size := newRuler().Text(renderer.TextSpec{Text: "你好世界", FontFiles: "chinese.otf", Size: 20, WrapWidth: 45, LineHeight: 1.5})

	assert.Equal(t, mgl64.Vec2{40, 60}, size)
}

func TestAVariableFontIsRegularOrBold(t *testing.T) {
	ruler := newRuler()
	for font, weight := range map[renderer.Font]float64{renderer.FontRegular: 400, renderer.FontBold: 700} {
		spec := renderer.TextSpec{Text: "l", FontFiles: "variable.ttf", Font: font, Size: 100}
		assert.InDelta(t, (100+weight)/10, ruler.Caret(spec, 1).X, 0.2)
	}
}

func TestAnyTextIsCoveredByItsLines(t *testing.T) {
	pieces := []string{
		"a", "fi", " ", "\t", "\n", "\r", "لا", "م", "َ", "你", "。", "1", "١", "(", ")", "\u0301", "\u200d", "\u200b", "\u202e", "\u202c",
		"\u2067", "\u2069", "\u2028", "\u2003", "\u0085", "\x00", "\xff", "👍🏽", "🇫", "क्षि", "א",
	}
	c, random := fonts(t, testfonts.All), rand.New(rand.NewPCG(1, 2))
	var setter glyph.Setter
	for range 1500 {
		var text string
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		l := setter.Set(text, glyph.Style{Fonts: c, Size: 20, WrapWidth: float64(random.IntN(80))})
		covered, width, lines := 0, l.Width, len(l.Lines)
		for i := range l.Lines {
			for _, cell := range l.Cells(&l.Lines[i]) {
				covered += cell.End - cell.Start
				require.GreaterOrEqual(t, cell.Width, 0.0, "%+q", text)
			}
		}
		require.Equal(t, len(text)-strings.Count(text, "\n"), covered, "%+q", text)
		if l.WrapWidth >= width && width > 0 {
			require.Len(t, setter.Set(text, glyph.Style{Fonts: c, Size: 20, WrapWidth: width}).Lines, lines, "%+q", text)
		}
	}
}

func TestSteadyTextAllocatesNothing(t *testing.T) {
	ruler, spec := newRuler(), renderer.TextSpec{Text: "hello 你好\n" + peace, FontFiles: testfonts.All, WrapWidth: 50}

	assert.Zero(t, testing.AllocsPerRun(5, func() { ruler.Text(spec) }))
}

func TestOnlyTextInUseIsKept(t *testing.T) {
	c := fonts(t, "latin.ttf")
	c.Shape("once")
	steady := c.Shape("steady")
	for i := range 3 {
		c.held = mostHeld + 1
		c.Shape(strconv.Itoa(i))
		assert.Same(t, steady, c.Shape("steady"))
	}

	assert.NotContains(t, c.recent, "once")
	assert.NotContains(t, c.older, "once")
}

func TestWorldsOnManyGoroutinesShareAFont(t *testing.T) {
	first := fonts(t, testfonts.All)
	want := glyphIDs(first, "fi 你好 "+peace)
	var all sync.WaitGroup
	for range 4 {
		c := fonts(t, testfonts.All)
		assert.Same(t, first.faces[2].font.Font, c.faces[2].font.Font)
		all.Go(func() { assert.Equal(t, want, glyphIDs(c, "fi 你好 "+peace)) })
	}
	all.Wait()
}
