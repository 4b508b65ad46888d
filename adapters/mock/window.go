package mock

import "github.com/orrery-ecs/orrery/renderer"

var _ renderer.Window = (*Renderer)(nil)

// WindowState is what the game last asked of its window. At first only VSync is set.
type WindowState struct {
	Cursor                    renderer.CursorMode
	Fullscreen, VSync, Typing bool
	Title, Clipboard          string
}

// WindowState returns what was asked through [renderer.Window].
//
// The mock grants all of it, and answers at the next Poll. To have the user end a capture
// or the full screen, [Renderer.Send] that event; to fill the clipboard, call [Renderer.Copy].
func (r *Renderer) WindowState() WindowState { return r.window }

func (r *Renderer) answer(on bool, began, ended renderer.EventKind) {
	if on {
		r.input.answers = append(r.input.answers, renderer.Event{Kind: began})
	} else {
		r.input.answers = append(r.input.answers, renderer.Event{Kind: ended})
	}
}

// SetCursor implements [renderer.Window].
func (r *Renderer) SetCursor(mode renderer.CursorMode) {
	if r.recording {
		r.record("SetCursor", mode)
	}
	if !r.Closed() {
		r.window.Cursor = mode
		r.answer(mode == renderer.CursorCaptured, renderer.CaptureBegan, renderer.CaptureEnded)
	}
}

// SetFullscreen implements [renderer.Window]. The size stays; [Renderer.Resize] changes it.
func (r *Renderer) SetFullscreen(on bool) {
	if r.recording {
		r.record("SetFullscreen", on)
	}
	if !r.Closed() {
		r.window.Fullscreen = on
		r.answer(on, renderer.FullscreenBegan, renderer.FullscreenEnded)
	}
}

// SetTitle implements [renderer.Window].
func (r *Renderer) SetTitle(title string) {
	if r.recording {
		r.record("SetTitle", title)
	}
	if !r.Closed() {
		r.window.Title = title
	}
}

// SetVSync implements [renderer.Window]. Draw never waits.
func (r *Renderer) SetVSync(on bool) {
	if r.recording {
		r.record("SetVSync", on)
	}
	if !r.Closed() {
		r.window.VSync = on
	}
}

// SetTyping implements [renderer.Window]. See [Renderer.Type].
func (r *Renderer) SetTyping(on bool) {
	if r.recording {
		r.record("SetTyping", on)
	}
	if !r.Closed() {
		r.window.Typing = on
	}
}

// Copy implements [renderer.Window], with a clipboard of the mock's own.
func (r *Renderer) Copy(text string) {
	if r.recording {
		r.record("Copy", text)
	}
	if !r.Closed() {
		r.window.Clipboard = text
	}
}

// Paste implements [renderer.Window].
func (r *Renderer) Paste() {
	if r.recording {
		r.record("Paste")
	}
	if !r.Closed() && r.window.Clipboard != "" {
		r.input.answers = append(r.input.answers, renderer.Event{Kind: renderer.Pasted, Text: r.window.Clipboard})
	}
}
