package render_test

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const tick = 1.0 / 60

var (
	red   = renderer.Hex(0xff0000)
	yAxis = mgl64.Vec3{0, 1, 0}
)

func newWorld(t *testing.T, systems ...world.System) *worldtest.World {
	t.Helper()
	return worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t, systems...)
}

func near(t *testing.T, want, got mgl64.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-6, "want %v, got %v", want, got)
}

// sent plays a frame and returns what it asked of the renderer.
func sent(w *worldtest.World) (methods []string) {
	w.Mock.Record()
	w.Step(1)
	for _, call := range w.Mock.Calls() {
		if call.Method != "Poll" && call.Method != "Draw" {
			methods = append(methods, call.Method)
		}
	}
	return methods
}

var everything = entity.NewPrefab(transform.At(1, 2, 3), render.Mesh{}, render.Light{}, render.Rect{},
	render.Text{Anchor: renderer.AtWorld(yAxis)}, render.ClearColor{Color: red}, render.Orbit{})

func TestHandlesAreFreedAtOnce(t *testing.T) {
	for name, end := range map[string]func(entity.Entity){
		"destroy":    entity.Entity.Destroy,
		"deactivate": func(e entity.Entity) { e.SetActive(false) },
		"remove": func(e entity.Entity) {
			entity.Remove[render.Mesh](e)
			entity.Remove[render.Light](e)
			entity.Remove[render.Rect](e)
			entity.Remove[render.Text](e)
		},
	} {
		w := newWorld(t)
		e := w.Spawn(everything)
		w.Step(1)
		assert.Len(t, w.Mock.LiveHandles(), 4, name)

		end(e)

		assert.Empty(t, w.Mock.LiveHandles(), name)
	}
}

func TestReactivatingBringsEverythingBack(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(everything)
	first := sent(w)

	e.SetActive(false)
	w.Step(1)
	e.SetActive(true)

	assert.Equal(t, first, sent(w))
}

func TestWhatHasNotChangedIsNotSentAgain(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(everything, transform.Interpolated{})
	w.Spawn(everything, entity.ChildOf(e))
	w.Step(1)

	e.Add(render.Mesh{}, render.Light{}, transform.At(1, 2, 3))

	assert.Empty(t, sent(w))
}

func TestEditsShowOnTheNextFrameEvenInAPause(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(everything)
	w.Step(1)
	w.Pause()

	entity.Get[render.Text](e).Text = "paused"
	entity.Get[render.Rect](e).Width = 7
	e.Add(render.Light{Color: red}, render.Mesh{Shape: renderer.Torus}, render.ClearColor{Color: renderer.White})
	w.Step(1)

	assert.Equal(t, "paused", w.Mock.Texts()[0].Spec.Text)
	assert.InDelta(t, 7, w.Mock.Rects()[0].Spec.Width, 0)
	assert.Equal(t, red, w.Mock.Lights()[0].Spec.Color)
	assert.Equal(t, renderer.Torus, w.Mock.Meshes()[0].Spec.Shape)
	assert.Equal(t, renderer.White, w.Mock.ClearColor())
	assert.Len(t, w.Mock.LiveHandles(), 4)
}

func TestABadSpecIsReportedOnceByNameAndRetriedWhenItChanges(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		code, call string
		bad, good  any
	}{
		{"render.mesh", "CreateMesh", render.Mesh{Width: -1}, render.Mesh{}},
		{"render.mesh", "CreateMesh", render.Mesh{Width: nan}, render.Mesh{}},
		{"render.mesh", "CreateMesh", render.Mesh{Material: renderer.Material{Texture: "missing.png"}}, render.Mesh{}},
		{"render.light", "CreateLight", render.Light{Intensity: nan}, render.Light{}},
		{"render.text", "CreateText", render.Text{Size: -1}, render.Text{}},
		{"render.rect", "CreateRect", render.Rect{Width: nan}, render.Rect{}},
		{"render.camera", "SetCamera", render.Camera{FieldOfView: nan}, render.Camera{}},
	} {
		w := newWorld(t)
		e := w.Spawn(c.bad)
		require.NoError(t, e.SetName("Crate"))

		err := w.CatchErrors(func() { w.Step(1) })

		var reported *world.Error
		require.ErrorAs(t, err, &reported)
		assert.Equal(t, c.code, reported.Code)
		assert.Contains(t, err.Error(), `"Crate"`)
		assert.Empty(t, sent(w))

		e.Add(c.good)
		assert.Contains(t, sent(w), c.call)
	}
}

func TestABadLabelThatMovesIsStillReportedOnce(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(transform.Transform{}, render.Text{Size: -1, Anchor: renderer.AtWorld(yAxis)})
	require.ErrorIs(t, w.CatchErrors(func() { w.Step(1) }), renderer.ErrInvalidSpec)

	e.Add(transform.At(1, 0, 0))

	assert.NoError(t, w.CatchErrors(func() { w.Step(1) }))
}

func TestLightsMoveAndTurnWithTheirEntity(t *testing.T) {
	w := newWorld(t)
	car := w.Spawn(transform.At(5, 0, 0).Rotated(yAxis, math.Pi/2))
	w.Spawn(render.Light{Kind: renderer.SpotLight, Position: mgl64.Vec3{0, 0, -1}, Direction: mgl64.Vec3{0, -1, -1}}, entity.ChildOf(car))
	w.Spawn(render.Light{}, transform.At(0, 0, -3).LookingAt(mgl64.Vec3{}))
	w.Spawn(render.Light{}, transform.At(1, 1, 1))

	w.Step(1)

	var specs []renderer.LightSpec
	for _, light := range w.Mock.Lights() {
		specs = append(specs, light.Spec)
	}
	require.Len(t, specs, 3)
	near(t, mgl64.Vec3{4, 0, 0}, specs[0].Position)
	near(t, mgl64.Vec3{-1, -1, 0}, specs[0].Direction)
	near(t, mgl64.Vec3{0, 0, 1}, specs[1].Direction)
	assert.Zero(t, specs[2])
}

func TestOnlyWorldAnchorsFollowTheEntityAndTheyStayUpright(t *testing.T) {
	w := newWorld(t)
	tumbling := transform.At(5, 0, 0).Rotated(mgl64.Vec3{1, 0, 0}, 2).Scaled(3)
	w.Spawn(tumbling, render.Text{Anchor: renderer.AtWorld(yAxis)}, render.Rect{Anchor: renderer.AtPercent(50, 50)})

	w.Step(1)

	near(t, mgl64.Vec3{5, 1, 0}, w.Mock.Texts()[0].Spec.Anchor.Position)
	assert.Equal(t, renderer.AtPercent(50, 50), w.Mock.Rects()[0].Spec.Anchor)
}

func TestTheHighestPriorityCameraAndClearColorCount(t *testing.T) {
	w := newWorld(t)
	level := w.Spawn(render.Camera{Far: 50}, render.ClearColor{Color: red})
	menu := w.Spawn(render.Camera{Far: 60, Priority: 1}, render.ClearColor{Color: renderer.White, Priority: 1})

	w.Step(1)
	assert.Equal(t, renderer.Camera{Far: 60}, w.Mock.Camera())
	assert.Equal(t, renderer.White, w.Mock.ClearColor())

	menu.Destroy()
	w.Step(1)
	assert.Equal(t, renderer.Camera{Far: 50}, w.Mock.Camera())
	assert.Equal(t, red, w.Mock.ClearColor())

	level.Destroy()
	assert.Zero(t, w.Mock.Camera())
	assert.Zero(t, w.Mock.ClearColor())
	assert.Empty(t, sent(w), "with no component, the renderer is the user's")
}

func TestAGamesOnRenderShowsInTheSameFrameUnlessItAsksToRunLater(t *testing.T) {
	meshes := entity.Query{Required: entity.Types(render.Mesh{})}
	widen := func(e entity.Entity, _ float64) { entity.Get[render.Mesh](e).Width++ }
	w := newWorld(t,
		system.ForEach("late", meshes, world.Render, widen, world.After(render.MeshSystem)),
		system.ForEach("plain", meshes, world.Render, widen))
	w.Spawn(render.Mesh{})

	w.Step(1)

	assert.InDelta(t, 1, w.Mock.Meshes()[0].Spec.Width, 0)
}

func TestDrawingLeavesNoTraceInTheGame(t *testing.T) {
	play := func(w *worldtest.World) (entity.ID, []entity.Type, uint64) {
		e := w.Spawn(everything, transform.Interpolated{})
		w.Step(3)
		return w.Spawn().ID(), e.Types(), w.Rand().Uint64()
	}

	id, types, random := play(worldtest.New(t))
	drawnID, drawnTypes, drawnRandom := play(newWorld(t))

	assert.Equal(t, id, drawnID)
	assert.ElementsMatch(t, types, drawnTypes)
	assert.Equal(t, random, drawnRandom)
}

func TestComponentsSurviveJSON(t *testing.T) {
	for _, component := range []any{
		render.Mesh{Shape: renderer.Torus, Material: renderer.Material{Color: red}},
		render.Light{Kind: renderer.SpotLight}, render.Text{Text: "é", Anchor: renderer.AtWorld(yAxis)},
		render.Rect{Width: 3}, render.ClearColor{Color: red}, render.Camera{Projection: renderer.Orthographic},
		render.Orbit{Target: 1 << 40}, render.Orbit{DragButton: renderer.MouseRight}, render.Follow{Lag: 1, Started: true},
	} {
		data, err := json.Marshal(component)
		require.NoError(t, err)
		back := reflect.New(reflect.TypeOf(component))
		require.NoError(t, json.Unmarshal(data, back.Interface()))

		assert.Equal(t, component, back.Elem().Interface())
	}
}
