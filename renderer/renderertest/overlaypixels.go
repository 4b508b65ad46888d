package renderertest

import (
	"bytes"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var overlayPixelRules = []rule{
	{"RectanglesStandAtTheirAnchors", rectanglesStandAtAnchors},
	{"TheHUDIsDrawnInLayersOverTheWorld", hudIsLayered},
	{"TextHasItsPlaceSizeAndColour", textHasPlaceSizeAndColour},
	{"AccentsAreDrawn", accentsAreDrawn},
}

func rectanglesStandAtAnchors(t *testing.T, r subject) {
	r.flat()
	h := r.rect(renderer.RectSpec{})
	assert.True(t, r.shot().ink().Empty(), "a rectangle has no default size")
	for anchor, want := range map[renderer.Anchor]image.Rectangle{
		{}:                                       image.Rect(0, 0, 40, 20),
		renderer.AtScreen(renderer.Center, 0, 0): image.Rect(140, 110, 180, 130),
		renderer.AtScreen(renderer.BottomRight, -8, -4): image.Rect(272, 216, 312, 236),
		renderer.AtPercent(25, 75):                      image.Rect(60, 170, 100, 190),
		renderer.AtWorld(mgl64.Vec3{2, 1, 0}):           image.Rect(220, 70, 260, 90),
		renderer.AtWorld(mgl64.Vec3{0, 0, 20}):          {},
	} {
		r.ok(r.SetRect(h, renderer.RectSpec{Width: 40, Height: 20, Anchor: anchor}))
		assert.Equal(t, want, r.shot().ink(), "%+v", anchor)
	}
	r.ok(r.SetRect(h, renderer.RectSpec{Width: 40, Height: 20, Anchor: renderer.AtScreen(renderer.Right, 0, 0)}))
	r.ok(r.Resize(200, 100))
	assert.Equal(t, image.Rect(160, 40, 200, 60), r.shot().ink(), "after a resize")
}

func hudIsLayered(t *testing.T, r subject) {
	r.flat()
	r.mesh(renderer.MeshSpec{Material: unlit(blue)}, 0, 0, 5)
	middle := renderer.AtWorld(mgl64.Vec3{})
	text := r.text(renderer.TextSpec{Text: "█", Size: 30, Anchor: middle})
	spec := renderer.RectSpec{Width: 30, Height: 30, Color: red, Anchor: middle}
	older := r.rect(spec)
	newer := r.rect(renderer.RectSpec{Width: 30, Height: 30, Color: green, Anchor: middle})
	r.shot().expect(centreX, centreY, renderer.White)
	r.DisposeText(text)
	r.shot().expect(centreX, centreY, green)

	spec.Layer = 1
	r.ok(r.SetRect(older, spec))
	r.shot().expect(centreX, centreY, red)

	spec.Transparency, spec.CornerRadius = 0.5, 15
	r.ok(r.SetRect(older, spec))
	r.DisposeRect(newer)
	img := r.shot()
	c := img.at(centreX, centreY)
	assert.True(t, min(c.R, c.B) > 0.45, "half red and half blue, got %v", c)
	img.expect(centreX-14, centreY-14, blue)
}

func textHasPlaceSizeAndColour(t *testing.T, r subject) {
	r.flat()
	spec := renderer.TextSpec{Text: "HIH", Size: 24, Color: green, Anchor: renderer.AtPercent(50, 50)}
	h := r.text(spec)
	small := r.shot().ink()

	spec.Size = 48
	r.ok(r.SetText(h, spec))
	img := r.shot()
	large := img.ink()
	img.expect(centreX, centreY, green)
	assert.InDelta(t, 2*small.Dx(), large.Dx(), 4)
	assert.InDelta(t, width, large.Min.X+large.Max.X, 4)
	assert.InDelta(t, height, large.Min.Y+large.Max.Y, 8)

	spec.Text, spec.Transparency = "HIH\nI\nHIH", 0.5
	r.ok(r.SetText(h, spec))
	img = r.shot()
	assert.Greater(t, img.ink().Dy(), 3*large.Dy())
	assert.InDelta(t, 0.6, img.at(centreX, centreY).G, 0.15, "the short line is centred, and half transparent")

	spec.Hidden = true
	r.ok(r.SetText(h, spec))
	assert.True(t, r.shot().ink().Empty())
}

func accentsAreDrawn(t *testing.T, r subject) {
	r.flat()
	h := r.text(renderer.TextSpec{})
	show := func(text string) picture {
		r.ok(r.SetText(h, renderer.TextSpec{Text: text, Size: 40}))
		return r.shot()
	}
	plain, acute := show("e").ink(), show("é")
	assert.Less(t, acute.ink().Min.Y, plain.Min.Y-4)
	assert.False(t, bytes.Equal(acute.Pix, show("è").Pix), "each accent has its own shape")
	assert.True(t, bytes.Equal(acute.Pix, show("e\u0301").Pix), "a combining accent joins its letter")
}
