package world_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func ExampleWorld_InterceptInput() {
	w, consoleIsOpen := world.New(), true
	w.InterceptInput(func(ev renderer.Event) bool {
		return consoleIsOpen && ev.Kind == renderer.KeyDown
	})

	err := w.Simulate(0, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyW})
	fmt.Println(w.Input().Held(renderer.KeyW), w.Input().Taken(renderer.KeyW), err)
	// Output: false true <nil>
}

func takeAll(renderer.Event) bool { return true }

func TestAKeyBelongsToWhoeverGotItsPress(t *testing.T) {
	w := worldtest.New(t)
	in, pad := w.Input(), w.Mock.PlugPad("pad")
	w.Press(renderer.KeyW)
	pad.Press(renderer.PadNorth)
	w.Step(1)
	stop := w.InterceptInput(takeAll)
	w.Release(renderer.KeyW)
	pad.Release(renderer.PadNorth)
	w.Press(renderer.KeyS)
	pad.Press(renderer.PadSouth)
	w.Step(1)
	assert.True(t, in.JustReleased(renderer.KeyW) && in.JustReleased(renderer.PadNorth))

	stop()
	w.Step(1)
	for _, key := range []renderer.Key{renderer.KeyS, renderer.PadSouth} {
		assert.True(t, in.Taken(key))
		assert.False(t, in.Held(key) || in.Pad(0).Held(key))
		assert.Zero(t, in.Value(key))
	}
	w.Release(renderer.KeyS)
	pad.Release(renderer.PadSouth)
	w.Step(1)
	for _, key := range []renderer.Key{renderer.KeyS, renderer.PadSouth} {
		assert.False(t, in.Taken(key) || in.JustReleased(key) || in.Pad(0).JustReleased(key))
	}
}

func TestTakenMotionFingersAndTextDoNotReachTheGame(t *testing.T) {
	w := worldtest.New(t)
	in, pad := w.Input(), w.Mock.PlugPad("pad")
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved}, renderer.Event{Kind: renderer.TouchBegan})
	w.Step(1)
	stop := w.InterceptInput(takeAll)
	for _, kind := range []renderer.EventKind{
		renderer.CursorMoved, renderer.CursorShifted, renderer.WheelTurned, renderer.TouchBegan, renderer.TouchMoved, renderer.Typed, renderer.Pasted,
	} {
		w.Mock.Send(renderer.Event{Kind: kind, X: 3, Y: 4, Text: "x"})
	}
	pad.Set(renderer.PadLeftTrigger, 0.3)
	w.Step(1)
	assert.Equal(t, mgl64.Vec2{3, 4}, in.Cursor())
	assert.Zero(t, in.CursorDelta().Len()+in.Wheel().Len()+in.Value(renderer.PadLeftTrigger))
	assert.Empty(t, slices.Collect(in.Typed()))

	stop()
	pad.Set(renderer.PadLeftTrigger, 1)
	w.Step(1)
	assert.Empty(t, slices.Collect(in.Touches()))
	assert.True(t, in.JustPressed(renderer.PadLeftTrigger))
}

func TestTakenKeysAreRewoundAndEndWithTheFocus(t *testing.T) {
	w := worldtest.New(t)
	w.InterceptInput(takeAll)
	w.Press(renderer.KeyS)
	w.Mock.PlugPad("pad").Press(renderer.PadSouth)
	w.Step(1)
	down, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	w.Mock.Send(renderer.Event{Kind: renderer.FocusLost})
	w.Step(1)
	assert.False(t, w.Input().Taken(renderer.KeyS) || w.Input().Taken(renderer.PadSouth))
	up, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(rewind.Diff(down, up)), "Taken")

	require.NoError(t, rewind.Restore(w.World, down))
	assert.True(t, w.Input().Taken(renderer.KeyS) && w.Input().Taken(renderer.PadSouth))
	w.Step(1)
	assert.False(t, w.Input().Taken(renderer.KeyS))
}

func TestTheLastInterceptorIsAskedFirstAndEndsWithItsScene(t *testing.T) {
	w := worldtest.New(t)
	var asked int
	w.InterceptInput(func(renderer.Event) bool { asked++; return false })
	require.NoError(t, w.AddScene(world.Scene{Name: "menu", Enter: func(w *world.World) error {
		w.InterceptInput(takeAll)
		w.InterceptInput(func(renderer.Event) bool { panic("oops") })
		return nil
	}}))
	require.NoError(t, w.PushScene("menu"))
	w.Press(renderer.KeyA)
	require.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "oops")
	assert.Zero(t, asked)

	require.NoError(t, w.PopScene())
	w.Press(renderer.KeyB)
	w.Step(1)
	assert.Equal(t, 1, asked)
	assert.True(t, w.Input().Held(renderer.KeyB))
}

func TestSceneOfTellsWhatIsCovered(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, w.AddScene(world.Scene{Name: "play"}, world.Scene{Name: "map", Overlay: true}, world.Scene{Name: "shop"}, world.Scene{Name: "pause", Pauses: true}))
	all := []entity.Entity{w.Spawn()}
	for _, step := range [][2]string{
		{"play", ":false play:false "},
		{"map", ":false play:false map:false "},
		{"shop", ":false play:true map:true shop:false "},
		{"pause", ":true play:true map:true shop:true pause:false "},
	} {
		require.NoError(t, w.PushScene(step[0]))
		all = append(all, w.Spawn())
		var got string
		for _, e := range all {
			name, covered := w.SceneOf(e)
			got += fmt.Sprintf("%s:%v ", name, covered)
		}
		assert.Equal(t, step[1], got)
	}
}
