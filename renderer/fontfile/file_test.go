package fontfile

import (
	"bytes"
	"image"
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
)

var samples = []string{"latin.ttf", "arabic.ttf", "chinese.otf", "both.ttc", "variable.ttf"}

func sample(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := fs.ReadFile(testfonts.Files, name)
	require.NoError(tb, err)
	return data
}

func TestABadFileIsNamedWithTheCause(t *testing.T) {
	latin, both := sample(t, "latin.ttf"), sample(t, "both.ttc")
	without := func(table string) []byte { return bytes.Replace(latin, []byte(table), []byte("zzzz"), 1) }
	for _, bad := range []struct {
		data  []byte
		cause string
	}{
		{nil, "the file is empty"},
		{[]byte("<!DOCTYPE html>"), "not a TTF, OTF or TTC file"},
		{[]byte("wOF2...."), "WOFF file; use the font's TTF or OTF"},
		{[]byte("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
		{latin[:8], "cut short"},
		{latin[:len(latin)/2], "cut short"},
		{both[:14], "cut short"},
		{both[:len(both)/2], "cut short"},
		{without("cmap"), "no table cmap"},
		{without("glyf"), "no outlines"},
		{without("loca"), "its outlines cannot be read"},
	} {
		r := mock.New(mock.WithFS(fstest.MapFS{"good.ttf": {Data: latin}, "bad.ttf": {Data: bad.data}}))
		_, err := r.CreateText(renderer.TextSpec{FontFiles: "good.ttf, bad.ttf"})
		assert.ErrorContains(t, err, `font "bad.ttf": `)
		assert.ErrorContains(t, err, bad.cause)
	}
	_, err := load(testfonts.Files, "gone.ttf")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestAMendedFileIsReadAgain(t *testing.T) {
	files := fstest.MapFS{"a.ttf": {Data: []byte("junk")}}
	r, spec := mock.New(mock.WithFS(files)), renderer.TextSpec{FontFiles: "a.ttf"}
	_, err := r.CreateText(spec)
	require.Error(t, err)

	files["a.ttf"] = &fstest.MapFile{Data: sample(t, "latin.ttf")}
	_, err = r.CreateText(spec)

	assert.NoError(t, err)
}

func TestANumberPicksAFontOfACollection(t *testing.T) {
	c := fonts(t, " both.ttc#1,,both.ttc ")
	assert.Same(t, c.faces[0], c.Shape("你").Glyphs[0].Face)
	assert.Same(t, c.faces[1], c.Shape("م").Glyphs[0].Face)

	_, err := load(testfonts.Files, "both.ttc#2")
	assert.ErrorContains(t, err, "no font #2: they count from 0, and it has 2")
}

// draw sets and draws some of every sample's text in a font, and returns how many letters showed.
func draw(data []byte) (letters int, err error) {
	c, err := load(fstest.MapFS{"a": {Data: data}}, "a")
	if err != nil {
		return 0, err
	}
	l := new(glyph.Setter).Set("AVl fié مَرحبًا سلام 你好", glyph.Style{Fonts: c, Size: 12, WrapWidth: 60})
	return len(glyph.NewAtlas().Letters(l, 1, image.Rect(0, 0, 500, 500))), nil
}

func TestADamagedFontIsRefusedOrDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range samples {
		whole, drawn := sample(t, name), 0
		for range 60 {
			data := slices.Clone(whole)
			for range 8 {
				data[random.IntN(len(data))] = byte(random.Uint32())
			}
			if letters, err := draw(data); err != nil {
				assert.ErrorContains(t, err, `font "a": `)
			} else if letters > 0 {
				drawn++
			}
		}
		assert.Positive(t, drawn, name)
	}
}

func FuzzFont(f *testing.F) {
	for _, name := range samples {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := draw(data); err != nil {
			require.ErrorContains(t, err, `font "a": `)
		}
	})
}
