package render_test

import (
	"bytes"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestATextWhoseFontIsRefusedShowsInItsStockFont(t *testing.T) {
	w := newWorld(t)
	score := w.Spawn(render.Text{Text: "0", FontFiles: "gone.ttf"})
	require.NoError(t, score.SetName("Score"))

	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "Score")
	entity.Get[render.Text](score).Text = "1"
	w.Step(1)

	require.Len(t, w.Mock.Texts(), 1)
	assert.Equal(t, renderer.TextSpec{Text: "1"}, w.Mock.Texts()[0].Spec)

	entity.Get[render.Text](score).WrapWidth = math.NaN()
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "WrapWidth")
	assert.Equal(t, renderer.TextSpec{Text: "1"}, w.Mock.Texts()[0].Spec, "the last good state stays")
}

func TestARectWhoseImageIsRefusedShowsPlain(t *testing.T) {
	for _, field := range []string{`"texture": "wood"`, `"picture": {}`} {
		w := newWorld(t)
		_, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {"Bar": {"components": {"Rect": {"width": 9, `+field+`}}}}}`))
		require.NoError(t, err)

		assert.ErrorContains(t, w.CatchErrors(func() { w.Step(2) }), "Bar")

		require.Len(t, w.Mock.Rects(), 1)
		assert.Equal(t, renderer.RectSpec{Width: 9}, w.Mock.Rects()[0].Spec)
	}
}

func TestWrappingBordersAndImagesAreSavedWrittenAndRewound(t *testing.T) {
	area := renderer.Area{X: 1, Y: 2, Width: 3, Height: 4}
	text := renderer.TextSpec{Text: "a", WrapWidth: 90, LineHeight: 1.5, Clip: area}
	rect := renderer.RectSpec{
		BorderWidth: 2, BorderColor: renderer.Hex(0xff0000), Hollow: true, Region: area, Clip: area,
		Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2)), Pixelated: true},
	}
	w, loaded, opened := newWorld(t), newWorld(t), newWorld(t)
	e := w.Spawn(render.Text(text), render.Rect(rect))
	w.Step(1)
	var saved, written bytes.Buffer
	require.NoError(t, save.Write(w.World, &saved))
	require.NoError(t, scenefile.Write(w.World, &written))
	before, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	*entity.Get[render.Text](e), *entity.Get[render.Rect](e) = render.Text{}, render.Rect{}
	w.Step(1)

	require.NoError(t, rewind.Restore(w.World, before))
	require.NoError(t, save.Read(loaded.World, &saved))
	_, err = scenefile.Load(opened.World, &written, scenefile.Strict())
	require.NoError(t, err)

	for _, w := range []*worldtest.World{w, loaded, opened} {
		w.Step(1)
		assert.Equal(t, text, w.Mock.Texts()[0].Spec)
		assert.Equal(t, rect, w.Mock.Rects()[0].Spec)
	}
}
