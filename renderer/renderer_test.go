package renderer_test

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

func survivesJSON[T comparable](t *testing.T, values ...T) {
	t.Helper()
	for _, want := range values {
		data, err := json.Marshal(want)
		require.NoError(t, err)
		got := values[len(values)-1] // Reading must also replace what was there.
		require.NoError(t, json.Unmarshal(data, &got))
		assert.Equal(t, want, got, "%s", data)
	}
}

func TestSpecsSurviveJSON(t *testing.T) {
	survivesJSON(t, renderer.MeshSpec{}, renderer.MeshSpec{
		Shape: renderer.Torus, Thickness: 0.1,
		Material: renderer.Material{Color: renderer.Hex(0x123456), Specular: renderer.Black, Texture: "a.png"},
	})
	survivesJSON(t, renderer.LightSpec{}, renderer.LightSpec{Kind: renderer.SpotLight, Position: mgl64.Vec3{1, 2, 3}})
	survivesJSON(t, renderer.Camera{}, renderer.Camera{Projection: renderer.Orthographic})
	survivesJSON(t, renderer.TextSpec{}, renderer.TextSpec{Font: renderer.FontMono, Anchor: renderer.AtWorld(mgl64.Vec3{1})})
	survivesJSON(t, renderer.RectSpec{}, renderer.RectSpec{Anchor: renderer.AtScreen(renderer.BottomRight, 1, 2)})
	survivesJSON(t, renderer.Event{}, renderer.Event{Kind: renderer.CloseRequested})
	for key := range renderer.KeyF25 + 1 {
		survivesJSON(t, key)
	}
}

func TestKeysKeepTheirNumbersAndNames(t *testing.T) {
	for _, c := range []struct {
		key    renderer.Key
		number int
		name   string
	}{
		{renderer.KeyA, 1, "A"}, {renderer.Key0, 27, "0"}, {renderer.KeyF1, 37, "F1"}, {renderer.KeySpace, 49, "Space"},
		{renderer.KeyArrowUp, 60, "ArrowUp"}, {renderer.MouseLeft, 105, "MouseLeft"}, {renderer.MouseForward, 109, "MouseForward"},
		{renderer.Mouse6, 110, "Mouse6"}, {renderer.KeyIntlBackslash, 113, "IntlBackslash"}, {renderer.KeyF13, 115, "F13"}, {renderer.KeyF25, 127, "F25"},
	} {
		assert.EqualValues(t, c.number, c.key)
		assert.Equal(t, c.name, c.key.String())
	}
}

func TestUnknownNamesAndValuesAreErrors(t *testing.T) {
	shape := renderer.Disc
	require.ErrorContains(t, shape.UnmarshalText([]byte("cube")), `unknown Shape "cube"; use one of box, sphere,`)
	assert.Equal(t, renderer.Disc, shape)
	require.NoError(t, shape.UnmarshalText([]byte("Sphere")))
	assert.Equal(t, renderer.Sphere, shape)
	_, err := renderer.Key(255).MarshalText()
	require.ErrorContains(t, err, "Key(255)")
}

func TestBlackIsNeverTakenForTheDefault(t *testing.T) {
	assert.NotZero(t, renderer.Black)
	assert.Equal(t, renderer.Black, renderer.Hex(0))
	assert.Equal(t, renderer.Black, renderer.White.Lerp(renderer.Color{}, 2))
}

func TestColoursAreReadAsArraysOrHex(t *testing.T) {
	var c renderer.Color
	for text, want := range map[string]renderer.Color{
		`[1, 0.5, 0]`: {R: 1, G: 0.5}, `[0, 0, 0, 1]`: renderer.Black, `"#ff0000"`: {R: 1},
	} {
		require.NoError(t, json.Unmarshal([]byte(text), &c))
		assert.Equal(t, want, c)
	}
	for _, text := range []string{`[1, 2]`, `"red"`, `"#ggg000"`, `{}`, `1`} {
		require.ErrorContains(t, json.Unmarshal([]byte(text), &c), "write [r, g, b]")
	}
}

func TestARayMeetsOnlyAPlaneAhead(t *testing.T) {
	up := mgl64.Vec3{0, 1, 0}
	at, ok := renderer.Ray{Origin: mgl64.Vec3{0, 4, 0}, Direction: mgl64.Vec3{0.6, -0.8, 0}}.IntersectPlane(mgl64.Vec3{}, up)
	assert.True(t, ok)
	assert.Equal(t, mgl64.Vec3{3, 0, 0}, at)
	for _, ray := range []renderer.Ray{{Origin: up, Direction: up}, {Origin: up.Mul(-1), Direction: mgl64.Vec3{1}}, {Direction: mgl64.Vec3{1}}} {
		_, ok = ray.IntersectPlane(mgl64.Vec3{}, up)
		assert.False(t, ok)
	}
}
