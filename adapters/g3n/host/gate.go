//go:build cgo

package host

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/window"

	"github.com/orrery-ecs/orrery/renderer"
)

// gate keeps from the world what g3n's GUI takes. g3n sees each event first, and its
// manager passes on those that no panel wants.
type gate struct {
	window *window.GlfwWindow
	passed bool // the manager has passed on the event that is under way
	down   map[renderer.Key]bool
	// captor takes the motion of a captured cursor, which would else wander over the panels unseen.
	captor *core.Dispatcher
}

func (g *gate) open(win *window.GlfwWindow) {
	g.window, g.down = win, map[renderer.Key]bool{}
	manager := gui.Manager() // From its first use it listens to the window, and so before the gate does.
	var heard bool
	for _, name := range []string{window.OnKeyDown, window.OnKeyRepeat, window.OnChar, window.OnMouseDown, window.OnScroll} {
		manager.SubscribeID(name, g, func(string, any) { heard = true })
		win.SubscribeID(name, g, func(string, any) { g.passed, heard = heard, false })
	}
	// g3n would leave the keyboard with the last panel that was clicked, for good.
	manager.SubscribeID(window.OnMouseDown, g, func(string, any) { manager.SetKeyFocus(nil) })
}

func (g *gate) close() {
	g.freeCursor()
	gui.Manager().UnsubscribeAllID(g)
	g.window.UnsubscribeAllID(g)
}

// admit lets a release follow its press, wherever the focus and the cursor have gone since.
func (g *gate) admit(e renderer.Event) bool {
	switch e.Kind {
	case renderer.KeyDown:
		g.down[e.Key] = g.down[e.Key] || g.passed
		return g.passed
	case renderer.KeyUp:
		defer delete(g.down, e.Key)
		return g.down[e.Key]
	case renderer.WheelTurned, renderer.Typed, renderer.Pasted:
		return g.passed
	default:
		return true
	}
}

func (g *gate) followCapture(events []renderer.Event) {
	for _, e := range events {
		switch e.Kind {
		case renderer.CaptureBegan:
			g.leavePanels()
			g.captor = core.NewDispatcher()
			gui.Manager().SetKeyFocus(nil)
			gui.Manager().SetCursorFocus(g.captor)
		case renderer.CaptureEnded:
			g.freeCursor()
		default:
		}
	}
}

func (g *gate) freeCursor() {
	if g.captor != nil {
		g.captor = nil
		gui.Manager().SetCursorFocus(nil)
		g.pointAt(g.window.GetCursorPos())
	}
}

// leavePanels has g3n forget the panel under the cursor, which would get the next click.
func (g *gate) leavePanels() { g.pointAt(-1, -1) }

func (g *gate) pointAt(x, y float64) {
	g.window.Dispatch(window.OnCursor, &window.CursorEvent{Xpos: float32(x), Ypos: float32(y)})
}

// reset leaves the manager with no panel of this scene, for a window that will have another.
func (g *gate) reset() {
	gui.Manager().Set(core.NewNode())
	gui.Manager().SetModal(nil)
	g.leavePanels()
}
