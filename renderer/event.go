package renderer

import "github.com/orrery-ecs/orrery/internal/format/enum"

// Event is one piece of raw input.
type Event struct {
	Kind EventKind
	// Key is set for KeyDown, KeyUp and PadChanged, and for an editing key that is Typed.
	Key Key
	// Index tells gamepads apart, and fingers. Each new one has the lowest that is free.
	Index uint8 `json:",omitempty"`
	// X and Y are a place, a motion or a value, as the kind says.
	X, Y float64
	// Text is set for Typed, Pasted and PadConnected.
	Text string `json:",omitempty"`
}

// EventKind says what an [Event] reports. The values never change.
type EventKind uint8

// The kinds of event. 0 is none.
const (
	// KeyDown is a key or mouse button going down. A held key does not repeat.
	KeyDown EventKind = iota + 1
	// KeyUp is a key or mouse button coming up.
	KeyUp
	// CursorMoved gives the cursor's new place, in screen points.
	CursorMoved
	// WheelTurned gives notches turned: Y is positive away from the user, and X
	// is the sideways scroll.
	WheelTurned
	// FocusLost means that input now goes elsewhere. Take every key as released.
	FocusLost
	// CloseRequested means that the user asked to close the window. It stays open
	// until Close.
	CloseRequested
	// CursorShifted gives the mouse's motion in screen points, in place of CursorMoved,
	// while the cursor is captured.
	CursorShifted
	// CaptureBegan and CaptureEnded tell when the cursor really is [CursorCaptured]. A
	// browser grants that only after a click, and ends it on Escape.
	CaptureBegan
	CaptureEnded
	// FullscreenBegan and FullscreenEnded tell the same of the full screen.
	FullscreenBegan
	FullscreenEnded
	// Typed comes after [Window.SetTyping]. It has Text, as the keyboard's layout makes it,
	// or else an editing Key: Backspace, Delete, Enter, Tab, Escape, Home, End or an arrow.
	// Both repeat while the key is held.
	Typed
	// Pasted has the Text of the clipboard. It answers [Window.Paste], and the user's own
	// shortcut while typing.
	Pasted
	// PadConnected has a gamepad's Index, and its name as Text. Its controls are at 0.
	PadConnected
	// PadDisconnected has the Index of one that is gone.
	PadDisconnected
	// PadChanged gives the new value X of the control Key of the gamepad Index, from 0 to 1,
	// with no dead zone. A stick is four controls, one for each way.
	PadChanged
	// TouchBegan, TouchMoved and TouchEnded give the place of the finger Index, in screen
	// points. A finger that touches alone also acts as the cursor and [MouseLeft].
	TouchBegan
	TouchMoved
	TouchEnded
)

var eventKinds = enum.Names[EventKind]{
	"none", "keyDown", "keyUp", "cursorMoved", "wheelTurned", "focusLost", "closeRequested",
	"cursorShifted", "captureBegan", "captureEnded", "fullscreenBegan", "fullscreenEnded", "typed", "pasted",
	"padConnected", "padDisconnected", "padChanged", "touchBegan", "touchMoved", "touchEnded",
}

// String returns the name that files use.
func (k EventKind) String() string { return eventKinds.Name(k) }

// MarshalText writes the name.
func (k EventKind) MarshalText() ([]byte, error) { return eventKinds.Marshal(k) }

// UnmarshalText reads a name, in upper or lower case.
func (k *EventKind) UnmarshalText(text []byte) error { return eventKinds.Unmarshal(k, text) }
