package canvas

import (
	"math"
	"slices"
	"syscall/js"

	"github.com/orrery-ecs/orrery/renderer"
)

// pointers is where the cursor is, and the fingers that touch.
type pointers struct {
	cursor  renderer.Event // the last CursorMoved
	fingers []finger       // by their Index
}

type finger struct {
	id          int // the browser's
	x, y        float64
	down        bool
	actsAsMouse bool
}

// buttons is by the button of a PointerEvent, and has the bit of each in its buttons.
var buttons = [...]struct {
	key renderer.Key
	bit int
}{
	{renderer.MouseLeft, 1}, {renderer.MouseMiddle, 4}, {renderer.MouseRight, 2}, {renderer.MouseBack, 8}, {renderer.MouseForward, 16},
}

// notches is by the deltaMode of a WheelEvent: how many pixels, lines or pages are one notch.
var notches = [...]float64{100, 3, 1}

func (c *Canvas) listenToPointers() {
	c.onClose(restyle(c.element, map[string]string{"touch-action": "none", "-webkit-tap-highlight-color": "transparent"}))
	for _, name := range []string{"pointerenter", "pointerdown", "pointermove", "pointerup", "pointercancel"} {
		c.Listen(name, func(event js.Value) { c.point(name, event) })
	}
	// These would open a menu, move the focus from the text field, or leave the page by the mouse's side buttons.
	for _, name := range []string{"contextmenu", "mousedown", "mouseup"} {
		c.Listen(name, preventDefault)
	}
	c.Listen("wheel", c.wheel)
}

func (c *Canvas) point(name string, event js.Value) {
	if name == "pointerdown" {
		c.wishes.escaped = false
		c.focus()
		try(c.element, "setPointerCapture", event.Get("pointerId")) // A drag goes on outside the canvas.
	}
	if event.Get("pointerType").String() == "touch" {
		c.touch(name, event)
	} else {
		c.mouse(name, event)
	}
	if name == "pointerdown" || name == "pointerup" { // A mouse consents by the first, and a finger by the second.
		c.retryWishes()
	}
}

func (c *Canvas) mouse(name string, event js.Value) {
	switch {
	case name == "pointercancel":
		for _, b := range buttons {
			c.setKey(b.key, false)
		}
		return
	case !c.wishes.captured:
		c.moveCursor(placeOf(event))
	case name == "pointermove":
		if x, y := event.Get("movementX").Float(), event.Get("movementY").Float(); x != 0 || y != 0 {
			c.queue(renderer.Event{Kind: renderer.CursorShifted, X: x, Y: y})
		}
	}
	// A button that changes while another is down comes as a move.
	if i := event.Get("button").Int(); name != "pointerenter" && 0 <= i && i < len(buttons) {
		c.setKey(buttons[i].key, event.Get("buttons").Int()&buttons[i].bit != 0)
	}
}

func placeOf(event js.Value) (x, y float64) {
	return event.Get("offsetX").Float(), event.Get("offsetY").Float()
}

func (c *Canvas) moveCursor(x, y float64) {
	if moved := (renderer.Event{Kind: renderer.CursorMoved, X: x, Y: y}); moved != c.pointers.cursor {
		c.pointers.cursor = moved
		c.queue(moved)
	}
}

func (c *Canvas) wheel(event js.Value) {
	if event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool() { // the browser's zoom
		return
	}
	preventDefault(event)
	notch := notches[min(event.Get("deltaMode").Int(), len(notches)-1)]
	c.queue(renderer.Event{
		Kind: renderer.WheelTurned, X: 0 - event.Get("deltaX").Float()/notch, Y: 0 - event.Get("deltaY").Float()/notch,
	})
}

func (c *Canvas) touch(name string, event js.Value) {
	id := event.Get("pointerId").Int()
	i := slices.IndexFunc(c.pointers.fingers, func(f finger) bool { return f.down && f.id == id })
	switch {
	case name == "pointerdown" && i < 0:
		c.putFinger(id, event)
	case i < 0:
	case name == "pointermove":
		c.placeFinger(i, renderer.TouchMoved, event)
	case name == "pointerup", name == "pointercancel":
		c.liftFinger(i)
	}
}

func (c *Canvas) putFinger(id int, event js.Value) {
	p := &c.pointers
	alone := !slices.ContainsFunc(p.fingers, func(f finger) bool { return f.down })
	i := slices.IndexFunc(p.fingers, func(f finger) bool { return !f.down })
	if i < 0 {
		if i = len(p.fingers); i > math.MaxUint8 {
			return
		}
		p.fingers = append(p.fingers, finger{})
	}
	p.fingers[i] = finger{id: id, down: true, actsAsMouse: alone}
	if c.placeFinger(i, renderer.TouchBegan, event); alone {
		c.setKey(renderer.MouseLeft, true)
	}
}

func (c *Canvas) placeFinger(i int, kind renderer.EventKind, event js.Value) {
	f := &c.pointers.fingers[i]
	f.x, f.y = placeOf(event)
	c.queue(renderer.Event{Kind: kind, Index: uint8(i), X: f.x, Y: f.y})
	if f.actsAsMouse {
		c.moveCursor(f.x, f.y)
	}
}

func (c *Canvas) liftFinger(i int) {
	f := &c.pointers.fingers[i]
	f.down = false
	c.queue(renderer.Event{Kind: renderer.TouchEnded, Index: uint8(i), X: f.x, Y: f.y})
	if f.actsAsMouse {
		c.setKey(renderer.MouseLeft, false)
	}
}

func (c *Canvas) liftFingers() {
	for i, f := range c.pointers.fingers {
		if f.down {
			c.liftFinger(i)
		}
	}
}
