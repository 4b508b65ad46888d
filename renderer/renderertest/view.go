package renderertest

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

var viewRules = []rule{
	{"TheScreenRunsRightAndDown", screenRunsRightAndDown},
	{"RaysPassThroughWhatTheyShow", raysPassThroughWhatTheyShow},
	{"PickFindsTheNearestVisibleMesh", pickFindsTheNearest},
	{"PickFollowsTheTransform", pickFollowsTheTransform},
	{"ShapesHaveTheirStatedSizes", shapesHaveTheirSizes},
	{"GeometryIsCopiedUntilUpdated", geometryIsCopied},
	{"DisposingOneMeshLeavesItsLikes", disposingLeavesLikes},
}

func near(t *testing.T, want, got mgl64.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-4, "want %v, got %v", want, got)
}

func screenRunsRightAndDown(t *testing.T, r subject) {
	for _, c := range []struct {
		camera renderer.Camera
		place  mgl64.Vec3
		x, y   float64
	}{
		{renderer.Camera{}, mgl64.Vec3{}, centreX, centreY},
		{flatCamera, mgl64.Vec3{1, 2, -5}, centreX + 40, centreY - 80},
		{renderer.Camera{Position: mgl64.Vec3{0, 0, 4}, FieldOfView: math.Pi / 2}, mgl64.Vec3{2, 4, 0}, centreX + 60, 0},
		{renderer.Camera{Position: mgl64.Vec3{0, 4, 0}, FieldOfView: math.Pi / 2}, mgl64.Vec3{2, 0, -4}, centreX + 60, 0},
	} {
		r.ok(r.SetCamera(c.camera))
		point, ok := r.WorldToScreen(c.place)
		assert.True(t, ok)
		near(t, mgl64.Vec3{c.x, c.y}, point.Vec3(0))
	}
	_, ok := r.WorldToScreen(mgl64.Vec3{0, 5, 0})
	assert.False(t, ok, "behind the camera")
}

func raysPassThroughWhatTheyShow(t *testing.T, r subject) {
	for _, projection := range []renderer.Projection{renderer.Perspective, renderer.Orthographic} {
		r.ok(r.SetCamera(renderer.Camera{
			Projection: projection, Position: mgl64.Vec3{4, 3, -6}, Target: mgl64.Vec3{1, 0, 1}, Up: mgl64.Vec3{1, 2, 0},
		}))
		place := mgl64.Vec3{2, -1, 0.5}
		point, _ := r.WorldToScreen(place)
		ray := r.ScreenRay(point)
		near(t, place, ray.At(place.Sub(ray.Origin).Len()))
	}
}

func pickFindsTheNearest(t *testing.T, r subject) {
	r.ok(r.SetCamera(flatCamera))
	front, back := r.mesh(renderer.MeshSpec{}, 0, 0, 2), r.mesh(renderer.MeshSpec{Shape: renderer.Sphere}, 0, 0, -2)
	r.mesh(renderer.MeshSpec{Unpickable: true}, 0, 0, 4)
	r.mesh(renderer.MeshSpec{Material: renderer.Material{Transparency: 1}}, 0, 0, 6)
	r.mesh(renderer.MeshSpec{}, 0, 0, 12) // behind the camera

	hit, ok := r.Pick(mgl64.Vec2{centreX + 10, centreY})
	require.True(t, ok)
	assert.Equal(t, front, hit.Mesh)
	near(t, mgl64.Vec3{0.25, 0, 2.5}, hit.Point)
	near(t, mgl64.Vec3{0, 0, 1}, hit.Normal)
	assert.InDelta(t, 7.5, hit.Distance, 1e-4)

	r.SetMeshVisible(front, false)
	assert.Equal(t, back, r.picked(0, 0, 0))
	assert.Zero(t, r.picked(0.45, 0.45, 0), "inside the sphere's bounds, outside the sphere")
	r.SetMeshVisible(front, true)
	assert.Equal(t, front, r.picked(0, 0, 0))
	_, ok = r.Pick(mgl64.Vec2{math.NaN(), 0})
	assert.False(t, ok)
}

func pickFollowsTheTransform(t *testing.T, r subject) {
	r.ok(r.SetCamera(flatCamera))
	h := r.mesh(renderer.MeshSpec{}, 0, 0, 0)
	r.SetMeshTransform(h, mgl64.HomogRotate3DZ(math.Pi/2).Mul4(mgl64.Scale3D(4, 1, 1)))
	r.SetMeshPosition(h, mgl64.Vec3{2, 0, 0})
	r.ok(r.SetMesh(h, renderer.MeshSpec{Depth: 2}))
	assert.Equal(t, h, r.picked(2, 1.9, 0), "a new position and a new spec keep the rotation and the scale")
	assert.Zero(t, r.picked(1.4, 0, 0))

	r.SetMeshTransform(h, mgl64.Scale3D(1, 1, 0))
	assert.Equal(t, h, r.picked(0, 0, 0), "pressed flat")
	for _, nowhere := range []mgl64.Mat4{mgl64.Scale3D(0, 0, 0), mgl64.Translate3D(math.NaN(), 0, 0)} {
		r.SetMeshTransform(h, nowhere)
		assert.Zero(t, r.picked(0, 0, 0))
		r.ok(r.Draw())
	}
	r.SetMeshTransform(h, mgl64.Mat4{})
	assert.Equal(t, h, r.picked(0.4, 0.4, 0), "the zero matrix is the identity")
}

func shapesHaveTheirSizes(t *testing.T, r subject) {
	x, y, z := mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0, 1}
	type spec = renderer.MeshSpec
	h := r.mesh(spec{}, 0, 0, 0)
	for _, c := range []struct {
		spec          spec
		from, surface mgl64.Vec3 // a look from this side meets the shape there
	}{
		{spec{}, x, mgl64.Vec3{0.5, 0.49, 0.49}},
		{spec{Width: 2, Height: 4, Depth: 6}, z, mgl64.Vec3{0.99, 1.99, 3}},
		{spec{Shape: renderer.Sphere, Diameter: 3}, x, mgl64.Vec3{1.5, 0, 0}},
		{spec{Shape: renderer.Cylinder, Diameter: 2, Height: 3}, y, mgl64.Vec3{0.95, 1.5, 0}},
		{spec{Shape: renderer.Cylinder, DiameterBottom: 3}, x, mgl64.Vec3{1, 0, 0}},
		{spec{Shape: renderer.Cone, Diameter: 2}, x, mgl64.Vec3{0.25, 0.25, 0}},
		{spec{Shape: renderer.Cone, DiameterTop: 2}, x, mgl64.Vec3{0.75, 0.25, 0}},
		{spec{Shape: renderer.Capsule}, y, mgl64.Vec3{0, 1, 0}},
		{spec{Shape: renderer.Capsule, Diameter: 2, Height: 5}, x, mgl64.Vec3{1, 1.4, 0}},
		{spec{Shape: renderer.Plane, Width: 2, Height: 4}, z.Mul(-1), mgl64.Vec3{0.99, 1.99, 0}},
		{spec{Shape: renderer.Ground, Width: 2, Depth: 4}, y, mgl64.Vec3{0.99, 0, 1.99}},
		{spec{Shape: renderer.Disc, Diameter: 4}, z, mgl64.Vec3{1.95, 0, 0}},
		{spec{Shape: renderer.Torus, Diameter: 4, Thickness: 1}, y, mgl64.Vec3{2, 0.5, 0}},
	} {
		r.ok(r.SetMesh(h, c.spec))
		r.ok(r.SetCamera(renderer.Camera{Position: c.surface.Add(c.from.Mul(10)), Target: c.surface}))
		hit, ok := r.Pick(mgl64.Vec2{centreX, centreY})
		require.True(t, ok, c.spec.Shape.String())
		near(t, c.surface, hit.Point)
	}
}

func geometryIsCopied(t *testing.T, r subject) {
	r.ok(r.SetCamera(flatCamera))
	g := triangle()
	a, b := r.mesh(renderer.MeshSpec{Geometry: g}, -2, 0, 0), r.mesh(renderer.MeshSpec{Geometry: g}, 2, 0, 0)
	g.Positions[2][1] = 3
	assert.Zero(t, r.picked(-2, 2, 0))

	r.ok(r.UpdateGeometry(g))
	g.Indices = []uint32{0, 1, 7}
	refused(t, "Indices", r.UpdateGeometry(g))
	assert.Equal(t, a, r.picked(-2, 2, 0))
	assert.Equal(t, b, r.picked(2, 2, 0))

	r.DisposeMesh(a)
	r.DisposeMesh(b)
	g.Indices = []uint32{2, 1, 0}
	c := r.mesh(renderer.MeshSpec{Geometry: g}, 0, 0, 0)
	assert.Zero(t, r.picked(0, 0, 0), "read afresh, it shows its back")
	r.ok(r.SetMeshMaterial(c, renderer.Material{DoubleSided: true}))
	assert.Equal(t, c, r.picked(0, 0, 0))
}

func disposingLeavesLikes(t *testing.T, r subject) {
	r.ok(r.SetCamera(flatCamera))
	var row [7]renderer.MeshHandle
	for i := range row {
		row[i] = r.mesh(renderer.MeshSpec{Width: 0.5}, float64(i-3), 0, 0)
	}
	for _, gone := range []int{0, 6, 3, 5} {
		r.DisposeMesh(row[gone])
		row[gone] = 0
		r.ok(r.Draw())
		for i, h := range row {
			assert.Equal(t, h, r.picked(float64(i-3), 0, 0))
		}
	}
}
