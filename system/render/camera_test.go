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
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func drag(w *worldtest.World, button renderer.Key, x, y float64) {
	to := w.Input().Cursor().Add(mgl64.Vec2{x, y})
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: to[0] - x, Y: to[1] - y})
	w.Press(button)
	w.Step(1)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: to[0], Y: to[1]})
	w.Step(1)
	w.Release(button)
}

func scroll(w *worldtest.World, notches float64) {
	w.Mock.Send(renderer.Event{Kind: renderer.WheelTurned, Y: notches})
	w.Step(1)
}

func TestACameraIsPlacedByItsFieldsItsTransformOrItsParent(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(render.Camera{Position: mgl64.Vec3{0, 2, 5}, FieldOfView: 1})
	w.Step(1)
	assert.Equal(t, renderer.Camera{Position: mgl64.Vec3{0, 2, 5}, FieldOfView: 1}, w.Mock.Camera())

	e.Add(entity.ChildOf(w.Spawn(transform.At(10, 0, 0).Rotated(yAxis, math.Pi/2))))
	w.Step(1)
	near(t, mgl64.Vec3{15, 2, 0}, w.Mock.Camera().Position)
	near(t, mgl64.Vec3{10, 0, 0}, w.Mock.Camera().Target)

	w.Spawn(render.Camera{Priority: 1}, transform.At(0, 9, 0).LookingAt(mgl64.Vec3{}))
	w.Step(1)
	near(t, mgl64.Vec3{0, 8, 0}, w.Mock.Camera().Target)
	near(t, mgl64.Vec3{0, 0, -1}, w.Mock.Camera().Up)
}

func TestAnOrbitStandsAtItsAnglesAroundItsTarget(t *testing.T) {
	w := newWorld(t)
	hero := w.Spawn(transform.At(1, 0, 0))
	w.Spawn(render.Orbit{Target: hero.ID(), TargetOffset: yAxis, Yaw: math.Pi / 2, Pitch: math.Pi / 6})

	w.Step(1)

	near(t, mgl64.Vec3{1, 1, 0}, w.Mock.Camera().Target)
	near(t, mgl64.Vec3{1 + 7.5*math.Sqrt(3), 8.5, 0}, w.Mock.Camera().Position)
}

func TestAnOrbitThatStaysDoesNotFollow(t *testing.T) {
	w := newWorld(t)
	hero := w.Spawn(transform.At(1, 0, 0))
	w.Spawn(render.Orbit{Target: hero.ID(), Stay: true})
	w.Step(1)

	hero.Add(transform.At(9, 0, 0))
	w.Step(1)

	near(t, mgl64.Vec3{1, 0, 0}, w.Mock.Camera().Target)
}

func TestDragAndWheelSteerAnOrbitWithinItsLimitsEvenInAPause(t *testing.T) {
	w := newWorld(t)
	orbit := entity.Get[render.Orbit](w.Spawn(render.Orbit{MinDistance: 5, MaxDistance: 50, MinPitch: 0.1}))
	w.Pause()

	drag(w, renderer.MouseRight, 100, 0)
	assert.Zero(t, orbit.Yaw)
	drag(w, renderer.MouseLeft, 100, 5000)
	assert.Negative(t, w.Mock.Camera().Position.X(), "the scene turns with the cursor")
	assert.InDelta(t, math.Pi/2-0.005, orbit.Pitch, 0.0049)
	drag(w, renderer.MouseLeft, 0, -5000)
	assert.InDelta(t, 0.1, orbit.Pitch, 0)

	for _, c := range []struct{ notches, distance float64 }{{1, 13.5}, {1e5, 5}, {-1e5, 50}} {
		scroll(w, c.notches)
		assert.InDelta(t, c.distance, w.Mock.Camera().Position.Len(), 1e-9)
	}
}

func TestMotionBeforeThePressIsNoDrag(t *testing.T) {
	w := newWorld(t)
	orbit := entity.Get[render.Orbit](w.Spawn(render.Orbit{}))
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 10, Y: 10})
	w.Step(1)

	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 600, Y: 400})
	w.Press(renderer.MouseLeft)
	w.Step(1)
	assert.Zero(t, orbit.Yaw)
	assert.Zero(t, orbit.Pitch)

	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 700, Y: 400})
	w.Step(1)
	assert.InDelta(t, -0.6, orbit.Yaw, 1e-9)
}

func TestALockedOrbitIgnoresTheMouseButRotatesByItself(t *testing.T) {
	w := newWorld(t)
	orbit := entity.Get[render.Orbit](w.Spawn(render.Orbit{Locked: true, AutoRotate: 0.5}))

	drag(w, renderer.MouseLeft, 100, 100)
	scroll(w, 3)
	w.Step(57)

	assert.InDelta(t, 0.5, orbit.Yaw, 1e-9)
	assert.Zero(t, orbit.Pitch)
	assert.InDelta(t, 15, orbit.Distance, 0)
}

func TestAnOrthographicOrbitZoomsToo(t *testing.T) {
	w := newWorld(t)
	w.Spawn(render.Orbit{}, render.Camera{Projection: renderer.Orthographic})
	w.Step(1)
	before := w.Mock.Camera().Height

	scroll(w, 1)

	assert.InEpsilon(t, 0.9*before, w.Mock.Camera().Height, 1e-9)
}

func TestAFollowerStartsOnTargetAndTrailsAlikeAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{10, 144} {
		w := newWorld(t)
		hero := w.Spawn(transform.At(10, 0, 0))
		w.Spawn(render.Follow{Target: hero.ID(), Lag: 1})
		w.Step(1)
		near(t, mgl64.Vec3{10, 6, 10}, w.Mock.Camera().Position)

		hero.Add(transform.At(11, 0, 0))
		for range fps {
			require.NoError(t, w.Update(1/float64(fps)))
		}
		near(t, mgl64.Vec3{11 - 1/math.E, 0, 0}, w.Mock.Camera().Target)

		w.Step(1000)
		assert.Empty(t, sent(w), "it comes to rest")
		hero.Destroy()
		assert.Empty(t, sent(w), "it stays when its target goes")
	}
}
