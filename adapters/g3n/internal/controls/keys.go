//go:build cgo

package controls

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

// Key returns our name for a key of GLFW, or 0.
func Key(key glfw.Key) renderer.Key { return keys[key] }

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
