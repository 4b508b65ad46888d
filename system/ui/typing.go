package ui

import (
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// field returns the focused control if that is a text field.
func (s *input) field() *TextField {
	if s.focused == nil {
		return nil
	}
	field, _ := s.focused.widget.(*TextField)
	return field
}

// isForField reports whether a focused field has a key to itself: all of the keyboard's but those
// that leave it or scroll, and the function keys.
func isForField(key renderer.Key) bool {
	switch key {
	case renderer.KeyTab, renderer.KeyEscape, renderer.KeyArrowUp, renderer.KeyArrowDown, renderer.KeyPageUp, renderer.KeyPageDown:
		return false
	}
	return key < renderer.KeyF13 && (key < renderer.KeyF1 || key > renderer.KeyF12)
}

// fieldKey does the shortcuts. What else a key does to a text comes as Typed, which repeats and follows the layout.
func (s *input) fieldKey(key renderer.Key) {
	// Windows reports AltGr, which types letters, as Control and Alt.
	command := s.isDown(renderer.KeyLeftControl, renderer.KeyRightControl, renderer.KeyLeftSuper, renderer.KeyRightSuper) &&
		!s.isDown(renderer.KeyLeftAlt, renderer.KeyRightAlt)
	switch {
	case isEnter(key):
		s.state.Keys.Entering = true
	case command && key == renderer.KeyA:
		s.field().selectAll()
	case command && (key == renderer.KeyC || key == renderer.KeyX):
		ed := newEditor(s.tree, s.field())
		if ed.selected() == "" {
			return
		}
		if !s.World().Repeating() {
			s.World().Window().Copy(ed.selected())
		}
		if key == renderer.KeyX {
			ed.replace("")
			s.tell(&Changed, s.focused)
		}
	}
}

// typed reports whether the widgets take what was typed or pasted.
func (s *input) typed(ev renderer.Event) bool {
	if s.field() != nil && ev.Key != renderer.KeyEnter && slices.Contains(s.news, news{&Submitted, s.focused.e}) {
		s.deliver() // The game is to read the line as it was at Enter, even in a slow frame.
		s.survey()
	}
	field := s.field()
	if field == nil {
		return s.wantsTyping()
	}
	ed, before := newEditor(s.tree, field), field.Text
	switch ev.Key {
	case 0:
		ed.insert(ev.Text)
	case renderer.KeyEnter:
		// A keyboard on the screen types it with no key. One that is held from elsewhere only repeats.
		if s.state.Keys.Entering || !s.isDown(renderer.KeyEnter, renderer.KeyNumpadEnter) {
			s.submit()
		}
	case renderer.KeyTab:
		if !s.isDown(renderer.KeyTab) {
			s.steer(renderer.KeyTab, true)
		}
	default:
		ed.press(ev.Key, s.shiftIsDown(), s.isDown(renderer.KeyLeftControl, renderer.KeyRightControl, renderer.KeyLeftAlt))
	}
	if field.Text != before {
		s.tell(&Changed, s.focused)
		s.tree.reveal(s.focused)
	}
	return true
}

func (s *input) submit() {
	s.state.Keys.Entering = false
	s.tell(&Submitted, s.focused)
	s.shortcut(renderer.KeyEnter)
}

func (s *input) followCaret() {
	if field := s.field(); field != nil {
		s.state.Shift = field.shift(s.tree, s.focused, s.state.Shift)
	}
}

// wantsTyping reports whether the window is to send text. A window drops what is typed before it is asked,
// so it is asked as soon as a click or a Tab could reach a field: the letters may come in the same frame.
// Not so after a touch, where asking brings up a keyboard on the screen.
func (s *input) wantsTyping() bool {
	isField := func(n *node) bool {
		if !n.works() {
			return false
		}
		_, ok := n.widget.(*TextField)
		return ok
	}
	switch {
	case isField(s.focused):
		return true
	case s.state.Pointer.Touched:
		return false
	case s.focused != nil:
		return slices.ContainsFunc(s.tree.live, isField)
	}
	return isField(s.hovered())
}
