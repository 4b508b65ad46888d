package paint_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

// field adds side by side boxes, 2 apart, from the origin on.
func (e *easel) field(side int) (meshes []renderer.MeshHandle) {
	for i := range side * side {
		meshes = append(meshes, e.mesh(renderer.MeshSpec{}, mgl64.Vec3{float64(2 * (i % side)), float64(2 * (i / side))}))
	}
	return meshes
}

func (e *easel) lookAt(x, y, height float64) {
	require.NoError(e.t, e.SetCamera(renderer.Camera{
		Projection: renderer.Orthographic, Position: mgl64.Vec3{x, y, 10}, Target: mgl64.Vec3{x, y, 0}, Height: height,
	}))
}

func TestWhatIsInViewOfAFieldIsOneDraw(t *testing.T) {
	e := newEasel(t)
	meshes := e.field(100)
	e.lookAt(100, 100, 6)

	assert.Equal(t, []int{5 * 3}, instances(e.frame()))
	assert.Equal(t, 1, e.Painted.Calls)
	assert.Equal(t, 5*3*12, e.Painted.Triangles)
	assert.Zero(t, e.frame().Uploaded)

	e.SetMeshPosition(meshes[0], mgl64.Vec3{1})
	assert.Zero(t, e.frame().Uploaded, "it is out of view")
	e.SetMeshPosition(meshes[5050], mgl64.Vec3{100, 100, 1})
	assert.Equal(t, 48, e.frame().Uploaded)

	e.lookAt(-100, 0, 6)
	assert.Empty(t, e.frame().Draws)
}

func TestAFewMovesInAFieldThatIsAllInViewAreAllThatIsUploaded(t *testing.T) {
	e := newEasel(t)
	meshes := e.field(100)
	e.lookAt(100, 100, 300)
	require.Equal(t, []int{len(meshes)}, instances(e.frame()))

	for _, i := range []int{9000, 5, 6} {
		e.SetMeshPosition(meshes[i], mgl64.Vec3{})
	}

	assert.Equal(t, 3*48, e.frame().Uploaded)
}

func TestPatchesLeaveWhatANewPainterWouldUpload(t *testing.T) {
	e, random := newEasel(t), rand.New(rand.NewPCG(3, 4))
	meshes := e.field(20)
	spot := func() mgl64.Vec3 { return mgl64.Vec3{40 * random.Float64(), 40 * random.Float64()} }
	edit := func() {
		switch h := meshes[random.IntN(len(meshes))]; random.IntN(8) {
		case 0:
			e.DisposeMesh(h)
		case 1, 2:
			meshes = append(meshes, e.mesh(renderer.MeshSpec{}, spot()))
		case 3:
			require.NoError(t, e.SetMeshMaterial(h, renderer.Material{Shininess: 1 + random.Float64()}))
		case 4:
			e.SetMeshVisible(h, random.IntN(2) == 0)
		case 5:
			e.lookAt(20, 20+float64(random.IntN(2)), []float64{10, 20, 100}[random.IntN(3)])
		default:
			e.SetMeshPosition(h, spot())
		}
	}
	for round := range 60 {
		for range 10 {
			for range random.IntN(4) {
				edit()
			}
			e.frame()
		}
		before := e.frame()
		e = easelFor(t, e.Stage)
		require.True(t, assert.ObjectsAreEqual(before.Draws, e.paint().Draws), "round %d", round)
	}
}

func TestWhatAViewSelectedIsFreedOnceItIsIdle(t *testing.T) {
	e := newEasel(t)
	e.field(20)
	e.lookAt(20, 20, 100)
	e.frame()
	live := e.device.Live()
	e.lookAt(20, 20, 6)
	e.frame()
	require.Greater(t, e.device.Live(), live)

	e.lookAt(-100, 0, 6)
	for range 520 {
		e.frame()
	}

	assert.Equal(t, live, e.device.Live())
}
