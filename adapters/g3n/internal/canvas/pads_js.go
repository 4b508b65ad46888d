package canvas

import (
	"slices"
	"syscall/js"

	"github.com/orrery-ecs/orrery/renderer"
)

// The controls of the Gamepad API's standard mapping, in its order. An axis is two: down
// from 0, and up from it.
var (
	padButtons = [...]renderer.Key{
		renderer.PadSouth, renderer.PadEast, renderer.PadWest, renderer.PadNorth,
		renderer.PadLeftBumper, renderer.PadRightBumper, renderer.PadLeftTrigger, renderer.PadRightTrigger,
		renderer.PadSelect, renderer.PadStart, renderer.PadLeftStick, renderer.PadRightStick,
		renderer.PadUp, renderer.PadDown, renderer.PadLeft, renderer.PadRight, renderer.PadHome,
	}
	padAxes = [...][2]renderer.Key{
		{renderer.PadLeftStickLeft, renderer.PadLeftStickRight}, {renderer.PadLeftStickUp, renderer.PadLeftStickDown},
		{renderer.PadRightStickLeft, renderer.PadRightStickRight}, {renderer.PadRightStickUp, renderer.PadRightStickDown},
	}
)

// pads is the gamepads, which a browser shows only once a button of one has been pressed.
type pads struct {
	list  js.Value // navigator.getGamepads; undefined where the page may not call it
	known []pad    // by their Index
}

type pad struct {
	connected bool
	place     int // in the browser's list
	name      string
	values    [renderer.PadRightStickRight - renderer.PadSouth + 1]float64
}

func (c *Canvas) startPads() {
	navigator := c.window.Get("navigator")
	if _, ok := try(navigator, "getGamepads"); ok {
		c.pads.list = navigator.Get("getGamepads").Call("bind", navigator)
	}
}

func (c *Canvas) pollPads() {
	if c.pads.list.IsUndefined() {
		return
	}
	list := c.pads.list.Invoke()
	for i := range c.pads.known {
		if p := &c.pads.known[i]; p.connected && !p.is(list.Index(p.place)) {
			p.connected = false
			c.queue(renderer.Event{Kind: renderer.PadDisconnected, Index: uint8(i)})
		}
	}
	for place := range list.Length() {
		if gamepad := list.Index(place); isStandard(gamepad) {
			if index := c.padIndex(place, gamepad); !c.keyboard.away {
				c.readPad(index, gamepad)
			}
		}
	}
}

// releasePads follows FocusLost, so that what is still held is told again with the focus.
func (c *Canvas) releasePads() {
	for i := range c.pads.known {
		clear(c.pads.known[i].values[:])
	}
}

func isStandard(gamepad js.Value) bool {
	return gamepad.Truthy() && gamepad.Get("connected").Truthy() && gamepad.Get("mapping").String() == "standard"
}

func (p *pad) is(gamepad js.Value) bool {
	return isStandard(gamepad) && gamepad.Get("id").String() == p.name
}

// padIndex connects a gamepad that is new.
func (c *Canvas) padIndex(place int, gamepad js.Value) int {
	i := slices.IndexFunc(c.pads.known, func(p pad) bool { return p.connected && p.place == place })
	if i >= 0 {
		return i
	}
	if i = slices.IndexFunc(c.pads.known, func(p pad) bool { return !p.connected }); i < 0 {
		i, c.pads.known = len(c.pads.known), append(c.pads.known, pad{})
	}
	c.pads.known[i] = pad{connected: true, place: place, name: gamepad.Get("id").String()}
	c.queue(renderer.Event{Kind: renderer.PadConnected, Index: uint8(i), Text: c.pads.known[i].name})
	return i
}

func (c *Canvas) readPad(index int, gamepad js.Value) {
	buttons, axes := gamepad.Get("buttons"), gamepad.Get("axes")
	for i, key := range padButtons[:min(len(padButtons), buttons.Length())] {
		c.setControl(index, key, buttons.Index(i).Get("value").Float())
	}
	for i, ways := range padAxes[:min(len(padAxes), axes.Length())] {
		value := axes.Index(i).Float()
		c.setControl(index, ways[0], -value)
		c.setControl(index, ways[1], value)
	}
}

func (c *Canvas) setControl(index int, key renderer.Key, value float64) {
	if value = min(value, 1); !(value > 0) {
		value = 0
	}
	if old := &c.pads.known[index].values[key-renderer.PadSouth]; *old != value {
		*old = value
		c.queue(renderer.Event{Kind: renderer.PadChanged, Index: uint8(index), Key: key, X: value})
	}
}
