package measure_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/measure"
)

// mono is a text whose letters are 12 wide, on lines that are 30 high.
func mono(text string, wrapLetters float64) renderer.TextSpec {
	return renderer.TextSpec{Text: text, Font: renderer.FontMono, Size: 20, LineHeight: 1.5, WrapWidth: 12 * wrapLetters}
}

// lines returns a text's lines, as its carets tell them.
func lines(r *measure.Ruler, spec renderer.TextSpec) (all []string) {
	for at := 0; at < len(spec.Text); at = r.Next(spec, at) {
		caret := r.Caret(spec, at)
		if int(math.Round(caret.Y/caret.Height)) == len(all) {
			all = append(all, "")
		}
		all[len(all)-1] += spec.Text[at:r.Next(spec, at)]
	}
	return all
}

func TestATextIsAsWideAsItsWidestLine(t *testing.T) {
	r := measure.NewRuler(nil)

	assert.Equal(t, mgl64.Vec2{60, 60}, r.Text(mono("ab\nhello", 0)))
	assert.Equal(t, mgl64.Vec2{0, 30}, r.Text(mono("", 0)))
	assert.Equal(t, mgl64.Vec2{60, 30}, r.Text(mono("a\tb", 0)))
	assert.Equal(t, mgl64.Vec2{36, 60}, r.Text(mono("one   two", 5)), "spaces hang beyond a wrapped line")
	assert.Equal(t, r.Text(renderer.TextSpec{Text: "a", Size: 18}), r.Text(renderer.TextSpec{Text: "a"}))
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	r := measure.NewRuler(nil)
	for text, want := range map[string][]string{
		"one two three":   {"one ", "two ", "three"},
		"ab cde fg":       {"ab cde ", "fg"},
		"well-known":      {"well-", "known"},
		"at -1234":        {"at ", "-1234"},
		"a 10\u00a0km":    {"a ", "10\u00a0km"},
		"abcdefghijklm":   {"abcdef", "ghijkl", "m"},
		"abcd\u200befg":   {"abcd\u200b", "efg"},
		"a\n\nb":          {"a\n", "\n", "b"},
		"一二三四五六。七":        {"一二三四五", "六。七"},
		"一二三四五「六」":        {"一二三四五", "「六」"},
		"一二三四五(六)":        {"一二三四五", "(六)"},
		"abcdee\u0301fgh": {"abcdee\u0301", "fgh"},
	} {
		assert.Equal(t, want, lines(r, mono(text, 6)), text)
	}
	assert.Equal(t, []string{"a", "b"}, lines(r, mono("ab", 0.1)), "a line has at least one character")
}

func TestWrappedTextFitsAndKeepsItsLinesAtItsOwnWidth(t *testing.T) {
	r, random := measure.NewRuler(nil), rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "Wim", "i", " ", "  ", "-", "\n", "\t", "é", "你", "。", "12", "\xff"}
	for range 500 {
		spec := renderer.TextSpec{Size: 10 + 10*random.Float64(), WrapWidth: 25 + 100*random.Float64()}
		for range random.IntN(20) {
			spec.Text += pieces[random.IntN(len(pieces))]
		}
		size, want := r.Text(spec), lines(r, spec)
		require.LessOrEqual(t, size.X(), spec.WrapWidth, "%+v", spec)

		spec.WrapWidth = size.X()
		require.Equal(t, want, lines(r, spec), "%+v", spec)
	}
}

func TestACaretStandsBeforeItsCharacter(t *testing.T) {
	r, spec := measure.NewRuler(nil), mono("aé cd\nx", 3)
	for offset, want := range map[int]mgl64.Vec2{
		-1: {0, 0}, 1: {12, 0}, 2: {12, 0}, 3: {24, 0}, 4: {0, 30}, 6: {24, 30}, 7: {0, 60}, 99: {12, 60},
	} {
		assert.Equal(t, renderer.Area{X: want.X(), Y: want.Y(), Height: 30}, r.Caret(spec, offset), offset)
	}
	spec.Anchor.Align = renderer.TopRight
	assert.Equal(t, 12.0, r.Caret(spec, 7).X, "a short line is aligned")
}

func TestAPointGivesTheNearestOffset(t *testing.T) {
	r, spec := measure.NewRuler(nil), mono("aé cd\nx", 3)
	for point, want := range map[mgl64.Vec2]int{
		{-50, -50}: 0, {5, 5}: 0, {7, 5}: 1, {500, 5}: 3, {0, 35}: 4, {math.Inf(1), 35}: 6, {500, 500}: 8,
	} {
		assert.Equal(t, want, r.Offset(spec, point), point)
	}
}

func TestACaretStepsOverWholeCharacters(t *testing.T) {
	r := measure.NewRuler(nil)
	for _, character := range []string{"é", "e\u0301", "\n", "\xff", "👍🏽", "🇫🇷", "👩\u200d🚀"} {
		spec := mono("a"+character+character, 0)
		assert.Equal(t, 1+len(character), r.Next(spec, 1), character)
		assert.Equal(t, 1+len(character), r.Previous(spec, len(spec.Text)), character)
	}
	assert.Equal(t, 0, r.Previous(mono("a", 0), 0))
	assert.Equal(t, 1, r.Next(mono("a", 0), 1))
}

func TestASelectionHasAnAreaOnEachLine(t *testing.T) {
	r, spec := measure.NewRuler(nil), mono("one two", 4)
	want := []renderer.Area{{X: 12, Width: 24, Height: 30}, {Y: 30, Width: 24, Height: 30}}

	assert.Equal(t, want, r.Selection(nil, spec, 1, 6))
	assert.Equal(t, want, r.Selection(nil, spec, 6, 1))
	assert.Empty(t, r.Selection(nil, spec, 2, 2))
}

func TestWhatAnAdapterRefusesCountsAsNotSet(t *testing.T) {
	r, adapter := measure.NewRuler(nil), mock.New()
	for cause, spec := range map[string]renderer.TextSpec{
		"Size": {Size: math.NaN()}, "WrapWidth": {WrapWidth: math.Inf(1)}, "LineHeight": {LineHeight: -1}, "Font": {Font: 9},
		"Clip": {Clip: renderer.Area{X: math.NaN()}}, `import _ "github.com/orrery-ecs/orrery/renderer/fontfile"`: {FontFiles: "a.ttf"},
	} {
		spec.Text = "some text"
		_, err := adapter.CreateText(spec)
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, r.Text(renderer.TextSpec{Text: spec.Text}), r.Text(spec), cause)
	}
}

func TestAnImageIsAsLargeAsItsPixels(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 6, 4))
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	r := measure.NewRuler(mock.New(mock.WithFS(fstest.MapFS{"a.png": {Data: file.Bytes()}})))

	assert.Equal(t, mgl64.Vec2{6, 4}, r.Image(renderer.RectSpec{Texture: "a.png"}))
	assert.Equal(t, mgl64.Vec2{6, 4}, r.Image(renderer.RectSpec{Texture: "gone.png", Picture: &renderer.Picture{Image: img}}))
	assert.Equal(t, mgl64.Vec2{2, 3}, r.Image(renderer.RectSpec{Texture: "a.png", Region: renderer.Area{Width: 2, Height: 3}}))
	assert.Zero(t, r.Image(renderer.RectSpec{Texture: "gone.png"}))
}

func TestMeasuringAgainAllocatesNothing(t *testing.T) {
	r, spec, areas := measure.NewRuler(nil), mono("Zoe\u0308 O'Neil-the Bold\n你好", 8), make([]renderer.Area, 0, 8)

	assert.Zero(t, testing.AllocsPerRun(5, func() {
		r.Text(spec)
		r.Caret(spec, r.Next(spec, r.Offset(spec, mgl64.Vec2{20, 20})))
		r.Selection(areas, spec, 1, 20)
	}))
}
