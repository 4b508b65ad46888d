package g3n

import "github.com/orrery-ecs/orrery/renderer"

var _ renderer.Window = (*Renderer)(nil)

// ask passes a call on to the window, unless that has closed.
func (r *Renderer) ask(call func(renderer.Window)) {
	if window, ok := r.window.(renderer.Window); ok {
		call(window)
	}
}

// SetCursor implements [renderer.Window].
func (r *Renderer) SetCursor(mode renderer.CursorMode) {
	r.ask(func(w renderer.Window) { w.SetCursor(mode) })
}

// SetFullscreen implements [renderer.Window].
func (r *Renderer) SetFullscreen(on bool) { r.ask(func(w renderer.Window) { w.SetFullscreen(on) }) }

// SetTitle implements [renderer.Window].
func (r *Renderer) SetTitle(title string) { r.ask(func(w renderer.Window) { w.SetTitle(title) }) }

// SetVSync implements [renderer.Window].
func (r *Renderer) SetVSync(on bool) { r.ask(func(w renderer.Window) { w.SetVSync(on) }) }

// SetTyping implements [renderer.Window].
func (r *Renderer) SetTyping(on bool) { r.ask(func(w renderer.Window) { w.SetTyping(on) }) }

// Copy implements [renderer.Window].
func (r *Renderer) Copy(text string) { r.ask(func(w renderer.Window) { w.Copy(text) }) }

// Paste implements [renderer.Window].
func (r *Renderer) Paste() { r.ask(renderer.Window.Paste) }
