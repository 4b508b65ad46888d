package world_test

import (
	"maps"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheDeadZoneIsRoundAndKeepsTheDirection(t *testing.T) {
	w := worldtest.New(t)
	pad, in := w.Mock.PlugPad("pad"), w.Input()
	for _, c := range []struct{ zone, x, y, wantX, wantY float64 }{
		{0.2, 0.14, -0.14, 0, 0},
		{0.2, 0.18, 0.24, 0.075, 0.1}, // x alone would be in the dead zone.
		{0.2, -0.36, 0.48, -0.3, 0.4},
		{0.2, 0, -1, 0, -1},
		{0.2, 1, 1, math.Sqrt2 / 2, math.Sqrt2 / 2},
		{0.5, 0.75, 0, 0.5, 0},
		{0, 0.01, 0, 0.01, 0},
		{0, 0, 0, 0, 0},
	} {
		if c.zone != 0.2 {
			in.SetDeadZone(c.zone)
		}
		pad.Tilt(renderer.PadRightStick, c.x, c.y)
		w.Step(1)
		assert.InDelta(t, c.wantX, in.Value(renderer.PadRightStickRight)-in.Value(renderer.PadRightStickLeft), 1e-12, "%+v", c)
		assert.InDelta(t, c.wantY, in.Value(renderer.PadRightStickDown)-in.Value(renderer.PadRightStickUp), 1e-12, "%+v", c)
		assert.Zero(t, in.Value(renderer.PadLeftStickRight))
	}
	for _, bad := range []float64{-0.1, 1, math.NaN()} {
		assert.Panics(t, func() { in.SetDeadZone(bad) })
	}
}

func TestAWiderDeadZoneReleasesAStickThatHasNotMoved(t *testing.T) {
	w, releases := worldtest.New(t), 0
	add(t, w, every("count", world.FixedUpdate, func(float64) { releases += one(w.Input().JustReleased(renderer.PadLeftStickRight)) }))
	w.Mock.PlugPad("pad").Tilt(renderer.PadLeftStick, 0.7, 0)
	w.Step(1)
	w.Input().SetDeadZone(0.8)
	w.Step(2)
	assert.Equal(t, 1, releases)
}

func TestATremblingControlIsPressedOnce(t *testing.T) {
	w := worldtest.New(t)
	pad := w.Mock.PlugPad("pad")
	var held []int
	for _, value := range []float64{0.49, 0.5, 0.45, 0.52, 0.4, 0.39, 0.45} {
		pad.Set(renderer.PadLeftTrigger, value)
		w.Step(1)
		held = append(held, one(w.Input().Held(renderer.PadLeftTrigger)))
		assert.Equal(t, value, w.Input().Value(renderer.PadLeftTrigger))
	}
	assert.Equal(t, []int{0, 1, 1, 1, 1, 0, 0}, held)
}

func TestAStickPressesNothingBetweenItsEvents(t *testing.T) {
	w := worldtest.New(t)
	pad := w.Mock.PlugPad("pad")
	pad.Tilt(renderer.PadLeftStick, 0.55, 0)
	w.Step(1)
	pad.Tilt(renderer.PadLeftStick, 0, -0.83) // Up comes first, and with it the old x would count as pressed.
	w.Step(1)
	assert.False(t, w.Input().JustPressed(renderer.PadLeftStickRight))
	assert.True(t, w.Input().JustPressed(renderer.PadLeftStickUp))
}

func TestAButtonTappedWithinOneFrameIsNotLost(t *testing.T) {
	w := worldtest.New(t)
	pad := w.Mock.PlugPad("pad")
	pad.Press(renderer.PadStart)
	pad.Release(renderer.PadStart)
	w.Step(1)
	first := w.Input().Pad(0)
	assert.True(t, first.JustPressed(renderer.PadStart) && first.JustReleased(renderer.PadStart))
	assert.False(t, first.Held(renderer.PadStart))
}

func TestAControlIsHeldWhileAnyPadHoldsIt(t *testing.T) {
	w := worldtest.New(t)
	red, blue, in := w.Mock.PlugPad("red"), w.Mock.PlugPad("blue"), w.Input()
	red.Press(renderer.PadSouth)
	w.Step(1)
	assert.False(t, in.Pad(1).Held(renderer.PadSouth))

	blue.Press(renderer.PadSouth)
	w.Step(1)
	assert.True(t, in.Pad(1).JustPressed(renderer.PadSouth))
	assert.False(t, in.Pad(0).JustPressed(renderer.PadSouth) || in.JustPressed(renderer.PadSouth))

	red.Unplug()
	w.Step(1)
	assert.True(t, in.Held(renderer.PadSouth))
	assert.Equal(t, map[int]world.Pad{1: in.Pad(1)}, maps.Collect(in.Pads()))
	assert.Equal(t, []string{"", "blue"}, []string{in.Pad(0).Name(), in.Pad(1).Name()})
}

func TestUnpluggingAndLosingTheFocusRelease(t *testing.T) {
	for stays, lose := range map[bool]func(*worldtest.World, *mock.Pad){
		false: func(_ *worldtest.World, pad *mock.Pad) { pad.Unplug() },
		true:  func(w *worldtest.World, _ *mock.Pad) { w.Mock.Send(renderer.Event{Kind: renderer.FocusLost}) },
	} {
		w := worldtest.New(t)
		pad, in := w.Mock.PlugPad("pad"), w.Input()
		pad.Tilt(renderer.PadLeftStick, 1, 0)
		pad.Set(renderer.PadLeftTrigger, 0.3)
		w.Step(1)
		lose(w, pad)
		w.Step(1)
		assert.True(t, in.JustReleased(renderer.PadLeftStickRight) && in.Pad(0).JustReleased(renderer.PadLeftStickRight))
		assert.False(t, in.Held(renderer.PadLeftStickRight) || in.Pad(0).Held(renderer.PadLeftStickRight))
		assert.Zero(t, in.Value(renderer.PadLeftStickRight)+in.Value(renderer.PadLeftTrigger))
		assert.Equal(t, stays, in.Pad(0).Connected())
	}
}

func TestSenselessPadInputStaysInRange(t *testing.T) {
	w := worldtest.New(t)
	in := w.Input()
	for value, want := range map[float64]float64{math.NaN(): 0, -1: 0, 7: 1, math.Inf(1): 1} {
		w.Mock.Send(
			renderer.Event{Kind: renderer.PadChanged, Index: 255, Key: renderer.PadLeftStickUp, X: value},
			renderer.Event{Kind: renderer.PadChanged, Index: 255, Key: renderer.KeyA, X: 1},
		)
		w.Step(1)
		assert.Equal(t, want, in.Pad(255).Value(renderer.PadLeftStickUp))
		assert.Zero(t, in.Value(renderer.KeyA))
		for _, none := range []world.Pad{{}, in.Pad(-1), in.Pad(3), in.Pad(511)} {
			assert.False(t, none.Connected() || none.JustConnected() || none.Held(renderer.PadLeftStickUp))
			assert.Zero(t, none.Value(renderer.PadLeftStickUp))
		}
	}
}
