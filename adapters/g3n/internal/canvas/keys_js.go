package canvas

import (
	"strings"
	"syscall/js"

	"github.com/orrery-ecs/orrery/renderer"
)

// keyboard is the keys that are down, and the text field that is there while typing.
type keyboard struct {
	down   [1 << 8]bool // by Key, mouse buttons too
	field  js.Value
	typing bool
	away   bool // from FocusLost until the focus is back
}

// keys finds a Key by the code of a KeyboardEvent, which also names a place.
var keys = func() map[string]renderer.Key {
	table := map[string]renderer.Key{"Quote": renderer.KeyApostrophe, "ContextMenu": renderer.KeyMenu}
	for key := renderer.KeyA; key <= renderer.KeyF25; key++ {
		code := strings.Replace(key.String(), "Super", "Meta", 1)
		switch {
		case key <= renderer.KeyZ:
			code = "Key" + code
		case key <= renderer.Key9:
			code = "Digit" + code
		case strings.HasPrefix(code, "Left"):
			code = code[len("Left"):] + "Left"
		case strings.HasPrefix(code, "Right"):
			code = code[len("Right"):] + "Right"
		}
		table[code] = key
	}
	return table
}()

// keyOf returns 0 for a key that has no name, and for autofill, whose events have no code.
func keyOf(event js.Value) renderer.Key { return keys[event.Get("code").String()] }

func (c *Canvas) listenToKeys() {
	if !c.element.Call("hasAttribute", "tabindex").Bool() {
		c.element.Set("tabIndex", 0)
		c.onClose(func() { c.element.Call("removeAttribute", "tabindex") })
	}
	c.onClose(restyle(c.element, map[string]string{"outline": "none"}))
	c.addField()
	for _, target := range []js.Value{c.element, c.keyboard.field} {
		c.listen(target, "keydown", c.keyDown)
		c.listen(target, "keyup", c.keyUp)
		c.listen(target, "focus", func(js.Value) { c.keyboard.away = false })
		c.listen(target, "blur", func(event js.Value) {
			if !c.owns(event.Get("relatedTarget")) {
				c.loseFocus()
			}
		})
	}
	c.listen(c.document, "visibilitychange", func(js.Value) {
		if c.document.Get("hidden").Bool() {
			c.loseFocus()
		} else if c.owns(c.document.Get("activeElement")) {
			c.keyboard.away = false
		}
	})
	if writing := c.document.Call("querySelector", "input:focus, textarea:focus, [contenteditable]:focus"); writing.IsNull() {
		c.focus()
	}
}

func (c *Canvas) owns(element js.Value) bool {
	return element.Equal(c.element) || element.Equal(c.keyboard.field)
}

func (c *Canvas) focus() {
	target := c.element
	if c.keyboard.typing {
		target = c.keyboard.field
	}
	target.Call("focus", map[string]any{"preventScroll": true})
}

func (c *Canvas) loseFocus() {
	c.liftFingers()
	c.releasePads()
	c.keyboard.away = true
	clear(c.keyboard.down[:])
	c.queue(renderer.Event{Kind: renderer.FocusLost})
}

// setKey queues a change of a key or a mouse button, if it is one.
func (c *Canvas) setKey(key renderer.Key, down bool) {
	if key == 0 || c.keyboard.down[key] == down {
		return
	}
	c.keyboard.down[key] = down
	kind := renderer.KeyUp
	if down {
		kind = renderer.KeyDown
	}
	c.queue(renderer.Event{Kind: kind, Key: key})
}

func (c *Canvas) keyDown(event js.Value) {
	key := keyOf(event)
	c.setKey(key, true)
	if key != renderer.KeyEscape { // which a browser does not count as the user's consent
		c.retryWishes()
	}
	typed := c.keyboard.typing && c.typeKey(event)
	forField := c.keyboard.typing && !typed && !isFunctionKey(key)
	if key != 0 && !forField && !c.isShortcut(event, key) {
		preventDefault(event)
	}
}

func isFunctionKey(key renderer.Key) bool { return renderer.KeyF1 <= key && key <= renderer.KeyF12 }

// isShortcut reports whether the browser keeps its own use of a key, which the game hears
// of all the same. F5 is not among them, since games save with it.
func (c *Canvas) isShortcut(event js.Value, key renderer.Key) bool {
	switch {
	case key == renderer.KeyLeftAlt || key == renderer.KeyRightAlt: // Alone, it would move the focus to a menu.
		return false
	case key == renderer.KeyTab && event.Get("shiftKey").Truthy(): // The keyboard's way out of the canvas.
		return !c.keyboard.typing && !c.wishes.captured
	default:
		return key == renderer.KeyF11 || key == renderer.KeyF12 ||
			event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() || event.Get("altKey").Truthy()
	}
}

func (c *Canvas) keyUp(event js.Value) {
	key := keyOf(event)
	c.setKey(key, false)
	if key != renderer.KeyLeftSuper && key != renderer.KeyRightSuper {
		return
	}
	// macOS tells of no key that comes up while Command is down. One that is held repeats.
	for other := renderer.KeyA; other < renderer.MouseLeft; other++ {
		if isModifier := renderer.KeyLeftShift <= other && other <= renderer.KeyRightSuper; !isModifier {
			c.setKey(other, false)
		}
	}
}
