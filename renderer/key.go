package renderer

import "github.com/orrery-ecs/orrery/internal/format/enum"

// Key is a key, a mouse button or a control of a gamepad.
// Keys are named by their place on a US
// keyboard, so KeyW, KeyA, KeyS and KeyD are a cluster on every layout. 0 is
// none, and the values never change. In text a Key is the name of its constant
// without "Key": "A", "1", "ArrowUp", "MouseLeft".
type Key uint8

// The keys and mouse buttons.
const (
	KeyA Key = iota + 1
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyArrowUp
	KeyArrowDown
	KeyArrowLeft
	KeyArrowRight
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeySemicolon
	KeyApostrophe
	KeyBackquote
	KeyComma
	KeyPeriod
	KeySlash
	KeyCapsLock
	KeyNumLock
	KeyScrollLock
	KeyPrintScreen
	KeyPause
	KeyMenu
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyNumpadAdd
	KeyNumpadEnter
	MouseLeft
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
	Mouse6
	Mouse7
	Mouse8
	KeyIntlBackslash // the <> key of ISO keyboards, beside the left Shift
	KeyNumpadEqual
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
	KeyF25
)

// The controls of a gamepad, named by their place. They come in [PadChanged].
const (
	PadSouth Key = iota + KeyF25 + 1 // A on an Xbox pad, and the cross on a PlayStation's
	PadEast
	PadWest
	PadNorth
	PadLeftBumper
	PadRightBumper
	PadLeftTrigger
	PadRightTrigger
	PadSelect
	PadStart
	PadHome
	PadLeftStick // pressed in
	PadRightStick
	PadUp // the cross of four buttons
	PadDown
	PadLeft
	PadRight
	PadLeftStickUp
	PadLeftStickDown
	PadLeftStickLeft
	PadLeftStickRight
	PadRightStickUp
	PadRightStickDown
	PadRightStickLeft
	PadRightStickRight
)

var keys = enum.Names[Key]{
	"None", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R",
	"S", "T", "U", "V", "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "F1",
	"F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "Space", "Enter", "Escape",
	"Tab", "Backspace", "Insert", "Delete", "Home", "End", "PageUp", "PageDown", "ArrowUp",
	"ArrowDown", "ArrowLeft", "ArrowRight", "LeftShift", "RightShift", "LeftControl", "RightControl",
	"LeftAlt", "RightAlt", "LeftSuper", "RightSuper", "Minus", "Equal", "LeftBracket", "RightBracket",
	"Backslash", "Semicolon", "Apostrophe", "Backquote", "Comma", "Period", "Slash", "CapsLock",
	"NumLock", "ScrollLock", "PrintScreen", "Pause", "Menu", "Numpad0", "Numpad1", "Numpad2",
	"Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9", "NumpadDecimal",
	"NumpadDivide", "NumpadMultiply", "NumpadSubtract", "NumpadAdd", "NumpadEnter", "MouseLeft",
	"MouseRight", "MouseMiddle", "MouseBack", "MouseForward", "Mouse6", "Mouse7", "Mouse8",
	"IntlBackslash", "NumpadEqual", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21",
	"F22", "F23", "F24", "F25",
	"PadSouth", "PadEast", "PadWest", "PadNorth", "PadLeftBumper", "PadRightBumper",
	"PadLeftTrigger", "PadRightTrigger", "PadSelect", "PadStart", "PadHome", "PadLeftStick",
	"PadRightStick", "PadUp", "PadDown", "PadLeft", "PadRight", "PadLeftStickUp",
	"PadLeftStickDown", "PadLeftStickLeft", "PadLeftStickRight", "PadRightStickUp", "PadRightStickDown", "PadRightStickLeft",
	"PadRightStickRight",
}

// String returns the name that files use.
func (k Key) String() string { return keys.Name(k) }

// MarshalText writes the name.
func (k Key) MarshalText() ([]byte, error) { return keys.Marshal(k) }

// UnmarshalText reads a name, in upper or lower case.
func (k *Key) UnmarshalText(text []byte) error { return keys.Unmarshal(k, text) }
