package input_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func newWorld(t *testing.T, more ...input.Bindings) (*worldtest.World, *input.Actions) {
	t.Helper()
	bindings := append([]input.Bindings{{"fire": {renderer.KeyF, renderer.MouseLeft}}}, more...)
	w := worldtest.Config{Plugins: []world.Plugin{input.Plugin(bindings...)}}.New(t)
	actions, err := world.Service[*input.Actions](w.World)
	require.NoError(t, err)
	return w, actions
}

type state struct{ pressed, held, released bool }

func TestAnActionLastsFromItsFirstKeyDownToItsLastKeyUp(t *testing.T) {
	w, actions := newWorld(t)
	next := func() state {
		w.Step(1)
		return state{actions.JustPressed("fire"), actions.Held("fire"), actions.JustReleased("fire")}
	}

	w.Press(renderer.KeyF)
	assert.Equal(t, state{pressed: true, held: true}, next())
	w.Press(renderer.MouseLeft)
	assert.Equal(t, state{held: true}, next())
	w.Release(renderer.KeyF)
	assert.Equal(t, state{held: true}, next())
	w.Release(renderer.MouseLeft)
	assert.Equal(t, state{released: true}, next())
	assert.Equal(t, state{}, next())

	w.Press(renderer.KeyF)
	w.Release(renderer.KeyF)
	assert.Equal(t, state{pressed: true, released: true}, next(), "a tap within one frame")
}

func TestAFixedStepSeesAPressExactlyOnce(t *testing.T) {
	for _, stepsInFrame := range []float64{0, 1, 3} {
		w, actions := newWorld(t)
		w.Spawn()
		seen := 0
		require.NoError(t, w.AddSystem(system.ForEach("gun", entity.Query{}, world.FixedUpdate, func(entity.Entity, float64) {
			if actions.JustPressed("fire") {
				seen++
			}
		})))

		w.Press(renderer.KeyF)
		require.NoError(t, w.Update(stepsInFrame*w.FixedStep()))
		w.Step(3)

		assert.Equal(t, 1, seen, "%v steps in the frame", stepsInFrame)
	}
}

func TestOppositeKeysCancel(t *testing.T) {
	w, actions := newWorld(t)

	w.Press(renderer.KeyA)
	w.Step(1)
	assert.InDelta(t, -1, actions.Axis(input.MoveLeft, input.MoveRight), 0)

	w.Press(renderer.KeyArrowRight)
	w.Step(1)
	assert.Zero(t, actions.Axis(input.MoveLeft, input.MoveRight))
	assert.Zero(t, actions.Move())
}

func TestRebindingReplacesTheKeys(t *testing.T) {
	w, actions := newWorld(t)
	actions.Bind("fire", renderer.KeyG)

	w.Tap(renderer.KeyF)
	assert.False(t, actions.Held("fire"))
	w.Tap(renderer.KeyG)
	assert.True(t, actions.Held("fire"))

	actions.Bind("fire")
	assert.False(t, actions.Held("fire"))
}

func TestBindingsAreCopiedInAndOut(t *testing.T) {
	given := input.Bindings{"jump": {renderer.KeySpace}}
	_, actions := newWorld(t, given)

	given["jump"][0] = renderer.KeyA
	actions.Bindings()["jump"][0] = renderer.KeyB

	assert.Equal(t, []renderer.Key{renderer.KeySpace}, actions.Bindings()["jump"])
}

func TestAPlayersSettingsFileOverridesTheGame(t *testing.T) {
	data, err := json.Marshal(input.Bindings{"fire": {renderer.KeyEnter}})
	require.NoError(t, err)
	assert.JSONEq(t, `{"fire": ["Enter"]}`, string(data))
	var saved input.Bindings
	require.NoError(t, json.Unmarshal(data, &saved))

	_, actions := newWorld(t, saved)

	assert.Equal(t, []renderer.Key{renderer.KeyEnter}, actions.Bindings()["fire"])
}

func TestAnUnknownActionPanicsWithTheKnownOnes(t *testing.T) {
	_, actions := newWorld(t)

	assert.PanicsWithValue(t, `input: there is no action "fier"; use one of `+
		`["fire" "move.back" "move.forward" "move.left" "move.right"], or bind it with input.Plugin or Actions.Bind`,
		func() { actions.JustPressed("fier") })
}

func TestAMoverWalksWithWASDAndTheArrows(t *testing.T) {
	diagonal := 4 / math.Sqrt2
	for _, c := range []struct {
		keys []renderer.Key
		want mgl64.Vec3
	}{
		{[]renderer.Key{renderer.KeyW, renderer.KeyArrowUp}, mgl64.Vec3{0, 0, -4}},
		{[]renderer.Key{renderer.KeyS}, mgl64.Vec3{0, 0, 4}},
		{[]renderer.Key{renderer.KeyArrowLeft}, mgl64.Vec3{-4, 0, 0}},
		{[]renderer.Key{renderer.KeyD, renderer.KeyArrowDown}, mgl64.Vec3{diagonal, 0, diagonal}},
	} {
		w, _ := newWorld(t)
		e := w.Spawn(input.Mover{})

		w.Press(c.keys...)
		w.Step(60)

		got := entity.Get[transform.Transform](e)
		assert.InDeltaSlice(t, c.want[:], got.Position[:], 1e-9, "%v", c.keys)
		assert.Zero(t, got.Rotation)
	}
}

func TestAMoverKeepsFacingTheWayItLastWalked(t *testing.T) {
	w, _ := newWorld(t)
	e := w.Spawn(transform.Transform{}, input.Mover{Speed: 60, FaceMotion: true})

	w.Tap(renderer.KeyD)
	w.Step(5)

	got := entity.Get[transform.Transform](e)
	assert.InDelta(t, 1, got.Position.X(), 1e-9)
	assert.InDelta(t, 1, got.Forward().X(), 1e-9)
}

func TestAMoverRestsWhenOffOrPaused(t *testing.T) {
	w, _ := newWorld(t)
	e := w.Spawn(transform.Transform{}, input.Mover{Off: true})
	w.Press(renderer.KeyD)

	w.Step(5)
	entity.Get[input.Mover](e).Off = false
	w.Pause()
	w.Step(5)

	assert.Zero(t, *entity.Get[transform.Transform](e))
}
