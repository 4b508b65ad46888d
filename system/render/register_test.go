package render_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const litScene = `{"entities": {
	"Air": {"components": {"Environment": {
		"sky": {"panorama": "sky.hdr", "turn": 1, "zenith": "#ff0000", "exposure": -1, "hidden": true, "noLight": true},
		"fog": {"density": 0.02, "start": 5, "color": [0, 0, 0]},
		"exposure": 0.5, "toneMapping": "clip", "bloom": 0.3, "noSunShadows": true, "priority": 2}}},
	"Grey": {"components": {"Effect": {"shader": {"path": "grey.glsl", "params": {"amount": [0.5]}}, "layer": 1}}},
	"Lamp": {"components": {"Light": {"shadows": true, "shadowSize": 256, "shadowDistance": 30}}},
	"Plastic": {"components": {"Mesh": {"material": {"pbr": {}}}}},
	"Gold": {"components": {"Mesh": {"noShadow": true, "unshadowed": true, "material": {
		"emissive": [4, 2, 0],
		"pbr": {"metallic": 1, "roughness": 0.3, "transmission": 0.1, "normal": {"texture": "bumps.png", "secondUVs": true}},
		"shader": {"source": "uniform sampler2D rust;\nvoid surface(inout Surface s) {}", "textures": {"rust": "bumps.png"}}}}}}
}}`

func newLitWorld(t *testing.T) *worldtest.World {
	t.Helper()
	var bumps bytes.Buffer
	require.NoError(t, png.Encode(&bumps, image.NewGray(image.Rect(0, 0, 1, 1))))
	files := fstest.MapFS{
		"bumps.png": {Data: bumps.Bytes()},
		"sky.hdr":   {Data: []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x81")},
		"grey.glsl": {Data: []byte("uniform float amount;\nvec3 effect(vec2 uv) { return amount * colorAt(uv).ggg; }")},
	}
	return worldtest.Config{Plugins: []world.Plugin{render.Plugin()}, Mock: []mock.Option{mock.WithFS(files)}}.New(t)
}

func asSceneFile(t *testing.T, w *worldtest.World) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, scenefile.Write(w.World, &text))
	return text.String()
}

func showsTheLitScene(t *testing.T, w *worldtest.World) {
	t.Helper()
	w.Step(1)
	assert.Equal(t, &renderer.Environment{
		Sky:      renderer.Sky{Panorama: "sky.hdr", Turn: 1, Zenith: red, Exposure: -1, Hidden: true, NoLight: true},
		Fog:      renderer.Fog{Density: 0.02, Start: 5, Color: renderer.Black},
		Exposure: 0.5, ToneMapping: renderer.ToneClip, Bloom: 0.3, NoSunShadows: true,
	}, w.Mock.Environment())
	assert.Equal(t, 2, entity.Get[render.Environment](w.Find("Air")).Priority)
	assert.Equal(t, []*renderer.Shader{{Path: "grey.glsl", Params: map[string][]float64{"amount": {0.5}}}}, w.Mock.Effects())
	assert.Equal(t, 1, entity.Get[render.Effect](w.Find("Grey")).Layer)
	assert.Equal(t, renderer.LightSpec{Shadows: true, ShadowSize: 256, ShadowDistance: 30}, w.Mock.Lights()[0].Spec)
	var meshes []renderer.MeshSpec
	for _, mesh := range w.Mock.Meshes() {
		meshes = append(meshes, mesh.Spec)
	}
	assert.ElementsMatch(t, []renderer.MeshSpec{
		{Material: renderer.Material{PBR: &renderer.PBR{}}},
		{NoShadow: true, Unshadowed: true, Material: renderer.Material{
			Emissive: renderer.RGB(4, 2, 0),
			PBR:      &renderer.PBR{Metallic: 1, Roughness: 0.3, Transmission: 0.1, Normal: renderer.TextureMap{Texture: "bumps.png", SecondUVs: true}},
			Shader: &renderer.Shader{
				Source: "uniform sampler2D rust;\nvoid surface(inout Surface s) {}", Textures: map[string]string{"rust": "bumps.png"},
			},
		}},
	}, meshes)
}

func TestSkiesShadersAndShadowsOutlastSceneFilesAndSaves(t *testing.T) {
	first, rewritten, restored := newLitWorld(t), newLitWorld(t), newLitWorld(t)
	loadText(t, first.World, litScene)
	showsTheLitScene(t, first)

	text := asSceneFile(t, first)
	assert.Contains(t, text, `"render.Environment"`, "an alias might mean another component to the reader")
	loadText(t, rewritten.World, text)
	showsTheLitScene(t, rewritten)
	assert.Equal(t, text, asSceneFile(t, rewritten))

	require.NoError(t, save.Read(restored.World, bytes.NewReader(saved(t, first))))
	showsTheLitScene(t, restored)
}

func TestAWrittenFileHasOnlyTheSettingsInUse(t *testing.T) {
	w := newWorld(t)
	w.Spawn(render.Mesh{Material: renderer.Material{Color: red}}, render.Light{}, render.Model{})
	w.Spawn(render.Mesh{Material: renderer.Material{PBR: &renderer.PBR{Metallic: 1}}}, render.Environment{})

	text := asSceneFile(t, w)

	for _, line := range []string{
		`"Mesh": {"material": {"color": [1, 0, 0]}}`, `"Light": {}`, `"Model": {}`,
		`"Mesh": {"material": {"pbr": {"metallic": 1}}}`, `"render.Environment": {}`,
	} {
		assert.Contains(t, text, line)
	}
}

func TestAMisspeltSettingIsPlacedAndMended(t *testing.T) {
	for _, c := range []struct{ components, slip, want string }{
		{`"Environment": {"fog": {"densty": 1}}`, `"densty"`, `did you mean "density"`},
		{`"Environment": {"toneMapping": "aces"}`, `"aces"`, `neutral`},
		{`"Envronmint": {}`, `"Envronmint"`, `did you mean "Environment"`},
		{`"Effect": {"shader": {"sorce": ""}}`, `"sorce"`, `did you mean "source"`},
		{`"Mesh": {"material": {"pbr": {"metallik": 1}}}`, `"metallik"`, `did you mean "metallic"`},
		{`"Light": {"shadow": true}`, `"shadow"`, `did you mean "shadows"`},
		{`"Shadow": {"castShadows": true}`, `"castShadows"`, `did you mean "castShadow"`},
	} {
		text := `{"entities": {"It": {"components": {` + "\n" + c.components + `}}}}`

		_, err := scenefile.Load(newWorld(t).World, strings.NewReader(text), scenefile.Strict())

		var fault *scenefile.Error
		require.ErrorAs(t, err, &fault, c.components)
		assert.Equal(t, [2]int{2, 1 + strings.Index(c.components, c.slip)}, [2]int{fault.Line, fault.Column}, c.components)
		assert.ErrorContains(t, err, c.want)
	}
}
