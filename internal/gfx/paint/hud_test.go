package paint_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	_ "github.com/orrery-ecs/orrery/renderer/fontfile"
)

func icon() renderer.RectSpec {
	return renderer.RectSpec{Width: 8, Height: 8, Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}}
}

func TestTheHUDTakesADrawForEachChangeOfImage(t *testing.T) {
	e, sheet := newEasel(t), icon()
	for _, spec := range []renderer.RectSpec{{Width: 8, Height: 8}, sheet, {Width: 8, Height: 8, BorderWidth: 1}, sheet} {
		must(e.CreateRect(spec))
	}
	must(e.CreateText(renderer.TextSpec{Text: "a", Clip: renderer.Area{Width: 5, Height: 15}}))
	assert.Len(t, e.frame().Draws, 1)

	must(e.CreateRect(icon()))
	assert.Len(t, e.frame().Draws, 2)
}

func TestAnImageIsReleasedWithItsLastRectangle(t *testing.T) {
	e, sheet := newEasel(t), icon()
	first, second := must(e.CreateRect(sheet)), must(e.CreateRect(sheet))
	texture := e.Overlay()[0].Image

	e.DisposeRect(first)
	e.frame()
	assert.False(t, texture.Released)

	require.NoError(t, e.SetRect(second, renderer.RectSpec{}))
	e.frame()
	assert.True(t, texture.Released)
}

func TestASteadyHUDInOwnFontsUploadsNothing(t *testing.T) {
	e := easelFor(t, stage.Reading(testfonts.Files))
	must(e.CreateText(renderer.TextSpec{Text: "hello 你好 سلام", FontFiles: testfonts.All, WrapWidth: 60, Shadow: true}))
	must(e.CreateRect(icon()))
	e.frame()

	assert.Zero(t, e.frame().Uploaded)
}
