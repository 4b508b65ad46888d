package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/internal/testkit/soundmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const yard = "scenes/yard.json"

func run(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, messages strings.Builder
	code = runner.Run(t.Context(), viewer(nil, &out, &messages), args, &out, &messages)
	return code, out.String(), messages.String()
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func viewScene(t *testing.T, path string) (w *worldtest.World, stderr *strings.Builder) {
	t.Helper()
	w, stderr = worldtest.Config{Plugins: plugins(audio.WithDevice(nil))}.New(t), &strings.Builder{}
	require.NoError(t, (&sceneView{path: path, watch: true, stderr: stderr}).open(w.World))
	w.Step(1)
	return w, stderr
}

func TestTheSampleSceneIsDrawnAndItsPlayerWalks(t *testing.T) {
	w, stderr := viewScene(t, yard)
	shapes := map[renderer.Shape]bool{}
	for _, mesh := range w.Mock.Meshes() {
		shapes[mesh.Spec.Shape] = true
	}
	assert.Len(t, shapes, 9, "every shape")
	assert.Len(t, w.Mock.Lights(), 3)
	assert.NotNil(t, w.Mock.Environment())
	assert.Empty(t, stderr.String())

	w.Press(renderer.KeyD)
	w.Step(60)

	assert.InDelta(t, 5, transform.WorldPosition(w.Find("Player")).X(), 1e-9)
	assert.InDelta(t, 5, w.Mock.Camera().Target.X(), 1e-9)
}

func TestLoadingADumpGivesTheSameDump(t *testing.T) {
	code, dump, stderr := run(t, "-dump", yard)
	require.Zero(t, code, stderr)
	assert.Contains(t, dump, `"tiles.png"`, "paths stay as written")
	assert.NotContains(t, dump, "Esc", "the viewer's captions are left out")

	code, again, stderr := run(t, "-dump", write(t, filepath.Join(t.TempDir(), "dump.json"), dump))

	require.Zero(t, code, stderr)
	assert.Empty(t, stderr)
	assert.Equal(t, dump, again)
}

func TestWarningsGoToStandardErrorAndTheRestLoads(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.json"), `{"entities": {"Box": {"components": {"MeshPrimitive": {}, "NeonSign": {}}}}}`)

	code, dump, stderr := run(t, "-dump", path)

	assert.Zero(t, code)
	assert.Regexp(t, `^viewer: warning: .*a\.json:1:\d+: .*NeonSign.*\n$`, stderr)
	assert.Contains(t, dump, `"Mesh"`)
	assert.NotContains(t, dump, "NeonSign")
}

func TestPathsLeadFromTheSceneFile(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "models", "slider.glb"), string(modelmaker.Slider().GLB()))

	w, _ := viewScene(t, write(t, filepath.Join(dir, "levels", "a.json"),
		`{"entities": {"Slider": {"components": {"Model": {"Path": "../models/slider.glb"}}}}}`))

	assert.Len(t, w.Mock.Meshes(), 1)
}

func TestSkiesMapsAndShadersLieBesideTheSceneFileToo(t *testing.T) {
	dir := t.TempDir()
	picture, err := scenes.ReadFile("scenes/tiles.png")
	require.NoError(t, err)
	write(t, filepath.Join(dir, "a.png"), string(picture))
	write(t, filepath.Join(dir, "sky.hdr"), "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x81")
	write(t, filepath.Join(dir, "a.glsl"), "uniform sampler2D film;\nvec3 effect(vec2 uv) { return texture(film, uv).rgb; }")

	w, _ := viewScene(t, write(t, filepath.Join(dir, "a.json"), `{"entities": {"All": {"components": {
		"Environment": {"sky": {"panorama": "sky.hdr"}},
		"Effect": {"shader": {"path": "a.glsl", "textures": {"film": "a.png"}}},
		"Mesh": {"material": {"pbr": {"normal": {"texture": "a.png"}}}}}}}}`))

	assert.NotNil(t, w.Mock.Environment())
	assert.Len(t, w.Mock.Effects(), 1)
	assert.Len(t, w.Mock.Meshes(), 1)
}

func TestASceneOfEveryStockPluginPlaysWithTheFilesBesideItAndReloads(t *testing.T) {
	dir := t.TempDir()
	picture, err := scenes.ReadFile("scenes/tiles.png")
	require.NoError(t, err)
	write(t, filepath.Join(dir, "a.png"), string(picture))
	write(t, filepath.Join(dir, "a.ttf"), string(gomono.TTF))
	write(t, filepath.Join(dir, "a.wav"), string(soundmaker.Noise(0.1, 1).WAV()))
	const scene = `{"entities": {
		"Floor":  {"components": {"Transform": {"position": [0, -0.5, 0]}, "physics3d.Collider": {"width": 9, "height": 1, "depth": 9}}},
		"Walker": {"components": {"Transform": {"position": [0, 1, 0]}, "physics3d.Character": {},
			"physics3d.Collider": {"shape": "capsule", "diameter": 0.6, "height": 2, "offset": [0, 1, 0]}}},
		"Puck":   {"components": {"Transform": {}, "Body2D": {}, "Collider2D": {"width": 1, "height": 1}}},
		"Lift":   {"components": {"Transform": {}, "Tween": {"steps": [{"moveBy": [0, 2, 0], "seconds": 0.5}]}}},
		"Fire":   {"components": {"Fire": {"texture": "a.png"}, "Source": {"sound": "a.wav", "loop": true}}},
		"Coin":   {"components": {"Sprite": {"texture": "a.png"}}},
		"Sign":   {"components": {"Text": {"text": "Sign", "fontFiles": "a.ttf, a.ttf"}, "Rect": {"width": 9, "height": 9, "texture": "a.png"}}},
		"Theme":  {"components": {"Theme": {"fontFiles": "a.ttf"}}},
		"Menu":   {"components": {"Panel": {}}, "children": {
			"title": {"components": {"Label": {"text": "Title", "fontFiles": "a.ttf"}}},
			"logo":  {"components": {"Image": {"texture": "a.png"}}},
			"play":  {"components": {"Button": {"label": "Play"}}}}}}}`
	path := write(t, filepath.Join(dir, "a.json"), scene)
	w, stderr := viewScene(t, path)
	mixer, err := world.Service[*audio.Mixer](w.World)
	require.NoError(t, err)

	for _, said := range []string{"", "viewer: reloading " + path + "\n"} {
		w.Step(120)
		assert.Equal(t, said, stderr.String())
		assert.InDelta(t, 0, transform.WorldPosition(w.Find("Walker")).Y(), 0.05)
		assert.InDelta(t, 2, transform.WorldPosition(w.Find("Lift")).Y(), 1e-9)
		assert.Len(t, mixer.Voices(), 1)
		write(t, path, scene+"\n")
	}
}

func TestWatchingReloadsAChangedFileAndKeepsTheSceneOfABrokenOne(t *testing.T) {
	scene := func(shape string) string {
		return `{"entities": {"Thing": {"components": {"MeshPrimitive": {"primitive": "` + shape + `"}}}}}`
	}
	path := write(t, filepath.Join(t.TempDir(), "a.json"), scene("box"))
	w, stderr := viewScene(t, path)
	handles := len(w.Mock.LiveHandles())
	shows := func(shape renderer.Shape, message string) {
		t.Helper()
		w.Step(60)
		require.Len(t, w.Mock.LiveHandles(), handles)
		assert.Equal(t, shape, w.Mock.Meshes()[0].Spec.Shape)
		assert.Regexp(t, "^"+message+"$", stderr.String())
		stderr.Reset()
	}
	const reloaded, kept = "viewer: reloading .*\n", "viewer: keeping the old scene: .*a.json.*\n"
	shows(renderer.Box, "")

	write(t, path, scene("torus"))
	shows(renderer.Torus, reloaded)

	old, err := os.Stat(path)
	require.NoError(t, err)
	next := write(t, path+"~", scene("plane")) // of the same size and time
	require.NoError(t, os.Chtimes(next, old.ModTime(), old.ModTime()))
	require.NoError(t, os.Rename(next, path))
	shows(renderer.Plane, reloaded)

	for _, broken := range []string{scene("sphere")[:40], scene("teapot"), ""} {
		write(t, path, broken)
		shows(renderer.Plane, kept)
	}
	require.NoError(t, os.Remove(path))
	shows(renderer.Plane, kept)

	write(t, path, scene("disc"))
	shows(renderer.Disc, reloaded)
}

func TestAWrongSceneOrFlagIsExplained(t *testing.T) {
	for want, c := range map[string]struct {
		code int
		args []string
	}{
		"missing.json":             {1, []string{"-dump", "missing.json"}},
		"bad.json:2:":              {1, []string{"-dump", write(t, filepath.Join(t.TempDir(), "bad.json"), "{\n?")}},
		"are for scene files":      {2, []string{"-dump", "robot.GLB"}},
		"-animation is for models": {2, []string{"-animation", "wave", yard}},
		"-exposure are for models": {2, []string{"-lights", yard}},
		"cannot go with -watch":    {2, []string{"-dump", "-watch", yard}},
	} {
		code, stdout, stderr := run(t, c.args...)
		assert.Equal(t, c.code, code, want)
		assert.Contains(t, stderr, want)
		assert.Empty(t, stdout)
	}
}

func TestASceneHasNoHiddenState(t *testing.T) {
	w, _ := viewScene(t, yard)
	worldtest.CheckRewind(t, w.World)

	w.Press(renderer.KeyW, renderer.KeyD)
	w.Step(60)
}
