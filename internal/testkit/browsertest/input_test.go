//go:build browser

package browsertest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestKeysAreNamedByTheirPlaceAndDoNotRepeat(t *testing.T) {
	p := start(t, inset, "")
	var want []renderer.Event
	for code, key := range map[string]renderer.Key{
		"KeyW": renderer.KeyW, "Digit0": renderer.Key0, "Space": renderer.KeySpace, "ArrowDown": renderer.KeyArrowDown,
		"ShiftLeft": renderer.KeyLeftShift, "ControlRight": renderer.KeyRightControl, "MetaLeft": renderer.KeyLeftSuper,
		"BracketRight": renderer.KeyRightBracket, "Quote": renderer.KeyApostrophe, "Backquote": renderer.KeyBackquote,
		"NumpadEnter": renderer.KeyNumpadEnter, "F5": renderer.KeyF5, "Tab": renderer.KeyTab, "PageDown": renderer.KeyPageDown,
		"IntlBackslash": renderer.KeyIntlBackslash, "ContextMenu": renderer.KeyMenu,
	} {
		p.KeyDown(code)
		p.Press(code)
		want = append(want, down(key), up(key))
	}
	p.heard(want...)
	assert.Zero(t, browser.Eval[int](p.Tab, "scrollY"))
}

func TestTheBrowserKeepsItsShortcuts(t *testing.T) {
	p := start(t, inset, "")
	// The page notes the game's choice, and then stops the shortcut itself.
	p.Do(`addEventListener("keydown", e => { window.kept = !e.defaultPrevented; e.preventDefault() })`)
	for _, key := range []struct {
		code      string
		modifiers int
		kept      bool
	}{
		{"KeyR", browser.Control, true}, {"KeyL", browser.Meta, true}, {"ArrowLeft", browser.Alt, true},
		{"F11", 0, true}, {"F12", 0, true}, {"Tab", browser.Shift, true},
		{"Space", 0, false}, {"KeyW", browser.Shift, false}, {"Tab", 0, false}, {"F5", 0, false},
	} {
		p.Do("window.kept = null")
		p.Press(key.code, key.modifiers)
		assert.Equal(t, &key.kept, browser.Eval[*bool](p.Tab, "kept"), "%+v", key)
	}
}

func TestKeysFollowTheFocus(t *testing.T) {
	p := start(t, inset, "")
	p.KeyDown("KeyW")
	p.Click(50, 420)
	p.KeyUp("KeyW")
	p.Press("KeyA")
	p.heard(down(renderer.KeyW), renderer.Event{Kind: renderer.FocusLost})
	assert.Equal(t, "a", browser.Eval[string](p.Tab, "other.value"))

	p.Click(110, 60)
	p.KeyDown("KeyW")
	p.heard(cursor(10, 10), down(renderer.MouseLeft), up(renderer.MouseLeft), down(renderer.KeyW))
}

func (p probe) mouse(kind, button string, held int, x, y float64) {
	p.t.Helper()
	p.Send("Input.dispatchMouseEvent", browser.Params{"type": kind, "button": button, "buttons": held, "x": x, "y": y})
}

func TestTheMouseDragsBeyondTheCanvasAndTurnsItsWheel(t *testing.T) {
	p := start(t, inset, "")
	p.mouse("mousePressed", "left", 1, 150, 100)
	p.mouse("mousePressed", "right", 3, 150, 100)
	p.mouse("mouseReleased", "right", 1, 150, 100)
	p.mouse("mouseMoved", "left", 1, 20, 30)
	p.mouse("mouseReleased", "left", 0, 20, 30)
	p.heard(cursor(50, 50), down(renderer.MouseLeft), down(renderer.MouseRight), up(renderer.MouseRight),
		cursor(-80, -20), up(renderer.MouseLeft))

	p.MoveMouse(150, 100)
	p.Send("Input.dispatchMouseEvent", browser.Params{"type": "mouseWheel", "x": 150, "y": 100, "deltaX": -50, "deltaY": 200})
	assert.Equal(t, []renderer.Event{cursor(50, 50), at(renderer.WheelTurned, 0, 0.5, -2)}, p.awaitEvent(renderer.WheelTurned))
	assert.Zero(t, browser.Eval[int](p.Tab, "scrollY"))
}

func TestFingersHaveTheLowestIndexAndOneAloneIsTheMouse(t *testing.T) {
	p := start(t, inset, "")
	p.Send("Emulation.setTouchEmulationEnabled", browser.Params{"enabled": true, "maxTouchPoints": 5})
	touch := func(kind string, id int, x, y float64) {
		p.Send("Input.dispatchTouchEvent", browser.Params{"type": kind, "touchPoints": []browser.Params{{"id": id, "x": 100 + x, "y": 50 + y}}})
	}
	touch("touchStart", 7, 10, 20)
	touch("touchMove", 7, 60, 70)
	p.heard(at(renderer.TouchBegan, 0, 10, 20), cursor(10, 20), down(renderer.MouseLeft), at(renderer.TouchMoved, 0, 60, 70), cursor(60, 70))
	touch("touchStart", 8, 200, 200)
	touch("touchEnd", 7, 60, 70)
	touch("touchStart", 9, 30, 30)
	p.heard(at(renderer.TouchBegan, 1, 200, 200), at(renderer.TouchEnded, 0, 60, 70), up(renderer.MouseLeft), at(renderer.TouchBegan, 0, 30, 30))
	p.Send("Input.dispatchTouchEvent", browser.Params{"type": "touchCancel", "touchPoints": []browser.Params{}})
	assert.ElementsMatch(t, []renderer.Event{at(renderer.TouchEnded, 0, 30, 30), at(renderer.TouchEnded, 1, 200, 200)}, p.take())
}

// A headless browser has no gamepads, so the page stands in for the Gamepad API.
func TestGamepadsComeAndGo(t *testing.T) {
	p := start(t, inset+`<script>
		const pads = [null, null, null, null];
		const pad = (id, mapping) => ({id, mapping, connected: true, axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({value: 0}))});
		navigator.getGamepads = () => pads;
	</script>`, "")
	changed := func(key renderer.Key, value float64) renderer.Event {
		return renderer.Event{Kind: renderer.PadChanged, Key: key, X: value}
	}
	p.Do(`pads[0] = pad("Wheel", ""); pads[2] = pad("First", "standard")`)
	p.heard(renderer.Event{Kind: renderer.PadConnected, Text: "First"})
	p.Do(`pads[2].buttons[0].value = 1; pads[2].buttons[7].value = 0.25; pads[2].axes[1] = -0.5`)
	p.heard(changed(renderer.PadSouth, 1), changed(renderer.PadRightTrigger, 0.25), changed(renderer.PadLeftStickUp, 0.5))
	p.Do(`pads[2].buttons[7].value = 0; pads[2].axes[1] = 0.75`)
	p.heard(changed(renderer.PadRightTrigger, 0), changed(renderer.PadLeftStickUp, 0), changed(renderer.PadLeftStickDown, 0.75))

	p.Do(`other.focus(); pads[2].axes[1] = 0`)
	p.heard(renderer.Event{Kind: renderer.FocusLost})
	p.Do(`orrery.focus()`)
	p.heard(changed(renderer.PadSouth, 1))

	p.Do(`pads[3] = pad("Second", "standard")`)
	p.heard(renderer.Event{Kind: renderer.PadConnected, Index: 1, Text: "Second"})
	p.Do(`pads[2] = pad("Third", "standard")`)
	p.heard(renderer.Event{Kind: renderer.PadDisconnected}, renderer.Event{Kind: renderer.PadConnected, Text: "Third"})
}
