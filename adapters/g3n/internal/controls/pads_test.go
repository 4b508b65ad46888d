//go:build cgo

package controls

import (
	"fmt"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

type fakeDevices map[glfw.Joystick]*glfw.GamepadState

func (f fakeDevices) state(port glfw.Joystick) *glfw.GamepadState { return f[port] }
func (fakeDevices) name(port glfw.Joystick) string                { return fmt.Sprint("at ", int(port)) }

func atRest() *glfw.GamepadState {
	var state glfw.GamepadState
	state.Axes[glfw.AxisLeftTrigger], state.Axes[glfw.AxisRightTrigger] = -1, -1
	return &state
}

func changed(index uint8, key renderer.Key, value float64) renderer.Event {
	return renderer.Event{Kind: renderer.PadChanged, Index: index, Key: key, X: value}
}

func TestAPadTakesTheLowestFreeIndexWhateverItsPort(t *testing.T) {
	plugged := fakeDevices{3: atRest(), 9: atRest()}
	p := pads{devices: plugged}
	assert.Equal(t, []renderer.Event{
		{Kind: renderer.PadConnected, Text: "at 3"}, {Kind: renderer.PadConnected, Index: 1, Text: "at 9"},
	}, p.poll(nil, true))
	assert.Empty(t, p.poll(nil, true))

	delete(plugged, 3)
	plugged[0] = atRest()
	plugged[9].Buttons[glfw.ButtonA] = glfw.Press
	assert.Equal(t, []renderer.Event{
		{Kind: renderer.PadDisconnected}, {Kind: renderer.PadConnected, Text: "at 0"}, changed(1, renderer.PadSouth, 1),
	}, p.poll(nil, true))
}

func TestAxesBecomeControlsFrom0To1(t *testing.T) {
	state := atRest()
	p := pads{devices: fakeDevices{0: state}}
	p.poll(nil, true)
	state.Axes = [...]float32{glfw.AxisLeftX: -0.5, glfw.AxisLeftY: -1, glfw.AxisRightX: 0.25, glfw.AxisRightY: 1.5, glfw.AxisRightTrigger: 0.5}
	assert.Equal(t, []renderer.Event{ // The left trigger is at 0, as one that the pad lacks.
		changed(0, renderer.PadRightTrigger, 0.75), changed(0, renderer.PadLeftStickUp, 1), changed(0, renderer.PadLeftStickLeft, 0.5),
		changed(0, renderer.PadRightStickDown, 1), changed(0, renderer.PadRightStickRight, 0.25),
	}, p.poll(nil, true))

	state.Axes[glfw.AxisLeftX] = 0.5
	assert.Equal(t, []renderer.Event{changed(0, renderer.PadLeftStickLeft, 0), changed(0, renderer.PadLeftStickRight, 0.5)}, p.poll(nil, true))
}

func TestEveryButtonHasOneSource(t *testing.T) {
	axes := []renderer.Key{renderer.PadLeftTrigger, renderer.PadRightTrigger}
	var all []renderer.Key
	for key := renderer.PadSouth; key <= renderer.PadRight; key++ {
		all = append(all, key)
	}
	assert.ElementsMatch(t, all, append(axes, padButtons[:]...))
}

func TestControlsCountOnlyWithTheFocusAndComeBackWithIt(t *testing.T) {
	state := atRest()
	state.Buttons[glfw.ButtonStart] = glfw.Press
	p := pads{devices: fakeDevices{0: state}}
	assert.Equal(t, []renderer.Event{{Kind: renderer.PadConnected, Text: "at 0"}}, p.poll(nil, false))
	for range 2 {
		assert.Equal(t, []renderer.Event{changed(0, renderer.PadStart, 1)}, p.poll(nil, true))
		p.release()
		assert.Empty(t, p.poll(nil, false))
	}
}
