//go:build cgo

package g3n

import (
	"errors"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	_ "github.com/orrery-ecs/orrery/renderer/fontfile"
)

func TestAHUDWithOwnFontsAndImagesAllocatesNothing(t *testing.T) {
	r := open(t, WithHidden(), WithFS(testfonts.Files))
	spec := renderer.TextSpec{Text: "hello 你好 سلام", FontFiles: testfonts.All, WrapWidth: 60, Shadow: true}
	text := must(r.CreateText(spec))
	for range 2 {
		must(r.CreateRect(renderer.RectSpec{Width: 8, Height: 8, Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}}))
	}
	var faults error

	assert.Zero(t, testing.AllocsPerRun(5, func() { faults = errors.Join(faults, r.SetText(text, spec), r.Draw()) }))
	require.NoError(t, faults)
}
