package world

import "github.com/orrery-ecs/orrery/renderer"

// Window returns what a game can ask of its window, such as to capture the cursor. What
// comes of it shows in [World.Input], in a later frame. It is never nil: on a headless world,
// or with an adapter that is no [renderer.Window], asking does nothing.
func (w *World) Window() renderer.Window {
	w.store.CheckSerial("Window")
	if w.window == nil {
		var found bool
		if w.window, found = renderer.As[renderer.Window](w.renderer); !found {
			w.window = noWindow{}
		}
	}
	return w.window
}

type noWindow struct{}

func (noWindow) SetCursor(renderer.CursorMode) {}
func (noWindow) SetFullscreen(bool)            {}
func (noWindow) SetTitle(string)               {}
func (noWindow) SetVSync(bool)                 {}
func (noWindow) SetTyping(bool)                {}
func (noWindow) Copy(string)                   {}
func (noWindow) Paste()                        {}
