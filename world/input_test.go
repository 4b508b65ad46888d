package world_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAPressIsSeenExactlyOnceInEveryPhaseWhateverTheSteps(t *testing.T) {
	for _, steps := range []float64{0.1, 1, 3} {
		w := worldtest.New(t)
		for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
			var presses, releases int
			var wheel mgl64.Vec2
			add(t, w, every(phase.String(), phase, func(float64) {
				if w.Input().JustPressed(renderer.KeySpace) {
					presses++
				}
				if w.Input().JustReleased(renderer.KeySpace) {
					releases++
				}
				wheel = wheel.Add(w.Input().Wheel())
			}))
			t.Cleanup(func() {
				assert.Equal(t, []float64{1, 1, 2}, []float64{float64(presses), float64(releases), wheel.Y()}, "%v, %v steps a frame", phase, steps)
			})
		}
		w.Press(renderer.KeySpace)
		w.Mock.SendAfter(1, renderer.Event{Kind: renderer.KeyUp, Key: renderer.KeySpace}, renderer.Event{Kind: renderer.WheelTurned, Y: 2})
		for range 30 {
			require.NoError(t, w.Update(steps*frame))
		}
	}
}

func TestAPressDuringAPauseDoesNotFireOnResuming(t *testing.T) {
	w, jumps := worldtest.New(t), 0
	add(t, w, every("jump", world.FixedUpdate, func(float64) {
		if w.Input().JustPressed(renderer.KeySpace) {
			jumps++
		}
	}))
	w.Pause()
	w.Tap(renderer.KeySpace)
	w.Resume()
	w.Step(2)
	assert.Zero(t, jumps)
}

func TestAPressWithinOneFrameIsNotLost(t *testing.T) {
	w := worldtest.New(t)
	w.Press(renderer.KeyW)
	w.Release(renderer.KeyW)
	w.Step(1)
	assert.True(t, w.Input().JustPressed(renderer.KeyW))
	assert.False(t, w.Input().Held(renderer.KeyW))
}

func TestLosingTheFocusReleasesHeldKeys(t *testing.T) {
	w := worldtest.New(t)
	w.Press(renderer.KeyW)
	w.Step(2)
	assert.True(t, w.Input().Held(renderer.KeyW))
	w.Mock.Send(renderer.Event{Kind: renderer.FocusLost})
	w.Step(1)
	assert.False(t, w.Input().Held(renderer.KeyW))
	assert.True(t, w.Input().JustReleased(renderer.KeyW))
}

func TestTheCursorsFirstPlaceIsNoMotion(t *testing.T) {
	w := worldtest.New(t)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 100, Y: 50}, renderer.Event{Kind: renderer.CursorMoved, X: 103, Y: 49})
	w.Step(1)
	assert.Equal(t, mgl64.Vec2{3, -1}, w.Input().CursorDelta())
	w.Step(1)
	assert.Zero(t, w.Input().CursorDelta())
	assert.Equal(t, mgl64.Vec2{103, 49}, w.Input().Cursor())
}
