package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheCameraPoseIsThatOfThePicture(t *testing.T) {
	for name, camera := range map[string][]any{
		"none":          nil,
		"fields":        {render.Camera{Position: mgl64.Vec3{1, 2, 3}, Up: mgl64.Vec3{1, 1, 0}}},
		"straight down": {render.Camera{Position: mgl64.Vec3{0, 9, 0}}},
		"straight up":   {render.Camera{Position: mgl64.Vec3{0, -9, 0}}},
		"transform":     {render.Camera{}, transform.At(4, 5, 6).Rotated(mgl64.Vec3{1, 2, 3}, 2)},
		"orbit":         {render.Orbit{Yaw: 2, Pitch: 0.4}},
		"follow":        {render.Follow{Center: mgl64.Vec3{3, 0, 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Spawn(camera...)
			pose := render.CameraPose(w.World)
			w.Step(1)

			assert.Equal(t, pose, render.CameraPose(w.World), "it needs no frame")
			width, height := w.Mock.Size()
			x, y := float64(width)/2, float64(height)/2
			middle := w.Mock.ScreenRay(mgl64.Vec2{x, y})
			near(t, middle.Direction, pose.Forward())
			near(t, middle.Origin, pose.Position)
			across := w.Mock.ScreenRay(mgl64.Vec2{x + 9, y}).Direction.Sub(w.Mock.ScreenRay(mgl64.Vec2{x - 9, y}).Direction)
			near(t, across.Normalize(), pose.Right())
			assert.Zero(t, testing.AllocsPerRun(100, func() { render.CameraPose(w.World) }))
		})
	}
	assert.Equal(t, mgl64.Vec3{3, 2.5, 5}, render.CameraPose(worldtest.New(t).World).Position, "with no plugin")
}

func TestTheCameraPoseGoesBackWithARestore(t *testing.T) {
	w := newWorld(t)
	w.Spawn(render.Orbit{AutoRotate: 1})
	w.Step(5)
	then := render.CameraPose(w.World)
	snapshot, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	w.Step(1)
	next := render.CameraPose(w.World)
	require.NotEqual(t, then, next)

	require.NoError(t, rewind.Restore(w.World, snapshot))
	assert.Equal(t, then, render.CameraPose(w.World))
	require.NoError(t, w.Simulate(1.0/60))
	assert.Equal(t, next, render.CameraPose(w.World))
}

func TestMouseLookHoldsTheCursorOnlyWhileItIsInCharge(t *testing.T) {
	w := newWorld(t)
	camera := w.Spawn(render.Orbit{MouseLook: 2})
	orbit := entity.Get[render.Orbit](camera)
	captured := func() bool {
		w.Step(3)
		return w.Input().CursorCaptured()
	}
	require.True(t, captured())

	w.Press(renderer.MouseLeft) // An attack is no drag.
	w.Step(1)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorShifted, X: 100, Y: 50})
	w.Step(1)
	w.Release(renderer.MouseLeft)
	assert.InDelta(t, -0.6, orbit.Yaw, 1e-12)
	assert.InDelta(t, 0.3, orbit.Pitch, 1e-12)

	w.Tap(renderer.KeyEscape)
	assert.False(t, captured())
	w.Tap(renderer.MouseLeft)
	assert.True(t, captured())
	w.Pause()
	assert.False(t, captured())
	w.Tap(renderer.MouseLeft)
	assert.False(t, captured(), "a click on a menu")
	w.Resume()
	assert.True(t, captured())
	camera.Destroy()
	assert.False(t, captured())
}

func TestTheRightStickTurnsOnlyAnOrbitThatAsks(t *testing.T) {
	turned := func(o render.Orbit) mgl64.Vec2 {
		w := newWorld(t)
		orbit := entity.Get[render.Orbit](w.Spawn(o))
		w.Mock.Send(renderer.Event{Kind: renderer.PadConnected},
			renderer.Event{Kind: renderer.PadChanged, Key: renderer.PadRightStickRight, X: math.Sqrt2 / 2},
			renderer.Event{Kind: renderer.PadChanged, Key: renderer.PadRightStickUp, X: math.Sqrt2 / 2})
		w.Step(20)
		assert.False(t, w.Input().CursorCaptured())
		return mgl64.Vec2{orbit.Yaw, orbit.Pitch}.Mul(math.Sqrt2)
	}
	assert.Zero(t, turned(render.Orbit{}))
	assert.Zero(t, turned(render.Orbit{PadLook: 1, Locked: true}))
	assert.InDelta(t, 0, turned(render.Orbit{PadLook: 1}).Sub(mgl64.Vec2{-1, -1}).Len(), 1e-6)
	assert.InDelta(t, 0, turned(render.Orbit{PadLook: 0.5, InvertLook: true}).Sub(mgl64.Vec2{-0.5, 0.5}).Len(), 1e-6)
}

func TestAMoveRelativeToTheCameraStaysLevel(t *testing.T) {
	for want, camera := range map[mgl64.Vec3]any{
		{1, 5, -2}:  render.Camera{Position: mgl64.Vec3{0, 9, 0}},
		{-2, 5, -1}: render.Orbit{Yaw: math.Pi / 2, Pitch: 1.2},
		{-1, 5, 2}:  render.Orbit{Yaw: math.Pi, Pitch: -0.5},
	} {
		w := newWorld(t)
		w.Spawn(camera)
		near(t, want, render.CameraRelative(w.World, mgl64.Vec3{1, 5, -2}))
	}
}

func TestALookSpeedThatIsNoNumberIsReportedOnce(t *testing.T) {
	for _, orbit := range []render.Orbit{{MouseLook: math.NaN()}, {PadLook: math.Inf(1)}} {
		w := newWorld(t)
		camera := w.Spawn(orbit)
		require.NoError(t, camera.SetName("Eye"))
		err := w.CatchErrors(func() { w.Step(1) })
		assert.ErrorContains(t, err, "Eye")
		assert.ErrorContains(t, err, "both must be finite")

		assert.NoError(t, w.CatchErrors(func() { w.Step(5) }))
		assert.Zero(t, entity.Get[render.Orbit](camera).Yaw)
	}
}
