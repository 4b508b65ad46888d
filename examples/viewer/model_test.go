package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func saveModel(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my model.glb")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func viewModel(t *testing.T, m modelmaker.Maker) (*worldtest.World, *modelView) {
	t.Helper()
	w, v := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t), &modelView{path: saveModel(t, m.GLB())}
	require.NoError(t, v.open(w.World))
	return w, v
}

func TestAModelOfAnySizeIsFramedAllThroughItsAnimation(t *testing.T) {
	for _, size := range []float64{1e-4, 1, 1e5} {
		m := modelmaker.Slider()
		m.Node(modelmaker.Root, gltf.Node{Children: []int{0}, Translation: [3]float64{50 * size}, Scale: [3]float64{size, size, size}})
		w, v := viewModel(t, m)
		for range 6 {
			w.Step(10)
			shown, err := render.ModelOf(w.World, v.subject)
			require.NoError(t, err)
			low, high := shown.Bounds()
			var corners [2]mgl64.Vec2
			for i, corner := range []mgl64.Vec3{low, high} {
				corners[i], _ = w.Mock.WorldToScreen(corner)
				assert.InDelta(t, 640, corners[i].X(), 640)
				assert.InDelta(t, 360, corners[i].Y(), 360)
			}
			assert.Greater(t, corners[0].Y()-corners[1].Y(), 200.0)
		}
		assert.NotEmpty(t, w.Mock.Lights())
	}
}

func TestKeysSteerTheAnimation(t *testing.T) {
	w, v := viewModel(t, modelmaker.Banner())
	after := func(key renderer.Key) string {
		w.Tap(key)
		w.Step(2)
		return w.Mock.Texts()[2].Spec.Text
	}
	assert.Contains(t, after(renderer.KeyArrowUp), "speed 2")
	assert.Contains(t, after(renderer.KeySpace), "paused")
	assert.Equal(t, "rest pose", after(renderer.KeyTab))
	assert.Contains(t, after(renderer.KeyTab), `"raise" (1 of 1)`)
	assert.Positive(t, v.model().Time)
}

func TestTheCommandPlaysAModelOrSaysWhatIsWrong(t *testing.T) {
	good := saveModel(t, modelmaker.Slider().GLB())
	for want, c := range map[string]struct {
		code int
		args []string
	}{
		"meshes: 1\nsize: 2 by 2 by 0\nanimation \"slide\" (1 of 1), 0.50 of 1.00 s": {0, []string{good}},

		`the model has "slide"`: {1, []string{good, "-animation", "run"}},
		"cut short":             {1, []string{saveModel(t, []byte("glTF"))}},
		"gone.glb":              {1, []string{"gone.glb"}},
		"gone.hdr":              {1, []string{good, "-panorama", "gone.hdr"}},
		"missing argument FILE": {2, nil},
	} {
		var out strings.Builder
		code := runner.Run(t.Context(), viewer(nil, &out, &out), append(c.args, "-renderer", "mock", "-frames", "90"), &out, &out)
		assert.Equal(t, c.code, code, want)
		assert.Contains(t, out.String(), want)
	}
}

func TestAModelOfAnySizeStandsOnAFloorThatTakesItsShadow(t *testing.T) {
	for _, size := range []float64{1e-4, 150} {
		m := modelmaker.Slider()
		m.Node(modelmaker.Root, gltf.Node{Children: []int{0}, Translation: [3]float64{0, 9 * size}, Scale: [3]float64{size, size, size}})
		w, v := viewModel(t, m)
		orbit, floor := entity.Get[render.Orbit](v.studio.camera), entity.Get[render.Mesh](v.studio.floor)
		orbit.Distance = 30
		w.Step(1)

		shown, err := render.ModelOf(w.World, v.subject)
		require.NoError(t, err)
		low, _ := shown.Bounds()
		assert.InDelta(t, low.Y(), transform.WorldPosition(v.studio.floor).Y(), 0.01)
		assert.Greater(t, w.Mock.Lights()[0].Spec.ShadowDistance, 31.0)
		assert.GreaterOrEqual(t, w.Mock.Environment().Fog.Start, 31.0)
		assert.False(t, floor.Hidden)

		orbit.Pitch = -1
		w.Step(1)
		assert.True(t, floor.Hidden, "the model can be seen from below")
	}
}

func TestAFilesOwnLightsTakeThePlaceOfTheStudios(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t)
	v := &modelView{path: saveModel(t, modelmaker.Slider().GLB()), studio: studio{ownLights: true, lightExposure: -2}}
	require.NoError(t, v.open(w.World))
	w.Step(1)

	assert.True(t, v.model().Lights)
	assert.Equal(t, -2.0, v.model().LightExposure)
	assert.Negative(t, w.Mock.Environment().Sky.Exposure)
	for _, light := range w.Mock.Lights() {
		assert.True(t, light.Spec.Off)
	}
}

func TestALoadingScreenMovesUntilTheModelIsThere(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t)
	v := &modelView{path: saveModel(t, modelmaker.Slider().GLB()), patient: true}
	require.NoError(t, v.open(w.World))
	entity.Get[render.Preload](v.loading.root).Frames = 10

	w.Step(2)
	early := w.Mock.Rects()
	w.Step(5)
	assert.NotEqual(t, early, w.Mock.Rects())
	assert.Empty(t, w.Mock.Meshes())

	w.Step(5)
	assert.Empty(t, w.Mock.Rects())
	assert.Len(t, w.Mock.Meshes(), 2, "the model and the floor")
}

func TestAModelThatFailsBehindTheLoadingScreenEndsTheCommand(t *testing.T) {
	code, _, stderr := run(t, "-renderer", "mock", "gone.glb")

	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, "gone.glb")
}

func TestAModelHasNoHiddenState(t *testing.T) {
	w, _ := viewModel(t, modelmaker.Puppet())
	worldtest.CheckRewind(t, w.World)

	for _, key := range []renderer.Key{renderer.KeyArrowUp, renderer.KeySpace, renderer.KeySpace, renderer.KeyTab, renderer.KeyArrowDown} {
		w.Tap(key)
		w.Step(20)
	}
}
