package canvas

import (
	"maps"
	"syscall/js"

	"github.com/orrery-ecs/orrery/renderer"
)

var _ renderer.Window = (*Canvas)(nil)

// wishes is what the game has asked for, and what the browser has granted. A wish that is
// refused is made again at the user's next click or key.
type wishes struct {
	cursor   renderer.CursorMode
	captured bool
	escaped  bool // The user has ended the capture, which then takes a click, and not just any key.

	fullscreen bool
	// leaveFullscreen gives the canvas its place in the page back. It is nil in a window.
	leaveFullscreen func()

	uncopied *string
}

func (c *Canvas) listenToGrants() {
	c.onClose(func() {
		c.SetCursor(renderer.CursorVisible)
		c.SetFullscreen(false)
		c.fillScreen(false)
	})
	c.listen(c.document, "pointerlockchange", func(js.Value) {
		if captured := c.hasPointerLock(); captured != c.wishes.captured {
			c.wishes.captured, c.wishes.escaped = captured, !captured && c.wishes.cursor == renderer.CursorCaptured
			c.queueChange(captured, renderer.CaptureBegan, renderer.CaptureEnded)
			c.releaseUnwanted()
		}
	})
	c.listen(c.document, "fullscreenchange", func(js.Value) {
		if full := c.isFullscreen(); full != (c.wishes.leaveFullscreen != nil) {
			c.fillScreen(full)
			c.queueChange(full, renderer.FullscreenBegan, renderer.FullscreenEnded)
			c.wishes.fullscreen = full // The user's Escape holds.
		}
	})
}

func (c *Canvas) queueChange(on bool, began, ended renderer.EventKind) {
	if on {
		c.queue(renderer.Event{Kind: began})
	} else {
		c.queue(renderer.Event{Kind: ended})
	}
}

// retryWishes asks for the full screen last, since that uses up the user's consent.
func (c *Canvas) retryWishes() {
	if text := c.wishes.uncopied; text != nil {
		c.wishes.uncopied = nil
		c.writeClipboard(*text, nil)
	}
	c.askForCapture()
	c.askForFullscreen()
}

// SetCursor implements [renderer.Window].
func (c *Canvas) SetCursor(mode renderer.CursorMode) {
	if c.hidden || mode == c.wishes.cursor && !c.wishes.escaped {
		return
	}
	c.wishes.cursor, c.wishes.escaped = mode, false
	look := "" // also until a capture is granted, since the user must aim the click
	if mode == renderer.CursorHidden {
		look = "none"
	}
	restyle(c.element, map[string]string{"cursor": look})
	c.askForCapture()
	c.releaseUnwanted()
}

func (c *Canvas) hasPointerLock() bool { return c.document.Get("pointerLockElement").Equal(c.element) }

func (c *Canvas) askForCapture() {
	if c.wishes.cursor == renderer.CursorCaptured && !c.wishes.escaped && !c.hasPointerLock() {
		request(nil, c.element, "requestPointerLock")
	}
}

func (c *Canvas) releaseUnwanted() {
	if c.wishes.cursor != renderer.CursorCaptured && c.hasPointerLock() {
		c.document.Call("exitPointerLock")
	}
}

// SetFullscreen implements [renderer.Window].
func (c *Canvas) SetFullscreen(on bool) {
	if c.hidden {
		return
	}
	c.wishes.fullscreen = on
	if c.askForFullscreen(); !on && c.isFullscreen() {
		request(nil, c.document, "exitFullscreen")
	}
}

func (c *Canvas) isFullscreen() bool {
	return c.document.Get("fullscreenElement").Equal(c.document.Get("documentElement"))
}

// askForFullscreen asks it for the whole page. With the canvas alone, the text field
// outside it could not have the focus.
func (c *Canvas) askForFullscreen() {
	if !c.wishes.fullscreen || c.isFullscreen() {
		return
	}
	request(func(_ js.Value, granted bool) {
		if granted && !c.wishes.fullscreen { // The game has changed its mind since.
			c.SetFullscreen(false)
		}
	}, c.document.Get("documentElement"), "requestFullscreen")
}

func (c *Canvas) fillScreen(on bool) {
	if leave := c.wishes.leaveFullscreen; leave != nil {
		leave()
		c.wishes.leaveFullscreen = nil
	}
	if on {
		style := map[string]string{"max-width": "none", "max-height": "none", "margin": "0", "z-index": "2147483647"}
		maps.Copy(style, fillWindow)
		c.wishes.leaveFullscreen = restyle(c.element, style)
	}
}

// SetTitle implements [renderer.Window].
func (c *Canvas) SetTitle(title string) {
	if !c.hidden {
		c.document.Set("title", title)
	}
}

// SetVSync implements [renderer.Window]. A page is shown only in step with the display.
func (*Canvas) SetVSync(bool) {}

func (c *Canvas) clipboard() js.Value { return c.window.Get("navigator").Get("clipboard") }

// Copy implements [renderer.Window].
func (c *Canvas) Copy(text string) {
	c.wishes.uncopied = &text
	c.writeClipboard(text, func(_ js.Value, ok bool) {
		if ok && c.wishes.uncopied == &text {
			c.wishes.uncopied = nil
		}
	})
}

func (c *Canvas) writeClipboard(text string, done func(js.Value, bool)) {
	request(done, c.clipboard(), "writeText", text)
}

// Paste implements [renderer.Window].
func (c *Canvas) Paste() { request(c.pasted, c.clipboard(), "readText") }

func (c *Canvas) pasted(text js.Value, ok bool) {
	if ok && text.Truthy() {
		c.queue(renderer.Event{Kind: renderer.Pasted, Text: text.String()})
	}
}
