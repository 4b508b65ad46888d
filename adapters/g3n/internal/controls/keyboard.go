//go:build cgo

package controls

import (
	"runtime"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

func (w *Window) listenToKeys() {
	var pressed glfw.KeyCallback
	pressed = w.glfw.SetKeyCallback(func(from *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if pressed != nil {
			pressed(from, key, scancode, action, mods)
		}
		w.offerKey(keys[key], action)
		if w.typing && action != glfw.Release {
			w.edit(key, mods)
		}
	})
	var typed glfw.CharCallback
	typed = w.glfw.SetCharCallback(func(from *glfw.Window, char rune) {
		if typed != nil {
			typed(from, char)
		}
		if w.typing {
			w.offer(renderer.Event{Kind: renderer.Typed, Text: string(char)})
		}
	})
	w.undo = append(w.undo, func() {
		w.glfw.SetKeyCallback(pressed)
		w.glfw.SetCharCallback(typed)
	})
}

func (w *Window) offerKey(key renderer.Key, action glfw.Action) {
	switch {
	case key == 0:
	case action == glfw.Press:
		w.offer(renderer.Event{Kind: renderer.KeyDown, Key: key})
	case action == glfw.Release:
		w.offer(renderer.Event{Kind: renderer.KeyUp, Key: key})
	}
}

// edit tells what a key that went down, or repeats, does to a text.
func (w *Window) edit(key glfw.Key, mods glfw.ModifierKey) {
	switch key {
	case glfw.KeyBackspace, glfw.KeyDelete, glfw.KeyEnter, glfw.KeyTab, glfw.KeyEscape, glfw.KeyHome, glfw.KeyEnd,
		glfw.KeyLeft, glfw.KeyRight, glfw.KeyUp, glfw.KeyDown:
		w.offer(renderer.Event{Kind: renderer.Typed, Key: keys[key]})
	case glfw.KeyKPEnter:
		w.offer(renderer.Event{Kind: renderer.Typed, Key: renderer.KeyEnter})
	default:
		if isPaste(key, mods) {
			paste(w.offer)
		}
	}
}

// isPaste reports whether this is the desktop's shortcut for pasting.
func isPaste(key glfw.Key, mods glfw.ModifierKey) bool {
	command := glfw.ModControl
	if runtime.GOOS == "darwin" {
		command = glfw.ModSuper
	}
	switch mods &^ (glfw.ModCapsLock | glfw.ModNumLock) {
	case glfw.ModShift:
		return key == glfw.KeyInsert
	case command, command | glfw.ModShift:
		return isV(key)
	}
	return false
}

// isV follows the layout, as shortcuts do. One that is not Latin has V where a US keyboard does.
func isV(key glfw.Key) bool {
	if key == glfw.KeyUnknown {
		return false
	}
	name := glfw.GetKeyName(key, 0)
	latin := len(name) == 1 && name[0] < utf8.RuneSelf
	return name == "v" || !latin && key == glfw.KeyV
}

func paste(tell func(renderer.Event)) {
	if text := glfw.GetClipboardString(); text != "" {
		tell(renderer.Event{Kind: renderer.Pasted, Text: forC(text)})
	}
}

// SetTyping implements [renderer.Window].
func (w *Window) SetTyping(on bool) { w.do(func() { w.typing = on }) }

// Copy implements [renderer.Window].
func (w *Window) Copy(text string) { w.do(func() { glfw.SetClipboardString(forC(text)) }) }

// Paste implements [renderer.Window].
func (w *Window) Paste() { w.do(func() { paste(w.queue) }) }
