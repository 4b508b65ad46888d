//go:build cgo

package g3n

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

// listen queues the window's input. The callbacks also run when another window
// polls, so they must not touch the stage.
func (w *window) listen() {
	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		w.queueKey(keys[key], action)
	})
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.queueKey(buttons[button], action)
	})
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.queueCursor(x, y) })
	w.glfw.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered { // A window that opens under a resting cursor hears of no motion.
			w.queueCursor(w.glfw.GetCursorPos())
		}
	})
	w.glfw.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		w.queue(renderer.Event{Kind: renderer.WheelTurned, X: x, Y: y})
	})
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			w.queue(renderer.Event{Kind: renderer.FocusLost})
		}
	})
	w.glfw.SetCloseCallback(func(*glfw.Window) { w.queue(renderer.Event{Kind: renderer.CloseRequested}) })
	w.glfw.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.resized = true })
	w.glfw.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.resized = true })
}

func (w *window) queue(e renderer.Event) { w.events = append(w.events, e) }

func (w *window) queueCursor(x, y float64) {
	w.queue(renderer.Event{Kind: renderer.CursorMoved, X: x * w.density / w.ratio, Y: y * w.density / w.ratio})
}

func (w *window) queueKey(key renderer.Key, action glfw.Action) {
	switch {
	case key == 0:
	case action == glfw.Press:
		w.queue(renderer.Event{Kind: renderer.KeyDown, Key: key})
	case action == glfw.Release:
		w.queue(renderer.Event{Kind: renderer.KeyUp, Key: key})
	}
}

var buttons = map[glfw.MouseButton]renderer.Key{
	glfw.MouseButtonLeft:   renderer.MouseLeft,
	glfw.MouseButtonRight:  renderer.MouseRight,
	glfw.MouseButtonMiddle: renderer.MouseMiddle,
	glfw.MouseButton4:      renderer.MouseBack,
	glfw.MouseButton5:      renderer.MouseForward,
	glfw.MouseButton6:      renderer.Mouse6,
	glfw.MouseButton7:      renderer.Mouse7,
	glfw.MouseButton8:      renderer.Mouse8,
}

var keys = withRuns(map[glfw.Key]renderer.Key{
	glfw.KeySpace:        renderer.KeySpace,
	glfw.KeyEnter:        renderer.KeyEnter,
	glfw.KeyEscape:       renderer.KeyEscape,
	glfw.KeyTab:          renderer.KeyTab,
	glfw.KeyBackspace:    renderer.KeyBackspace,
	glfw.KeyInsert:       renderer.KeyInsert,
	glfw.KeyDelete:       renderer.KeyDelete,
	glfw.KeyHome:         renderer.KeyHome,
	glfw.KeyEnd:          renderer.KeyEnd,
	glfw.KeyPageUp:       renderer.KeyPageUp,
	glfw.KeyPageDown:     renderer.KeyPageDown,
	glfw.KeyUp:           renderer.KeyArrowUp,
	glfw.KeyDown:         renderer.KeyArrowDown,
	glfw.KeyLeft:         renderer.KeyArrowLeft,
	glfw.KeyRight:        renderer.KeyArrowRight,
	glfw.KeyLeftShift:    renderer.KeyLeftShift,
	glfw.KeyRightShift:   renderer.KeyRightShift,
	glfw.KeyLeftControl:  renderer.KeyLeftControl,
	glfw.KeyRightControl: renderer.KeyRightControl,
	glfw.KeyLeftAlt:      renderer.KeyLeftAlt,
	glfw.KeyRightAlt:     renderer.KeyRightAlt,
	glfw.KeyLeftSuper:    renderer.KeyLeftSuper,
	glfw.KeyRightSuper:   renderer.KeyRightSuper,
	glfw.KeyMinus:        renderer.KeyMinus,
	glfw.KeyEqual:        renderer.KeyEqual,
	glfw.KeyLeftBracket:  renderer.KeyLeftBracket,
	glfw.KeyRightBracket: renderer.KeyRightBracket,
	glfw.KeyBackslash:    renderer.KeyBackslash,
	glfw.KeySemicolon:    renderer.KeySemicolon,
	glfw.KeyApostrophe:   renderer.KeyApostrophe,
	glfw.KeyGraveAccent:  renderer.KeyBackquote,
	glfw.KeyComma:        renderer.KeyComma,
	glfw.KeyPeriod:       renderer.KeyPeriod,
	glfw.KeySlash:        renderer.KeySlash,
	glfw.KeyCapsLock:     renderer.KeyCapsLock,
	glfw.KeyNumLock:      renderer.KeyNumLock,
	glfw.KeyScrollLock:   renderer.KeyScrollLock,
	glfw.KeyPrintScreen:  renderer.KeyPrintScreen,
	glfw.KeyPause:        renderer.KeyPause,
	glfw.KeyMenu:         renderer.KeyMenu,
	glfw.KeyKPDecimal:    renderer.KeyNumpadDecimal,
	glfw.KeyKPDivide:     renderer.KeyNumpadDivide,
	glfw.KeyKPMultiply:   renderer.KeyNumpadMultiply,
	glfw.KeyKPSubtract:   renderer.KeyNumpadSubtract,
	glfw.KeyKPAdd:        renderer.KeyNumpadAdd,
	glfw.KeyKPEnter:      renderer.KeyNumpadEnter,
	glfw.KeyKPEqual:      renderer.KeyNumpadEqual,
	glfw.KeyWorld1:       renderer.KeyIntlBackslash, // on X11 and macOS
	glfw.KeyWorld2:       renderer.KeyIntlBackslash, // on Windows
})

// withRuns adds the keys that both sides number in a row.
func withRuns(table map[glfw.Key]renderer.Key) map[glfw.Key]renderer.Key {
	add := func(from glfw.Key, first, last renderer.Key) {
		for key := first; key <= last; key++ {
			table[from+glfw.Key(key-first)] = key
		}
	}
	add(glfw.KeyA, renderer.KeyA, renderer.KeyZ)
	add(glfw.Key0, renderer.Key0, renderer.Key9)
	add(glfw.KeyF1, renderer.KeyF1, renderer.KeyF12)
	add(glfw.KeyF13, renderer.KeyF13, renderer.KeyF25)
	add(glfw.KeyKP0, renderer.KeyNumpad0, renderer.KeyNumpad9)
	return table
}
