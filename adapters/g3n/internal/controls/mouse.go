//go:build cgo

package controls

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

type cursor struct {
	mode     renderer.CursorMode
	captured bool    // as last told: only a window with the focus holds the cursor
	x, y     float64 // while captured, GLFW's last place, which has no bounds
	entering bool    // the next place is where the cursor came in, and no motion
	freed    bool    // places from the time of the capture may still be on their way
}

func (w *Window) listenToMouse() {
	var clicked glfw.MouseButtonCallback
	clicked = w.glfw.SetMouseButtonCallback(func(from *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		if clicked != nil {
			clicked(from, button, action, mods)
		}
		w.offerKey(buttons[button], action)
	})
	var moved glfw.CursorPosCallback
	moved = w.glfw.SetCursorPosCallback(func(from *glfw.Window, x, y float64) {
		if moved != nil {
			moved(from, x, y)
		}
		w.moveCursor(x, y)
	})
	var crossed glfw.CursorEnterCallback
	crossed = w.glfw.SetCursorEnterCallback(func(from *glfw.Window, entered bool) {
		if crossed != nil {
			crossed(from, entered)
		}
		if entered { // A window that opens under a resting cursor hears of no motion.
			w.cursor.entering = true
			w.placeCursor(w.glfw.GetCursorPos())
		}
	})
	var turned glfw.ScrollCallback
	turned = w.glfw.SetScrollCallback(func(from *glfw.Window, x, y float64) {
		if turned != nil {
			turned(from, x, y)
		}
		w.offer(renderer.Event{Kind: renderer.WheelTurned, X: x, Y: y})
	})
	w.undo = append(w.undo, func() {
		w.glfw.SetMouseButtonCallback(clicked)
		w.glfw.SetCursorPosCallback(moved)
		w.glfw.SetCursorEnterCallback(crossed)
		w.glfw.SetScrollCallback(turned)
	})
}

func (w *Window) moveCursor(x, y float64) {
	c := &w.cursor
	if c.captured && !c.entering {
		w.offer(renderer.Event{Kind: renderer.CursorShifted, X: w.config.Points(x - c.x), Y: w.config.Points(y - c.y)})
	}
	c.x, c.y, c.entering = x, y, false
	w.placeCursor(x, y)
}

// placeCursor tells of a place, if the cursor has one.
func (w *Window) placeCursor(x, y float64) {
	if w.cursor.mode != renderer.CursorCaptured && !w.cursor.freed {
		w.offer(renderer.Event{Kind: renderer.CursorMoved, X: w.config.Points(x), Y: w.config.Points(y)})
	}
}

// settleCursor ends a poll, by which all that came before a release has arrived.
func (w *Window) settleCursor() {
	w.cursor.entering = false
	if w.cursor.freed {
		w.cursor.freed = false
		w.placeCursor(w.glfw.GetCursorPos())
	}
}

// SetCursor implements [renderer.Window]. A capture ends with the focus, and comes back with it.
func (w *Window) SetCursor(mode renderer.CursorMode) { w.do(func() { w.setCursor(mode) }) }

func (w *Window) setCursor(mode renderer.CursorMode) {
	if mode == w.cursor.mode {
		return
	}
	switch mode {
	case renderer.CursorCaptured:
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	case renderer.CursorHidden:
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorHidden)
	default:
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	}
	w.cursor.mode, w.cursor.freed = mode, w.cursor.freed || w.cursor.captured
	w.tellCapture()
}

func (w *Window) tellCapture() {
	c := &w.cursor
	captured := c.mode == renderer.CursorCaptured && w.focused
	if captured == c.captured {
		return
	}
	c.captured = captured
	c.x, c.y = w.glfw.GetCursorPos() // On X11 this also waits until a release has taken effect.
	if captured {
		w.queue(renderer.Event{Kind: renderer.CaptureBegan})
	} else {
		w.queue(renderer.Event{Kind: renderer.CaptureEnded})
	}
}
