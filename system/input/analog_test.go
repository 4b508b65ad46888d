package input_test

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestAPadMovesNothingUntilItIsBound(t *testing.T) {
	w, actions := newWorld(t)
	w.Mock.PlugPad("pad").Tilt(renderer.PadLeftStick, 1, 0)
	w.Step(1)
	assert.Zero(t, actions.AnalogMove())
	assert.Equal(t, []renderer.Key{renderer.KeyD, renderer.KeyArrowRight}, actions.Bindings()[input.MoveRight])
}

func TestAStickIsAnalogOnlyToTheAnalogMethods(t *testing.T) {
	w, actions := newWorld(t, input.PadMoves())
	hero := w.Spawn(transform.At(0, 0, 0), input.Mover{Speed: 60})
	w.Mock.PlugPad("pad").Tilt(renderer.PadLeftStick, 0.28*0.8, -0.96*0.8) // 0.75 past the dead zone
	w.Step(1)

	want := mgl64.Vec3{0.21, 0, -0.72}
	assert.InDelta(t, 0, actions.AnalogMove().Sub(want).Len(), 1e-12)
	assert.InDelta(t, 0, entity.Get[transform.Transform](hero).Position.Sub(want).Len(), 1e-12)
	assert.InDelta(t, -0.72, actions.AnalogAxis(input.MoveForward, input.MoveBack), 1e-12)
	assert.Equal(t, mgl64.Vec3{0, 0, -1}, actions.Move())
	assert.True(t, actions.JustPressed(input.MoveForward))
	assert.Zero(t, testing.AllocsPerRun(10, func() { actions.AnalogMove(); actions.Move(); actions.JustPressed("fire") }))
}

func TestForKeysAnalogMoveIsMove(t *testing.T) {
	w, actions := newWorld(t, input.PadMoves())
	keys := []renderer.Key{renderer.KeyW, renderer.KeyA, renderer.KeyS, renderer.KeyArrowRight}
	for chord := range 1 << len(keys) {
		w.Release(keys...)
		for i, key := range keys {
			if chord>>i&1 == 1 {
				w.Press(key)
			}
		}
		w.Step(1)
		assert.Equal(t, actions.Move(), actions.AnalogMove())
		assert.Equal(t, chord&1 == 1, actions.Held(input.MoveForward))
	}
}

func TestEachPlayerHasOnlyTheirOwnPad(t *testing.T) {
	w, actions := newWorld(t, input.PadMoves())
	first, second := actions.ForPad(0), actions.ForPad(1)
	actions.Bind("fire", renderer.KeyF, renderer.PadRightTrigger)
	red, blue := w.Mock.PlugPad("red"), w.Mock.PlugPad("blue")
	red.Press(renderer.PadLeft)
	blue.Set(renderer.PadRightTrigger, 0.75)
	w.Press(renderer.KeyW)
	w.Step(1)

	assert.Equal(t, mgl64.Vec3{-1, 0, 0}, first.AnalogMove())
	assert.Zero(t, second.AnalogMove())
	assert.Equal(t, []float64{0, 0.75, 0.75}, []float64{first.Value("fire"), second.Value("fire"), actions.Value("fire")})
	assert.Equal(t, []bool{false, true}, []bool{first.JustPressed("fire"), second.JustPressed("fire")})

	blue.Unplug()
	w.Step(1)
	assert.True(t, second.JustReleased("fire"))
}

func TestPadBindingsSurviveASettingsFile(t *testing.T) {
	file, err := json.Marshal(input.PadMoves())
	require.NoError(t, err)
	assert.Contains(t, string(file), `"PadLeftStickUp"`)
	var got input.Bindings
	require.NoError(t, json.Unmarshal(file, &got))
	assert.Equal(t, input.PadMoves(), got)
}
