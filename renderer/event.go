package renderer

import "github.com/orrery-ecs/orrery/internal/format/enum"

// Event is one piece of raw input.
type Event struct {
	Kind EventKind
	// Key is set for KeyDown and KeyUp.
	Key Key
	// X and Y are set for CursorMoved and WheelTurned.
	X, Y float64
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
)

var eventKinds = enum.Names[EventKind]{
	"none", "keyDown", "keyUp", "cursorMoved", "wheelTurned", "focusLost", "closeRequested",
}

// String returns the name that files use.
func (k EventKind) String() string { return eventKinds.Name(k) }

// MarshalText writes the name.
func (k EventKind) MarshalText() ([]byte, error) { return eventKinds.Marshal(k) }

// UnmarshalText reads a name, in upper or lower case.
func (k *EventKind) UnmarshalText(text []byte) error { return eventKinds.Unmarshal(k, text) }
