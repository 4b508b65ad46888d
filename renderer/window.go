package renderer

import "github.com/orrery-ecs/orrery/internal/format/enum"

// Window is an optional ability of an adapter: what a game asks of its window while it
// runs. [As] finds it.
//
// A call only asks. What comes of it arrives as an [Event], so that a recording holds it.
// A browser grants some things only at the user's next click or key.
type Window interface {
	// SetCursor shows, hides or captures the cursor. See [CaptureBegan].
	SetCursor(mode CursorMode)
	// SetFullscreen fills the screen, or goes back to a window. See [FullscreenBegan].
	SetFullscreen(on bool)
	// SetTitle replaces the title.
	SetTitle(title string)
	// SetVSync sets whether Draw waits for the display. A browser always does.
	SetVSync(on bool)
	// SetTyping starts and stops [Typed] events, as while a text field has the focus. Keys
	// go down and up all the same.
	SetTyping(on bool)
	// Copy puts text on the clipboard.
	Copy(text string)
	// Paste asks for the clipboard's text, which comes as [Pasted] if there is any.
	Paste()
}

// CursorMode is how a window treats the cursor. Files hold its name.
type CursorMode uint8

const (
	// CursorVisible is an ordinary cursor.
	CursorVisible CursorMode = iota
	// CursorHidden is not seen over the window, and still has a place.
	CursorHidden
	// CursorCaptured is not seen and cannot leave, as for looking around. Only its motion counts.
	CursorCaptured
)

var cursorModes = enum.Names[CursorMode]{"visible", "hidden", "captured"}

// String returns the name that files use.
func (m CursorMode) String() string { return cursorModes.Name(m) }

// MarshalText writes the name.
func (m CursorMode) MarshalText() ([]byte, error) { return cursorModes.Marshal(m) }

// UnmarshalText reads a name, in upper or lower case.
func (m *CursorMode) UnmarshalText(text []byte) error { return cursorModes.Unmarshal(m, text) }
