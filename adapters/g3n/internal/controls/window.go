//go:build cgo

package controls

import (
	"image"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

// Config is what a [Window] needs of its owner.
type Config struct {
	// Points converts a length in GLFW's screen coordinates to screen points.
	Points func(length float64) float64
	// OnThread runs a job on GLFW's thread, and waits. With nil, the caller is on that thread.
	OnThread func(job func() error) error
	// Admit, unless it is nil, says whether an event of the keyboard or the mouse is queued.
	// It is asked right after the callback that the window had before has seen the cause.
	Admit func(renderer.Event) bool
	// Hidden is for a window that stays off the screen. It has no gamepads and no vsync.
	Hidden bool
}

// Window is the input of a GLFW window. The methods of [renderer.Window] go through
// Config.OnThread; all else must be called on GLFW's thread.
type Window struct {
	glfw   *glfw.Window
	config Config
	events []renderer.Event
	undo   []func() // each puts back an earlier callback

	focused  bool
	typing   bool
	toldFull bool // whether the screen is full, as last told
	cursor   cursor
	pads     pads
	windowed image.Rectangle // where to return from the full screen
}

var _ renderer.Window = (*Window)(nil)

// Attach starts to queue the input of window. The callbacks that it has go on being called.
func Attach(window *glfw.Window, config Config) *Window {
	w := &Window{glfw: window, config: config, focused: window.GetAttrib(glfw.Focused) == glfw.True}
	w.pads.devices = joysticks{}
	w.listenToKeys()
	w.listenToMouse()
	w.listenToDesktop()
	return w
}

// Detach frees the cursor, and gives the window its earlier callbacks back.
func (w *Window) Detach() {
	w.setCursor(renderer.CursorVisible)
	for _, undo := range w.undo {
		undo()
	}
	w.undo, w.events = nil, nil
}

// Drain appends the input since the last call to buf. Call it after glfw.PollEvents.
func (w *Window) Drain(buf []renderer.Event) []renderer.Event {
	w.settleCursor()
	w.tellFullscreen()
	buf = append(buf, w.events...)
	clear(w.events)
	w.events = w.events[:0]
	if w.config.Hidden {
		return buf
	}
	return w.pads.poll(buf, w.focused)
}

func (w *Window) queue(e renderer.Event) { w.events = append(w.events, e) }

// offer queues what the user did, unless the owner keeps it from the game.
func (w *Window) offer(e renderer.Event) {
	if w.config.Admit == nil || w.config.Admit(e) {
		w.queue(e)
	}
}

// do runs a request. That has no error to return: a broken window shows in Draw.
func (w *Window) do(request func()) {
	if w.config.OnThread == nil {
		request()
		return
	}
	_ = w.config.OnThread(func() error { request(); return nil })
}

func (w *Window) listenToDesktop() {
	var focus glfw.FocusCallback
	focus = w.glfw.SetFocusCallback(func(from *glfw.Window, focused bool) {
		if focus != nil {
			focus(from, focused)
		}
		if w.focused = focused; !focused {
			w.queue(renderer.Event{Kind: renderer.FocusLost})
			w.pads.release()
		}
		w.tellCapture()
	})
	var closing glfw.CloseCallback
	closing = w.glfw.SetCloseCallback(func(from *glfw.Window) {
		if closing != nil {
			closing(from)
		}
		w.queue(renderer.Event{Kind: renderer.CloseRequested})
	})
	w.undo = append(w.undo, func() {
		w.glfw.SetFocusCallback(focus)
		w.glfw.SetCloseCallback(closing)
	})
}

// SetTitle implements [renderer.Window].
func (w *Window) SetTitle(title string) { w.do(func() { w.glfw.SetTitle(forC(title)) }) }

// SetVSync implements [renderer.Window]. It leaves the window's context current.
func (w *Window) SetVSync(on bool) {
	w.do(func() {
		w.glfw.MakeContextCurrent()
		switch {
		case glfw.GetCurrentContext() != w.glfw: // The interval would be another window's.
		case on && !w.config.Hidden:
			glfw.SwapInterval(1)
		default:
			glfw.SwapInterval(0)
		}
	})
}

// forC returns text as GLFW needs it: valid UTF-8, with no zero byte to cut it short.
func forC(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}
