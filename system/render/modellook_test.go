package render_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAModelHasTheNewLookIfItOrTheSceneAsks(t *testing.T) {
	w, files := newModelWorld(t)
	files.MapFS["plaque.glb"] = &fstest.MapFile{Data: modelmaker.Plaque().GLB()}
	heard := worldtest.Collect(w, world.ErrorReported)
	look := func() *renderer.PBR {
		w.Step(1)
		return w.Mock.Meshes()[0].Spec.Material.PBR
	}
	m := entity.Get[render.Model](w.Spawn(render.Model{Path: "plaque.glb", PBR: true}))
	assert.NotNil(t, look())
	assert.Empty(t, *heard, "nothing is left out")

	m.PBR = false
	assert.Nil(t, look())
	assert.Len(t, *heard, 1)

	w.Spawn(render.Environment{})
	assert.NotNil(t, look())
}

func TestAModelFadesAndComesBackSolid(t *testing.T) {
	w, files := newModelWorld(t)
	files.MapFS["slider.glb"] = &fstest.MapFile{Data: modelmaker.Slider().GLB()}
	m := entity.Get[render.Model](w.Spawn(render.Model{Path: "slider.glb"}))
	for _, c := range [][2]float64{{0.25, 0.25}, {7, 1}, {-1, 0}, {0.5, 0.5}, {0, 0}} {
		m.Transparency = c[0]
		w.Step(1)
		assert.Equal(t, c[1], w.Mock.Meshes()[0].Spec.Material.Transparency)
	}

	m.Transparency = math.NaN()
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "Transparency is NaN")
	w.Step(2)
}

func TestMorphsSetWeightsByName(t *testing.T) {
	w, files := newModelWorld(t)
	files.MapFS["stretchy.glb"] = &fstest.MapFile{Data: modelmaker.Slider().Stretchy().GLB()}
	e := w.Spawn(transform.At(0, 0, 0), render.Model{Path: "stretchy.glb"}, render.Morphs{})
	right := func() float32 { return w.Mock.Meshes()[0].Spec.Geometry.Positions[1][0] }
	morphs := entity.Get[render.Morphs](e)
	for _, weight := range []float64{0.5, 1} {
		morphs.Set("wide", weight)
		w.Step(1)
		assert.Equal(t, float32(1+2*weight), right())
	}
	assert.Empty(t, sent(w))
	assert.Zero(t, testing.AllocsPerRun(10, func() { morphs.Set("wide", 0.25) }))

	morphs.Set("wdie", 1)
	entity.Get[transform.Transform](e).Position[1] = 4
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), `no morph target "wdie"`)
	w.Step(2)
	assert.Equal(t, mgl64.Vec3{0, 4, 0}, w.Mock.Meshes()[0].Position(), "the rest still applies")

	entity.Remove[render.Morphs](e)
	w.Step(1)
	assert.Equal(t, float32(1), right())
}

func TestAModelsLightsFollowItsEntityAndGoWithIt(t *testing.T) {
	w, files := newModelWorld(t)
	files.MapFS["studio.glb"] = &fstest.MapFile{Data: modelmaker.Studio().GLB()}
	e := w.Spawn(transform.At(1, 0, 0), render.Model{Path: "studio.glb", Lights: true})
	w.Step(1)
	require.Len(t, w.Mock.Lights(), 1)
	assert.Equal(t, mgl64.Vec3{1, 0, 2}, w.Mock.Lights()[0].Spec.Position)
	assert.Empty(t, sent(w))

	entity.Get[render.Model](e).Camera = "eye"
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "give the entity a render.Camera")
	e.Destroy()
	assert.Empty(t, w.Mock.LiveHandles())
}

func TestEntitiesThatAreSpawnedFromOneMorphsShareNothing(t *testing.T) {
	w, _ := newModelWorld(t)
	smiling := render.Morphs{Weights: map[string]float64{"smile": 1}}
	a, b := w.Spawn(smiling), w.Spawn()
	entity.Add(b, smiling)
	entity.Get[render.Morphs](a).Set("smile", 0.25)
	entity.Get[render.Morphs](b).Set("smile", 0.5)
	assert.Equal(t, 0.25, entity.Get[render.Morphs](a).Weights["smile"])
	assert.Equal(t, 1.0, smiling.Weights["smile"])
}

func TestAWrongNameThatStaysAllocatesNothing(t *testing.T) {
	for cause, parts := range map[string]*entity.Prefab{
		`no morph target "wdie"`: entity.NewPrefab(render.Model{Path: "m.glb"}, render.Morphs{Weights: map[string]float64{"wdie": 1}}),
		`"wide" is NaN`:          entity.NewPrefab(render.Model{Path: "m.glb"}, render.Morphs{Weights: map[string]float64{"wide": math.NaN()}}),
		`no camera "ear"`:        entity.NewPrefab(render.Model{Path: "m.glb", Camera: "ear"}, render.Camera{}),
		`no animation "sldie"`:   entity.NewPrefab(render.Model{Path: "m.glb", Animation: "sldie"}, render.Morphs{}),
	} {
		w, files := newModelWorld(t)
		files.MapFS["m.glb"] = &fstest.MapFile{Data: modelmaker.Studio().Stretchy().GLB()}
		frame := func() { _ = w.Update(1.0 / 60) }
		empty := testing.AllocsPerRun(10, frame)
		w.Spawn(parts)
		assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), cause)
		assert.Equal(t, empty, testing.AllocsPerRun(10, frame), cause)
	}
}
