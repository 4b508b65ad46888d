package world_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheWindowIsFoundThroughAWrapper(t *testing.T) {
	r := mock.New()
	w := world.New(world.WithRenderer(struct{ renderer.RendererAdapter }{r}))
	w.Window().SetFullscreen(true)
	assert.False(t, w.Input().Fullscreen())
	require.NoError(t, w.Update(frame))
	assert.True(t, w.Input().Fullscreen())
	w.Window().SetFullscreen(false)
	require.NoError(t, w.Update(frame))
	assert.False(t, w.Input().Fullscreen())
}

type windowless struct{ renderer.RendererAdapter }

func (windowless) Unwrap() renderer.RendererAdapter { return nil }

func TestWithNoWindowAskingDoesNothing(t *testing.T) {
	for _, w := range []*world.World{world.New(), world.New(world.WithRenderer(windowless{mock.New()}))} {
		window := w.Window()
		window.SetCursor(renderer.CursorCaptured)
		window.SetFullscreen(true)
		window.SetTitle("title")
		window.SetVSync(false)
		window.SetTyping(true)
		window.Copy("text")
		window.Paste()
		require.NoError(t, w.Update(frame))
		assert.False(t, w.Input().CursorCaptured() || w.Input().Fullscreen())
		assert.Empty(t, slices.Collect(w.Input().Typed()))
	}
}

func TestCapturingAndFreeingTheCursorAreNoMotion(t *testing.T) {
	w := worldtest.New(t)
	in := w.Input()
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 100, Y: 50})
	w.Step(1)
	w.Window().SetCursor(renderer.CursorCaptured)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorShifted, X: 3000, Y: 1}, renderer.Event{Kind: renderer.CursorShifted, X: 4, Y: -3})
	w.Step(1)
	assert.True(t, in.CursorCaptured())
	assert.Equal(t, mgl64.Vec2{3004, -2}, in.CursorDelta())
	assert.Equal(t, mgl64.Vec2{100, 50}, in.Cursor())

	w.Window().SetCursor(renderer.CursorVisible)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 640, Y: 360}, renderer.Event{Kind: renderer.CursorMoved, X: 641, Y: 360})
	w.Step(1)
	assert.False(t, in.CursorCaptured())
	assert.Equal(t, mgl64.Vec2{1, 0}, in.CursorDelta())
}

// tally writes down all that has just happened.
type tally struct {
	text           string
	motion, stroke mgl64.Vec2
	plugs, presses int
	touches, lifts int
}

func (c *tally) count(in *world.Input) {
	for e := range in.Typed() {
		if c.text += e.Text; e.Key != 0 {
			c.text += "<" + e.Key.String() + ">"
		}
	}
	for touch := range in.Touches() {
		c.stroke = c.stroke.Add(touch.Delta)
		c.touches += one(touch.JustBegan)
		c.lifts += one(touch.JustEnded)
	}
	c.motion = c.motion.Add(in.CursorDelta())
	c.plugs += one(in.Pad(0).JustConnected()) + one(in.Pad(0).JustDisconnected())
	c.presses += one(in.Pad(0).JustPressed(renderer.PadSouth)) + one(in.JustPressed(renderer.PadSouth))
}

func one(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

// useEveryDevice spreads its input over three frames.
func useEveryDevice(t *testing.T, w *worldtest.World, dt float64) {
	t.Helper()
	w.Window().SetTyping(true)
	w.Mock.Type("é\b")
	pad := w.Mock.PlugPad("pad")
	w.Mock.Send(renderer.Event{Kind: renderer.TouchBegan, X: 10, Y: 10})
	require.NoError(t, w.Update(dt))
	w.Window().Copy(" # ")
	w.Window().Paste()
	pad.Press(renderer.PadSouth)
	w.Mock.Send(renderer.Event{Kind: renderer.TouchMoved, X: 15, Y: 10}, renderer.Event{Kind: renderer.CursorShifted, X: 2})
	require.NoError(t, w.Update(dt))
	w.Mock.Type("z")
	pad.Unplug()
	w.Mock.Send(renderer.Event{Kind: renderer.TouchEnded, X: 15, Y: 17})
	require.NoError(t, w.Update(dt))
}

func TestEveryDeviceIsSeenExactlyOnceInEveryPhaseWhateverTheSteps(t *testing.T) {
	want := tally{text: "é<Backspace> # z", motion: mgl64.Vec2{2, 0}, stroke: mgl64.Vec2{5, 7}, plugs: 2, presses: 2, touches: 1, lifts: 1}
	for _, steps := range []float64{0, 0.1, 0.6, 1, 3} {
		w := worldtest.New(t)
		var seen []*tally
		for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
			for _, name := range []string{"first", "second"} {
				c := new(tally)
				seen = append(seen, c)
				add(t, w, every(name+phase.String(), phase, func(float64) { c.count(w.Input()) }))
			}
		}
		useEveryDevice(t, w, steps*frame)
		w.Step(3)
		for i, c := range seen {
			assert.Equal(t, want, *c, "system %d, %v steps a frame", i, steps)
		}
	}
}

func TestNoDeviceActsAfterAStandstill(t *testing.T) {
	for name, stand := range map[string]func(w *worldtest.World) (goOn func()){
		"pause":      func(w *worldtest.World) func() { w.Pause(); return w.Resume },
		"time scale": func(w *worldtest.World) func() { w.SetTimeScale(0); return func() { w.SetTimeScale(1) } },
	} {
		w := worldtest.New(t)
		var c tally
		add(t, w, every("count", world.FixedUpdate, func(float64) { c.count(w.Input()) }))
		goOn := stand(w)
		useEveryDevice(t, w, frame)
		goOn()
		w.Step(3)
		assert.Zero(t, c, name)
	}
}

func TestFingersAreToldApartEvenWithOneIndex(t *testing.T) {
	w := worldtest.New(t)
	touches := func(events ...renderer.Event) []world.Touch {
		w.Mock.Send(events...)
		w.Step(1)
		return slices.Collect(w.Input().Touches())
	}
	touches(renderer.Event{Kind: renderer.TouchBegan, X: 1}, renderer.Event{Kind: renderer.TouchBegan, Index: 1, X: 50})
	assert.Equal(t, []world.Touch{
		{Place: mgl64.Vec2{4, 0}, Delta: mgl64.Vec2{3, 0}, JustEnded: true},
		{Index: 1, Place: mgl64.Vec2{50, 0}},
		{Place: mgl64.Vec2{9, 1}, Delta: mgl64.Vec2{0, 1}, JustBegan: true},
	}, touches(
		renderer.Event{Kind: renderer.TouchEnded, X: 4}, renderer.Event{Kind: renderer.TouchBegan, X: 9},
		renderer.Event{Kind: renderer.TouchMoved, X: 9, Y: 1}, renderer.Event{Kind: renderer.TouchMoved, Index: 7},
	))
	assert.Equal(t, []world.Touch{
		{Index: 1, Place: mgl64.Vec2{50, 0}, JustEnded: true}, {Place: mgl64.Vec2{9, 1}, JustEnded: true},
	}, touches(renderer.Event{Kind: renderer.FocusLost}))
	assert.Empty(t, touches())
}

func TestAnIdleFrameAllocatesNothingWithEveryDeviceInUse(t *testing.T) {
	w := worldtest.New(t)
	var c tally
	add(t, w, every("count", world.FixedUpdate, func(float64) {
		c.count(w.Input())
		for _, pad := range w.Input().Pads() {
			c.motion[1] = pad.Value(renderer.PadLeftStickDown)
		}
		w.Window().SetCursor(renderer.CursorCaptured)
	}))
	useEveryDevice(t, w, frame)
	w.Mock.PlugPad("pad").Tilt(renderer.PadLeftStick, 0, 1)
	w.Mock.Send(renderer.Event{Kind: renderer.TouchBegan})
	w.Step(3)

	assert.Zero(t, testing.AllocsPerRun(100, func() { _ = w.Update(frame) }))
	assert.Equal(t, 1.0, c.motion[1])
}
