package paint_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

func (e *easel) quadsAt(style renderer.QuadStyle, depths ...float32) {
	for _, z := range depths {
		require.NoError(e.t, e.DrawQuads(style, []renderer.Quad{{Position: mgl32.Vec3{0, 0, z}, Right: mgl32.Vec3{1}, Up: mgl32.Vec3{0, 1}}}))
	}
}

func pictured() renderer.QuadStyle {
	return renderer.QuadStyle{Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}}
}

func TestQuadsOfEightTexturesShareACallHoweverTheyAlternate(t *testing.T) {
	e := newEasel(t)
	for range 8 {
		e.quadsAt(pictured(), -1, 0)
	}
	e.quadsAt(renderer.QuadStyle{Additive: true}, -0.5)
	e.quadsAt(pictured(), 1)
	assert.Equal(t, []int{17, 1}, instances(e.frame()))
	assert.Empty(t, e.frame().Draws)
}

func TestQuadsAreDrawnAroundTheGlassThatLiesAmongThem(t *testing.T) {
	e := newEasel(t)
	e.mesh(glass, mgl64.Vec3{})
	e.quadsAt(renderer.QuadStyle{}, 1, -1, 2, -2, -3)
	assert.Equal(t, []int{3, 1, 2}, instances(e.frame()))
}

func TestQuadsLetGoOfTheirPictures(t *testing.T) {
	e := newEasel(t)
	live := func(frames int) int {
		for range frames {
			e.quadsAt(pictured(), 0)
			e.frame()
		}
		return e.device.Live()
	}
	assert.Equal(t, live(5), live(20))
	e.painter.Free()
	e.picture.Free()
	assert.Zero(t, e.device.Live())
}
