//go:build cgo

package controls

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

// devices are the machine's gamepads, or those of a test.
type devices interface {
	// state returns nil unless a gamepad is plugged in at this port.
	state(port glfw.Joystick) *glfw.GamepadState
	name(port glfw.Joystick) string
}

// joysticks are those that GLFW has a gamepad's layout for.
type joysticks struct{}

func (joysticks) state(port glfw.Joystick) *glfw.GamepadState {
	if !port.IsGamepad() { // GetGamepadState allocates even for an empty port.
		return nil
	}
	return port.GetGamepadState()
}

func (joysticks) name(port glfw.Joystick) string { return port.GetGamepadName() }

// pads finds what changed by comparing, since GLFW has one callback for all windows.
type pads struct {
	devices devices
	ports   [glfw.JoystickLast + 1]pad
	taken   [glfw.JoystickLast + 1]bool // by Index
}

type pad struct {
	connected bool
	index     uint8
	told      values
}

// values has those of the controls from PadSouth on.
type values [renderer.PadRightStickRight - renderer.PadSouth + 1]float32

// poll appends what has changed. Controls are read only for a window that has the focus.
func (p *pads) poll(buf []renderer.Event, focused bool) []renderer.Event {
	var states [len(p.ports)]*glfw.GamepadState
	for port := range p.ports { // The unplugged go first, and free their Index.
		states[port] = p.devices.state(glfw.Joystick(port))
		if at := &p.ports[port]; at.connected && states[port] == nil {
			buf = append(buf, renderer.Event{Kind: renderer.PadDisconnected, Index: at.index})
			p.taken[at.index], *at = false, pad{}
		}
	}
	for port, state := range states {
		at := &p.ports[port]
		if state != nil && !at.connected {
			*at = pad{connected: true, index: p.takeIndex()}
			buf = append(buf, renderer.Event{Kind: renderer.PadConnected, Index: at.index, Text: p.devices.name(glfw.Joystick(port))})
		}
		if state != nil && focused {
			buf = at.tell(buf, valuesOf(state))
		}
	}
	return buf
}

func (p *pads) takeIndex() (index uint8) {
	for p.taken[index] {
		index++
	}
	p.taken[index] = true
	return index
}

// release follows FocusLost, so that what is still held is told again with the focus.
func (p *pads) release() {
	for port := range p.ports {
		p.ports[port].told = values{}
	}
}

func (p *pad) tell(buf []renderer.Event, now values) []renderer.Event {
	for i, value := range now {
		if value != p.told[i] {
			buf = append(buf, renderer.Event{Kind: renderer.PadChanged, Index: p.index, Key: renderer.PadSouth + renderer.Key(i), X: float64(value)})
		}
	}
	p.told = now
	return buf
}

var padButtons = [...]renderer.Key{
	glfw.ButtonA: renderer.PadSouth, glfw.ButtonB: renderer.PadEast, glfw.ButtonX: renderer.PadWest, glfw.ButtonY: renderer.PadNorth,
	glfw.ButtonLeftBumper: renderer.PadLeftBumper, glfw.ButtonRightBumper: renderer.PadRightBumper,
	glfw.ButtonBack: renderer.PadSelect, glfw.ButtonStart: renderer.PadStart, glfw.ButtonGuide: renderer.PadHome,
	glfw.ButtonLeftThumb: renderer.PadLeftStick, glfw.ButtonRightThumb: renderer.PadRightStick,
	glfw.ButtonDpadUp: renderer.PadUp, glfw.ButtonDpadRight: renderer.PadRight,
	glfw.ButtonDpadDown: renderer.PadDown, glfw.ButtonDpadLeft: renderer.PadLeft,
}

// valuesOf translates a state, whose axes go from -1 to 1: rightwards, downwards, or pulled.
func valuesOf(state *glfw.GamepadState) (v values) {
	set := func(key renderer.Key, value float32) {
		if value > 0 {
			v[key-renderer.PadSouth] = min(value, 1)
		}
	}
	split := func(axis glfw.GamepadAxis, negative, positive renderer.Key) {
		set(negative, -state.Axes[axis])
		set(positive, state.Axes[axis])
	}
	for button, key := range padButtons {
		if state.Buttons[button] == glfw.Press {
			set(key, 1)
		}
	}
	split(glfw.AxisLeftX, renderer.PadLeftStickLeft, renderer.PadLeftStickRight)
	split(glfw.AxisLeftY, renderer.PadLeftStickUp, renderer.PadLeftStickDown)
	split(glfw.AxisRightX, renderer.PadRightStickLeft, renderer.PadRightStickRight)
	split(glfw.AxisRightY, renderer.PadRightStickUp, renderer.PadRightStickDown)
	set(renderer.PadLeftTrigger, pull(state.Axes[glfw.AxisLeftTrigger]))
	set(renderer.PadRightTrigger, pull(state.Axes[glfw.AxisRightTrigger]))
	return v
}

// pull returns how far a trigger is in. GLFW gives exactly 0, its middle, for one that the pad lacks.
func pull(axis float32) float32 {
	if axis == 0 {
		return 0
	}
	return (axis + 1) / 2
}
