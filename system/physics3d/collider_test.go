package physics3d_test

import (
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTrianglesAreThoseThatAreDrawn(t *testing.T) {
	for name, look := range map[string]any{
		"box":      render.Mesh{Width: 2, Height: 3},
		"torus":    render.Mesh{Shape: renderer.Torus, Diameter: 2},
		"ground":   render.Mesh{Shape: renderer.Ground, Width: 2, Depth: 2},
		"geometry": render.Mesh{Geometry: tent},
		"model":    render.Model{Path: "slider.glb"},
		"skinned":  render.Model{Path: "banner.glb", FaceForward: true},
	} {
		l, hits := newLab(t), 0
		at := transform.Transform{Scale: vec{-2, 1.5, 1}}.Rotated(vec{1, 0.3, 0}, 0.4)
		if name == "skinned" {
			at.RotateY(math.Pi) // Its back cannot be picked.
		}
		l.Spawn(at, look, asDrawn)
		l.Step(1)
		for i := range 900 {
			point := mgl64.Vec2{340.3 + float64(i%30)*20, 60.7 + float64(i/30)*20}
			ray := l.Mock.ScreenRay(point)
			hit, ok := l.Raycast(ray.Origin, ray.At(100), anything)
			if picked, seen := render.Pick(l.World.World, point); seen {
				require.True(t, ok, name)
				assert.InDelta(t, 0, hit.Point.Sub(picked.Point).Len(), 1e-4, name)
				hits++
			}
		}
		assert.Greater(t, hits, 3, name)
	}
}

func TestTrianglesFollowEditsAndRewindsOfTheMesh(t *testing.T) {
	l := newLab(t)
	e := l.Spawn(render.Mesh{}, asDrawn)
	near(t, vec{0, 0.5, 0}, l.below(0, 0).Point)
	entity.Get[render.Mesh](e).Height = 4
	near(t, vec{0, 2, 0}, l.below(0, 0).Point)
	e.Add(transform.Static{})
	before := l.snapshot()

	entity.Remove[transform.Static](e)
	e.Add(render.Mesh{Geometry: tent}, transform.Static{})
	near(t, vec{0, 1, 0}, l.below(0, 0).Point)
	l.restore(before)

	near(t, vec{0, 2, 0}, l.below(0, 0).Point)
}

func TestAGeometryIsReadAgainOnceNobodyHasHeldItForLong(t *testing.T) {
	l := newLab(t)
	g := &renderer.Geometry{Positions: [][3]float32{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}}}
	e := l.Spawn(physics3d.Collider{Shape: physics3d.Triangles, Geometry: g})
	l.Step(1)
	e.Destroy()
	l.Step(240)
	g.Positions[2][1] = 2

	l.Spawn(physics3d.Collider{Shape: physics3d.Triangles, Geometry: g})

	near(t, vec{0, 1, 0}, l.below(0, 0).Point)
}

func TestABadColliderIsReportedOnceByNameAndTheRestGoesOn(t *testing.T) {
	triangles := func(g renderer.Geometry) physics3d.Collider {
		return physics3d.Collider{Shape: physics3d.Triangles, Geometry: &g}
	}
	nan := math.NaN()
	for cause, parts := range map[string][]any{
		"box: Depth is 0":           {physics3d.Collider{Width: 1, Height: 1}},
		"set Shape":                 {physics3d.Collider{Diameter: 1}},
		"sphere: Diameter is NaN":   {physics3d.Collider{Shape: physics3d.Sphere, Diameter: nan}},
		"capsule: Height is 1":      {physics3d.Collider{Shape: physics3d.Capsule, Diameter: 2, Height: 1}},
		"Offset holds NaN":          {physics3d.Collider{Shape: physics3d.Sphere, Diameter: 1, Offset: vec{nan}}},
		"9":                         {physics3d.Collider{Shape: 9}},
		"its place is not a number": {cube, transform.At(nan, 0, 0)},
		"size is not a number":      {ball, transform.Transform{Rotation: mgl64.Quat{W: nan}}},
		"flattens":                  {cube, transform.Transform{Scale: vec{1, 0, 1}}},
		"no render.Model":           {asDrawn},
		"torn.glb":                  {asDrawn, render.Model{Path: "torn.glb"}},
		"cannot be drawn":           {asDrawn, render.Mesh{Width: nan}},
		"no triangle":               {triangles(renderer.Geometry{})},
		"index 5":                   {triangles(renderer.Geometry{Positions: tent.Positions, Indices: []uint32{0, 1, 5}})},
		"made of lines":             {triangles(renderer.Geometry{Topology: renderer.Lines})},
	} {
		l := newLab(t)
		floor, bad := l.Spawn(transform.At(0, -5, 0), cube), l.Spawn(parts...)
		require.NoError(t, bad.SetName("Rock"))

		err := l.CatchErrors(func() {
			assert.Equal(t, floor, l.below(0, 0).Entity, cause)
			l.Step(2)
		})

		require.ErrorContains(t, err, cause)
		assert.Equal(t, 1, strings.Count(err.Error(), `the collider of entity "Rock"`), "%v", err)
		bad.Add(cube, transform.Transform{})
		assert.Equal(t, bad, l.below(0, 0).Entity, cause)
	}
}

func TestAQueryWithABadArgumentFindsNothing(t *testing.T) {
	l, bad := newLab(t), vec{math.NaN()}
	l.Spawn(cube)
	for message, ask := range map[string]func() bool{
		"Raycast: the end":        func() bool { _, ok := l.Raycast(vec{0, 5, 0}, bad, anything); return ok },
		"SphereCast: the radius":  func() bool { _, ok := l.SphereCast(vec{0, 5, 0}, vec{}, -1, anything); return ok },
		"CapsuleCast: the height": func() bool { _, ok := l.CapsuleCast(vec{0, 5, 0}, vec{}, 1, 1, anything); return ok },
		"AtPoint: the point":      func() bool { return l.AtPoint(bad, anything) != nil },
		"InBox: the corners":      func() bool { return l.InBox(bad, vec{}, anything) != nil },
		"Within: the radius":      func() bool { return visited(l.Within(vec{}, bad[0], anything)) != nil },
		"Nearest: the point":      func() bool { return visited(l.Nearest(bad, 1, 1, anything)) != nil },
		"SetGravity":              func() bool { l.SetGravity(bad); return l.Gravity() != vec{0, -9.81, 0} },
	} {
		assert.ErrorContains(t, l.CatchErrors(func() { assert.False(t, ask(), message) }), message)
	}
	assert.ErrorContains(t, worldtest.New(t).Use(physics3d.Plugin(physics3d.WithGravity(bad))), "WithGravity")
}

func TestCollidersAreInSceneFilesAndSaves(t *testing.T) {
	l := newLab(t)
	_, err := scenefile.Load(l.World.World, strings.NewReader(`{"entities": {
		"Orb": {"components": {"Collider": {"shape": "sphere", "diameter": 4}}},
		"Hill": {"components": {"Transform": {"position": [9, 0, 0]}, "Mesh": {}, "physics3d.Collider": {"shape": "triangles"}}}}}`))
	require.NoError(t, err)
	l.Spawn(transform.At(-9, 0, 0), physics3d.Collider{Shape: physics3d.Triangles, Geometry: tent})

	l.load(l.saved())

	near(t, vec{0, 2, 0}, l.below(0, 0).Point)
	near(t, vec{9, 0.5, 0}, l.below(9, 0).Point)
	near(t, vec{-9, 1, 0}, l.below(-9, 0).Point)
}

func TestAGameWithNoPictureNeedsNoRenderPlugin(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{physics3d.Plugin()}}.New(t)
	w.Spawn(asDrawn)
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "render.Plugin")

	imports, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Skip("there is no go command here:", err)
	}
	assert.NotContains(t, string(imports), "system/render")
	assert.NotContains(t, string(imports), "gltf")
}

func TestDebugLinesOutlineTheCollidersAndSendOnlyWhatMoves(t *testing.T) {
	l := newLab(t)
	l.Spawn(transform.At(9, 0, 0), zone)
	l.Spawn(physics3d.Collider{Shape: physics3d.Triangles, Geometry: tent})
	l.Spawn(transform.Transform{Scale: vec{1, 2, 1}}, physics3d.Collider{Shape: physics3d.Capsule, Diameter: 1, Height: 2})
	e := l.Spawn(transform.Transform{}, ball)
	l.SetDebugLines(true)
	l.Pause()
	l.Step(1)
	require.Len(t, l.Mock.Meshes(), 2)

	placeOf(e)[1] = 5
	l.Step(1)

	meshes := l.Mock.Meshes()
	require.Len(t, meshes, 3)
	assert.Len(t, meshes[1].Spec.Geometry.Positions, 2*12, "the edges of the sensor")
	for _, p := range meshes[2].Spec.Geometry.Positions {
		assert.InDelta(t, 0.5, vec{float64(p[0]), float64(p[1]) - 5, float64(p[2])}.Len(), 1e-5)
	}
	drawn, _ := l.Mock.WorldToScreen(mgl64.TransformCoordinate(vec{1, 0, 1}, meshes[0].Transform))
	wanted, _ := l.Mock.WorldToScreen(vec{1, 0, 1})
	assert.InDelta(t, 0, drawn.Sub(wanted).Len(), 1e-3, "lines are lifted only toward the camera")
	l.Mock.Record()
	l.Step(1)
	assert.Len(t, l.Mock.Calls("UpdateGeometry"), 1)
	l.SetDebugLines(!l.DebugLines())
	l.Step(1)
	assert.Empty(t, l.Mock.Meshes())
}
