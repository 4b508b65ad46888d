package paint_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/device/devicetest"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestLikeThingsShareADraw(t *testing.T) {
	e := newEasel(t)
	for i := range 1000 {
		share := float64(i+1) / 1000
		shape := []renderer.Shape{renderer.Box, renderer.Sphere}[i%2]
		e.mesh(renderer.MeshSpec{Shape: shape, Width: share, Material: renderer.Material{Color: renderer.RGB(share, 0, 0)}}, mgl64.Vec3{})
		e.mesh(renderer.MeshSpec{Hidden: true}, mgl64.Vec3{})
		e.mesh(glass, mgl64.Vec3{share})
		e.line()
		must(e.CreateText(renderer.TextSpec{Text: "ab"}))
		must(e.CreateRect(renderer.RectSpec{Width: 1, Height: 1}))
	}
	assert.Equal(t, []int{500, 500, 1, 1000, 3000}, instances(e.frame()))
}

func TestTransparentMeshesGoFarToNear(t *testing.T) {
	e, ball := newEasel(t), glass
	ball.Shape = renderer.Sphere
	require.NoError(t, e.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 0, 10}}))
	for _, z := range []float64{1, -2, -1} {
		e.mesh(glass, mgl64.Vec3{0, 0, z})
	}
	for range 3 {
		e.mesh(ball, mgl64.Vec3{})
	}
	assert.Equal(t, []int{2, 3, 1}, instances(e.frame()))
}

func TestAStillFrameUploadsNothing(t *testing.T) {
	e := newEasel(t)
	e.fill()
	first := e.frame()
	e.line()
	second := e.frame()
	assert.Positive(t, first.Uploaded)
	assert.Zero(t, second.Uploaded)
	assert.Equal(t, first.Draws, second.Draws)
}

func TestAMoveUploadsOnlyThePosesOfItsBatch(t *testing.T) {
	const poseSize = 48
	e := newEasel(t)
	meshes := e.fill()
	e.frame()
	for _, h := range meshes {
		e.SetMeshPosition(h, mgl64.Vec3{1})
		assert.Equal(t, poseSize, e.frame().Uploaded)
	}
}

func TestWhatTheStageReleasesIsFreed(t *testing.T) {
	e := newEasel(t)
	e.frame()
	empty := e.device.Live()
	meshes := e.fill()
	e.frame()
	require.Greater(t, e.device.Live(), empty)
	for _, h := range meshes {
		e.DisposeMesh(h)
	}
	e.frame()
	assert.Equal(t, empty, e.device.Live())
}

func TestFreeLeavesNothingOnTheDevice(t *testing.T) {
	for _, samples := range []int{0, 4} {
		e := newEasel(t)
		e.picture = paint.NewOffscreen(e.device, samples)
		e.fill()
		require.NoError(t, e.painter.Paint(e.picture, size.Div(2)))
		must(e.CreateText(renderer.TextSpec{Text: "WAMBO", Size: 400}))
		draws := e.frame().Draws
		require.Greater(t, draws[len(draws)-1].Textures[0].Size.X, 512, "the atlas has grown")

		e.painter.Free()
		e.picture.Free()
		assert.Zero(t, e.device.Live())
	}
}

// A painter uploads only changes, and a new one uploads all: both must end up drawing the same.
func TestANewPainterOnAFreshDeviceDrawsTheSame(t *testing.T) {
	e, random := newEasel(t), rand.New(rand.NewPCG(1, 2))
	meshes, own := e.fill(), triangle()
	const letters = "0123456789" // Set at once, so that every atlas has them in the same places.
	text := must(e.CreateText(renderer.TextSpec{Text: letters, Size: 40}))
	edits := []func(h renderer.MeshHandle, x float64){
		func(h renderer.MeshHandle, x float64) { e.SetMeshPosition(h, mgl64.Vec3{0, 0, x}) },
		func(h renderer.MeshHandle, x float64) { e.SetMeshTransform(h, mgl64.Scale3D(x-0.5, 1, 1)) },
		func(h renderer.MeshHandle, x float64) { e.SetMeshVisible(h, x < 0.6) },
		func(h renderer.MeshHandle, _ float64) { e.DisposeMesh(h) },
		func(h renderer.MeshHandle, x float64) {
			require.NoError(t, e.SetMeshMaterial(h, renderer.Material{Transparency: max(x-0.5, 0)}))
		},
		func(_ renderer.MeshHandle, x float64) { meshes = append(meshes, e.mesh(glass, mgl64.Vec3{x})) },
		func(_ renderer.MeshHandle, x float64) {
			meshes = append(meshes, e.mesh(renderer.MeshSpec{Geometry: own}, mgl64.Vec3{x}))
		},
		func(_ renderer.MeshHandle, x float64) {
			own.Positions[0][2] = float32(x)
			require.NoError(t, e.UpdateGeometry(own))
		},
		func(_ renderer.MeshHandle, x float64) {
			require.NoError(t, e.SetCamera(renderer.Camera{Position: mgl64.Vec3{1, 1, 10*x - 5}}))
		},
		func(_ renderer.MeshHandle, x float64) {
			require.NoError(t, e.SetText(text, renderer.TextSpec{Text: letters + fmt.Sprint(int(200*x)), Size: 40}))
		},
		func(renderer.MeshHandle, float64) { e.line() },
	}
	for round := range 40 {
		var before devicetest.Log
		for range 10 {
			for range 3 {
				edits[random.IntN(len(edits))](meshes[random.IntN(len(meshes))], random.Float64())
			}
			before = e.frame()
		}
		e = easelFor(t, e.Stage)
		require.True(t, assert.ObjectsAreEqual(before.Draws, e.paint().Draws), "round %d", round)
	}
}

func TestThePassesCanBeCalledApart(t *testing.T) {
	e := newEasel(t)
	e.fill()
	e.SetClearColor(renderer.Color{R: 1})
	want := e.frame().Draws
	for i := range want {
		want[i].OnScreen = true
	}
	pass := func(run func(device.Target)) devicetest.Log {
		e.device.Forget()
		run(device.Screen)
		return e.device.Take()
	}

	e.painter.Prepare(size)
	assert.Equal(t, devicetest.Log{Clears: []mgl32.Vec3{{1, 0, 0}}}, pass(e.painter.Clear))
	assert.Equal(t, devicetest.Log{Draws: want[:4]}, pass(e.painter.Solids))
	assert.Equal(t, devicetest.Log{Draws: want[4:5]}, pass(e.painter.Transparents))
	assert.Equal(t, devicetest.Log{Draws: want[5:]}, pass(func(to device.Target) { assert.NoError(t, e.painter.HUD(to)) }))
}

func TestSamplesAreLoweredAndResolvedOnlyIfThereAreAny(t *testing.T) {
	for samples, copies := range map[int]int{0: 1, 1: 1, 2: 2, 1000: 2} {
		e := newEasel(t)
		e.picture = paint.NewOffscreen(e.device, samples)
		require.NoError(t, e.painter.Paint(e.picture, size))
		e.picture.Show()
		log := e.device.Take()
		require.Len(t, log.Copies, copies, "%d samples", samples)
		assert.Equal(t, device.Screen, log.Copies[copies-1][1])
	}
}

func TestAPictureIsReadUprightAndOpaque(t *testing.T) {
	e := newEasel(t)
	require.NoError(t, e.painter.Paint(e.picture, image.Pt(2, 3)))
	img := e.picture.Read()
	assert.Equal(t, color.RGBA{2, 2, 2, 255}, img.At(1, 0))
	assert.Equal(t, color.RGBA{0, 0, 0, 255}, img.At(1, 2))
}

var errDriver = errors.New("the driver says no")

func refuseOnly(n int) func() error {
	return func() error {
		if n--; n == -1 {
			return errDriver
		}
		return nil
	}
}

func TestARefusedShaderIsReportedAndLeavesNothing(t *testing.T) {
	for n := range newEasel(t).device.Programs() {
		dev := devicetest.New(t)
		dev.Refuse = refuseOnly(n)
		_, err := paint.New(dev, stage.New())
		assert.ErrorIs(t, err, errDriver)
		assert.Zero(t, dev.Live())
	}
}

func TestARefusedTargetIsReportedAndTriedAgain(t *testing.T) {
	for n := range 2 {
		e := newEasel(t)
		e.frame()
		live := e.device.Live()
		e.device.Refuse = refuseOnly(n)
		require.ErrorIs(t, e.painter.Paint(e.picture, size.Div(2)), errDriver)
		e.frame()
		assert.Equal(t, live, e.device.Live())
	}
}

func TestAFaultOfTheDeviceIsReported(t *testing.T) {
	e := newEasel(t)
	e.device.Fault = errDriver
	assert.ErrorIs(t, e.painter.Paint(e.picture, size), errDriver)
}
