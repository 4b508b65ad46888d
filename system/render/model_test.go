package render_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// modelFiles counts how often a file is read.
type modelFiles struct {
	fstest.MapFS
	reads int
}

func (f *modelFiles) Open(name string) (fs.File, error) {
	f.reads++
	return f.MapFS.Open(name)
}

func newModelWorld(t *testing.T) (*worldtest.World, *modelFiles) {
	t.Helper()
	files := &modelFiles{MapFS: fstest.MapFS{
		"slider.glb": {Data: modelmaker.Slider().GLB()}, "banner.glb": {Data: modelmaker.Banner().GLB()},
	}}
	return worldtest.Config{Mock: []mock.Option{mock.WithFS(files)}, Plugins: []world.Plugin{render.Plugin()}}.New(t), files
}

func TestAModelIsReadOnceAndFreedWithItsLastUser(t *testing.T) {
	w, files := newModelWorld(t)
	a, b := w.Spawn(render.Model{Path: "slider.glb"}), w.Spawn(render.Model{Path: "./slider.glb"})
	w.Step(1)
	assert.Len(t, w.Mock.Meshes(), 2)
	assert.Empty(t, sent(w), "a still model sends nothing")

	a.Destroy()
	entity.Remove[render.Model](b)
	assert.Empty(t, w.Mock.LiveHandles())
	heir := w.Spawn(render.Model{Path: "slider.glb"})
	w.Step(1)
	assert.Equal(t, 1, files.reads, "a user in the same frame inherits the file")

	heir.SetActive(false)
	w.Step(1)
	heir.SetActive(true)
	w.Step(1)
	assert.Equal(t, 2, files.reads)
}

func TestAModelFollowsItsEntityAndShowsEditsNextFrame(t *testing.T) {
	w, _ := newModelWorld(t)
	parent := w.Spawn(transform.At(1, 0, 0))
	e := w.Spawn(render.Model{Path: "slider.glb"}, transform.At(0, 2, 0).LookingAt(mgl64.Vec3{5, 2, 0}), entity.ChildOf(parent))
	w.Step(1)
	near(t, mgl64.Vec3{1, 2, 0}, w.Mock.Meshes()[0].Position())
	near(t, mgl64.Vec3{-1, 0, 0}, w.Mock.Meshes()[0].Transform.Col(2).Vec3())

	entity.Add(e, render.Model{Path: "banner.glb", FaceForward: true, Tint: renderer.RGB(1, 1, 0.5), Hidden: true})
	w.Step(1)
	require.Len(t, w.Mock.Meshes(), 1)
	mesh := w.Mock.Meshes()[0]
	near(t, mgl64.Vec3{1, 0, 0}, mesh.Transform.Col(2).Vec3())
	assert.Equal(t, renderer.RGB(0, 0, 0.5), mesh.Spec.Material.Color)
	assert.True(t, mesh.Spec.Hidden)

	entity.Get[render.Model](e).Path = ""
	w.Step(1)
	assert.Empty(t, w.Mock.LiveHandles())
}

func TestAnimationFollowsGameTime(t *testing.T) {
	w, _ := newModelWorld(t)
	m := entity.Get[render.Model](w.Spawn(render.Model{Path: "slider.glb", Animation: "slide", Loop: true}))
	after := func(frames int, time float64) {
		t.Helper()
		w.Step(frames)
		assert.InDelta(t, time, m.Time, 1e-9)
		near(t, mgl64.Vec3{2 * time}, w.Mock.Meshes()[0].Position())
	}
	after(15, 0.25)
	w.Pause()
	after(10, 0.25)
	m.Time = 0.5
	after(1, 0.5)
	w.Resume()
	w.SetTimeScale(0.5)
	m.Speed = 3
	after(30, 0.25)
	m.Paused = true
	after(10, 0.25)
	m.Stop()
	after(10, 0)
}

func TestAnAnimationThatDoesNotLoopEndsOnce(t *testing.T) {
	w, _ := newModelWorld(t)
	ended := worldtest.Collect(w, render.AnimationEnded)
	e := w.Spawn(render.Model{Path: "slider.glb", Animation: "slide"})
	w.Step(90)
	assert.Equal(t, []entity.ID{e.ID()}, *ended)
	near(t, mgl64.Vec3{2}, w.Mock.Meshes()[0].Position())

	m := entity.Get[render.Model](e)
	m.Speed = -1
	m.Play("slide")
	w.Step(15)
	assert.InDelta(t, 0.75, m.Time, 1e-9)
	render.AnimationEnded.On(w.Events(), func(id entity.ID) { w.Entity(id).Destroy() })
	w.Step(60)
	assert.Len(t, *ended, 2)
	assert.Empty(t, w.Mock.LiveHandles())
}

func TestABadModelIsReportedOnceAndTheLastGoodOneStays(t *testing.T) {
	for cause, bad := range map[string]render.Model{
		"gone.glb":           {Path: "gone.glb", Animation: "slide", Paused: true},
		`no animation "run"`: {Path: "slider.glb", Animation: "run"},
		"Speed":              {Path: "slider.glb", Animation: "slide", Speed: math.NaN()},
	} {
		w, _ := newModelWorld(t)
		e := w.Spawn(render.Model{Path: "slider.glb"})
		require.NoError(t, e.SetName("Hero"))
		w.Step(1)
		entity.Add(e, bad)
		err := w.CatchErrors(func() { w.Step(1) })
		require.ErrorContains(t, err, cause)
		require.ErrorContains(t, err, "Hero")

		entity.Add(e, transform.At(0, 3, 0))
		w.Step(3)
		require.Len(t, w.Mock.Meshes(), 1)
		near(t, mgl64.Vec3{0, 3, 0}, w.Mock.Meshes()[0].Position())
	}
}

func TestPickFindsTheEntityOfAModel(t *testing.T) {
	w, _ := newModelWorld(t)
	w.Spawn(render.Model{Path: "slider.glb"}, transform.At(-9, 0, 0))
	e := w.Spawn(render.Model{Path: "banner.glb"})
	w.Step(1)
	hit, _ := render.Pick(w.World, mgl64.Vec2{640, 360})
	assert.Equal(t, e, hit.Entity)

	entity.Get[render.Model](e).Unpickable = true
	w.Step(1)
	_, ok := render.Pick(w.World, mgl64.Vec2{640, 360})
	assert.False(t, ok)
}

func TestModelOfAnEntityWithNoModelIsAnError(t *testing.T) {
	w, _ := newModelWorld(t)
	_, err := render.ModelOf(w.World, w.Spawn())
	assert.ErrorContains(t, err, "no active Model")
}

func TestAModelSurvivesJSON(t *testing.T) {
	want := render.Model{Path: "a.glb", Tint: red, Speed: -2}
	want.Play("walk")
	data, err := json.Marshal(want)
	require.NoError(t, err)
	var got render.Model
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, want, got)
}

func ExampleModel() {
	files := fstest.MapFS{"art/banner.glb": {Data: modelmaker.Banner().GLB()}}
	w := world.New(world.WithRenderer(mock.New(mock.WithFS(files))))
	if err := w.Use(render.Plugin()); err != nil {
		panic(err)
	}
	banner := w.Spawn(
		transform.At(4, 0, 0),
		render.Model{Path: "art/banner.glb", Animation: "raise", Loop: true},
	)
	if err := w.Update(0.5); err != nil {
		panic(err)
	}

	shown, err := render.ModelOf(w, banner)
	if err != nil {
		panic(err)
	}
	top, _ := shown.Node("top")
	fmt.Println(top.Col(3).Vec3())
	// Output: [4 2 0]
}

func TestAModelThatLeavesBeforeThePluginHearsOfItIsFreed(t *testing.T) {
	_, files := newModelWorld(t)
	early := system.Func("early", func(s *system.Setup) error {
		s.Watch(entity.Query{Required: entity.Types(render.Model{})}, func(e entity.Entity) {
			_, err := render.ModelOf(s.World(), e)
			assert.NoError(t, err)
			e.Destroy()
		}, nil)
		return nil
	})
	w := worldtest.Config{Mock: []mock.Option{mock.WithFS(files)}}.New(t, early)
	require.NoError(t, w.Use(render.Plugin()))

	w.Spawn(render.Model{Path: "slider.glb"})
	w.Step(1)
	assert.Empty(t, w.Mock.LiveHandles())

	w.Spawn(render.Model{Path: "slider.glb"}) // the world closes with no further frame
}
