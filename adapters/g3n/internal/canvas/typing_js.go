package canvas

import (
	"fmt"
	"strings"
	"syscall/js"
	"unicode"

	"github.com/orrery-ecs/orrery/renderer"
)

// editingKeys is by the key of a KeyboardEvent, which is its meaning, so the numpad's count too.
var editingKeys = map[string]renderer.Key{
	"Backspace": renderer.KeyBackspace, "Delete": renderer.KeyDelete, "Enter": renderer.KeyEnter,
	"Tab": renderer.KeyTab, "Escape": renderer.KeyEscape, "Home": renderer.KeyHome, "End": renderer.KeyEnd,
	"ArrowUp": renderer.KeyArrowUp, "ArrowDown": renderer.KeyArrowDown,
	"ArrowLeft": renderer.KeyArrowLeft, "ArrowRight": renderer.KeyArrowRight,
}

// edits is by the inputType of an InputEvent, which is all that a keyboard on a screen may send.
var edits = map[string]renderer.Key{"deleteContentBackward": renderer.KeyBackspace, "insertLineBreak": renderer.KeyEnter}

// addField adds an unseen text field, which has the focus while typing. Only with one does
// a browser compose dead keys, run an input method, or show a keyboard on the screen.
func (c *Canvas) addField() {
	field := c.document.Call("createElement", "textarea")
	c.keyboard.field = field
	for name, value := range map[string]string{
		"tabindex": "-1", "autocapitalize": "off", "autocomplete": "off", "autocorrect": "off", "spellcheck": "false",
	} {
		field.Call("setAttribute", name, value)
	}
	restyle(field, map[string]string{
		"display": "none", "position": "fixed", "width": "1px", "height": "1px", "opacity": "0", "pointer-events": "none",
		"font-size": "16px", // iOS zooms in on a smaller one.
	})
	c.add(field)
	c.listen(field, "compositionend", func(js.Value) { c.takeText() })
	c.listen(field, "input", func(event js.Value) {
		if !event.Get("isComposing").Truthy() {
			c.takeText()
		}
	})
	c.listen(field, "beforeinput", func(event js.Value) {
		if key := edits[event.Get("inputType").String()]; key != 0 && !event.Get("isComposing").Truthy() {
			preventDefault(event)
			c.queue(renderer.Event{Kind: renderer.Typed, Key: key})
		}
	})
	c.listen(field, "paste", func(event js.Value) {
		preventDefault(event)
		c.pasted(try(event.Get("clipboardData"), "getData", "text/plain"))
	})
}

// SetTyping implements [renderer.Window].
func (c *Canvas) SetTyping(on bool) {
	if c.hidden || on == c.keyboard.typing {
		return
	}
	field, focused := c.keyboard.field, c.owns(c.document.Get("activeElement"))
	if c.keyboard.typing = on; on { // An input method shows its choices beside the field.
		box := c.element.Call("getBoundingClientRect")
		middle := func(from, to string) string { return fmt.Sprint((box.Get(from).Float()+box.Get(to).Float())/2, "px") }
		restyle(field, map[string]string{"display": "block", "left": middle("left", "right"), "top": middle("top", "bottom")})
	}
	if focused {
		c.focus()
	}
	if !on {
		field.Set("value", "")
		restyle(field, map[string]string{"display": "none"})
	}
}

// typeKey queues an editing key, and reports whether the event is one.
func (c *Canvas) typeKey(event js.Value) bool {
	const forInputMethod = 229
	key := editingKeys[event.Get("key").String()]
	if key == 0 || event.Get("isComposing").Truthy() || event.Get("keyCode").Equal(js.ValueOf(forInputMethod)) {
		return false
	}
	c.queue(renderer.Event{Kind: renderer.Typed, Key: key})
	return true
}

// takeText moves what the field holds to the queue.
func (c *Canvas) takeText() {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, c.keyboard.field.Get("value").String())
	c.keyboard.field.Set("value", "")
	if text != "" && c.keyboard.typing {
		c.queue(renderer.Event{Kind: renderer.Typed, Text: text})
	}
}
