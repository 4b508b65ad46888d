package ui

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
)

type keyState struct {
	// Repeats is the key that acts again in Wait seconds, if it is still down. Fresh says that it has just gone down.
	Repeats renderer.Key
	Wait    float64
	Fresh   bool
	// Presses is the key that holds the control Pressed down.
	Presses renderer.Key
	Pressed entity.ID
	// Entering says that Enter went down in the focused field, and has yet to be typed.
	Entering bool
}

const repeatDelay, repeatEvery = 0.4, 0.09

func isMouse(key renderer.Key) bool { return key >= renderer.MouseLeft && key <= renderer.Mouse8 }

func isStick(key renderer.Key) bool {
	return key >= renderer.PadLeftStickUp && key <= renderer.PadLeftStickRight
}

func isEnter(key renderer.Key) bool {
	return key == renderer.KeyEnter || key == renderer.KeyNumpadEnter
}

func confirms(key renderer.Key) bool {
	return isEnter(key) || key == renderer.KeySpace || key == renderer.PadSouth
}

func wayOf(key renderer.Key) way {
	switch key {
	case renderer.KeyArrowUp, renderer.PadUp, renderer.PadLeftStickUp:
		return up
	case renderer.KeyArrowDown, renderer.PadDown, renderer.PadLeftStickDown:
		return down
	case renderer.KeyArrowLeft, renderer.PadLeft, renderer.PadLeftStickLeft:
		return left
	case renderer.KeyArrowRight, renderer.PadRight, renderer.PadLeftStickRight:
		return right
	}
	return nowhere
}

// isDown reports whether one of the keys is down, whoever has it.
func (s *input) isDown(keys ...renderer.Key) bool {
	in := s.Input()
	return slices.ContainsFunc(keys, func(key renderer.Key) bool { return in.Held(key) || in.Taken(key) })
}

func (s *input) shiftIsDown() bool { return s.isDown(renderer.KeyLeftShift, renderer.KeyRightShift) }

// keyDown reports whether the widgets take a key, or a control of a gamepad.
func (s *input) keyDown(key renderer.Key) bool {
	k := &s.state.Keys
	switch {
	case s.field() != nil && isForField(key):
		s.fieldKey(key)
	case !s.focusUses(key) && s.shortcut(key):
	case s.focused != nil && confirms(key):
		if s.field() != nil {
			s.submit()
		} else {
			s.press(s.focused, key)
		}
	case s.focused != nil && (key == renderer.KeyTab || wayOf(key) != nowhere), s.scrollsBy(key) != 0:
		// A stick that leans one way and then a little to the side means the first.
		if veers := isStick(key) && isStick(k.Repeats) && wayOf(key).sideways != wayOf(k.Repeats).sideways; !veers || !s.isDown(k.Repeats) {
			k.Repeats, k.Wait, k.Fresh = key, repeatDelay, true
			s.steer(key, true)
		}
	case s.focused != nil && s.tree.modal == nil && (key == renderer.KeyEscape || key == renderer.PadEast):
		s.focus(nil)
	default:
		return false
	}
	return true
}

// focusUses reports whether a key works the focused control, which then comes before any button's Keys.
func (s *input) focusUses(key renderer.Key) bool {
	if s.focused == nil {
		return false
	}
	if _, slides := s.focused.widget.(*Slider); slides {
		return wayOf(key).sideways
	}
	return confirms(key)
}

func (s *input) press(n *node, key renderer.Key) {
	s.state.Keys.Presses, s.state.Keys.Pressed = key, n.e.ID()
	s.activate(n)
}

// shortcut clicks the topmost button that has a key among its Keys, if there is one.
func (s *input) shortcut(key renderer.Key) bool {
	for _, n := range slices.Backward(s.tree.live) {
		if b, ok := n.widget.(*Button); ok && n.works() && slices.Contains(b.Keys, key) {
			s.press(n, key)
			return true
		}
	}
	return false
}

// scrolled returns the panel that the keys scroll: the nearest around the focus that can, or else the first in a modal one.
func (s *input) scrolled() *node {
	for n := s.focused; n != nil; n = n.parent {
		if n.overflow > 0 {
			return n
		}
	}
	if m := s.tree.modal; m != nil {
		for _, n := range s.tree.nodes[m.first : m.last+1] {
			if n.overflow > 0 {
				return n
			}
		}
	}
	return nil
}

// scrollsBy returns how far a key scrolls, or 0 if it is not for that or there is nothing to scroll.
func (s *input) scrollsBy(key renderer.Key) float64 {
	n := s.scrolled()
	switch to := wayOf(key); {
	case n == nil:
	case key == renderer.KeyPageUp:
		return -0.8 * n.box.h
	case key == renderer.KeyPageDown:
		return 0.8 * n.box.h
	case key == renderer.PadRightStickUp:
		return -s.tree.scrollStep()
	case key == renderer.PadRightStickDown:
		return s.tree.scrollStep()
	case s.focused == nil && !to.sideways:
		return to.sign * s.tree.scrollStep()
	}
	return 0
}

// steer does what a key that repeats does. The focus goes round only at the first stroke.
func (s *input) steer(key renderer.Key, first bool) {
	if points := s.scrollsBy(key); points != 0 {
		s.tree.scrollBy(s.scrolled(), points)
		return
	}
	if s.focused == nil {
		return
	}
	slider, _ := s.focused.widget.(*Slider)
	switch to := wayOf(key); {
	case key == renderer.KeyTab && s.shiftIsDown():
		s.focus(s.tree.next(s.focused, -1))
	case key == renderer.KeyTab:
		s.focus(s.tree.next(s.focused, 1))
	case to.sideways && slider != nil:
		if slider.nudge(to.sign) {
			s.tell(&Changed, s.focused)
		}
	case to != nowhere:
		s.move(to, first)
	}
}

func (s *input) repeat() {
	switch k := &s.state.Keys; {
	case k.Repeats == 0:
	case !s.Input().Taken(k.Repeats):
		k.Repeats = 0
	case k.Fresh:
		k.Fresh = false
	default:
		if k.Wait -= s.dt; k.Wait <= 0 {
			k.Wait = max(k.Wait+repeatEvery, 0)
			s.steer(k.Repeats, false)
		}
	}
}
