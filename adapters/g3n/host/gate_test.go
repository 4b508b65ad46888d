//go:build cgo && linux

package host_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/g3n/engine/gui"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

func presses(events []renderer.Event) (list []string) {
	for _, e := range events {
		switch e.Kind {
		case renderer.KeyDown:
			list = append(list, "+"+e.Key.String())
		case renderer.KeyUp:
			list = append(list, "-"+e.Key.String())
		case renderer.WheelTurned:
			list = append(list, "wheel")
		case renderer.Typed:
			list = append(list, "typed "+e.Text)
		default:
		}
	}
	return list
}

// hears returns what the world gets of some commands. A move to the window's corner marks their end.
func (s subject) hears(commands string) []string {
	s.t.Helper()
	s.xdotool(commands + " mousemove --window WINDOW 300 220")
	width, _ := s.Size()
	ratio := float64(s.picture().Rect.Dx() / width)
	end := renderer.Event{Kind: renderer.CursorMoved, X: 300 / ratio, Y: 220 / ratio}
	events := s.until(func(events []renderer.Event) bool { return slices.Contains(events, end) })
	s.xdotool("mousemove --window WINDOW 290 210")
	return presses(events)
}

func TestWhatAPanelTakesDoesNotReachTheWorld(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	s := open(t)
	field, button, clicks := gui.NewEdit(100, ""), gui.NewButton("Press me"), 0
	button.SetPosition(0, 100)
	button.Subscribe(gui.OnClick, func(string, any) { clicks++ })
	s.Scene().Add(field).Add(button)
	moveTo := func(x, y int) string { return fmt.Sprint(" mousemove --window WINDOW ", x, " ", y, " ") }
	onField, onButton, beside := moveTo(20, 8), moveTo(20, 108), moveTo(200, 150)
	click := []string{"+MouseLeft", "-MouseLeft"}

	assert.Equal(t, append(click, "wheel", "+A", "-A"), s.hears(beside+"click 1 click 4 key a"))
	assert.Empty(t, s.hears(onButton+"click 1 click 4"))
	assert.Equal(t, 1, clicks)

	s.SetTyping(true)
	assert.Empty(t, s.hears(onField+"click 1 key h key i key x key BackSpace"))
	assert.Equal(t, "hi", field.Text())
	assert.Equal(t, append(click, "+B", "typed b", "-B"), s.hears(beside+"click 1 key b"), "a click beside it takes the focus")
	s.SetTyping(false)

	assert.Equal(t, []string{"+LeftShift", "-LeftShift"}, s.hears("keydown Shift_L"+onField+"click 1 keyup Shift_L"),
		"a key that is held as the focus goes does not stick")
	assert.Equal(t, click, s.hears("keydown Shift_L"+beside+"click 1 keyup Shift_L"), "nor does one come up that never went down")
	assert.Equal(t, click, s.hears(beside+"mousedown 1"+onButton+"mouseup 1"), "a drag may end on a panel")
	assert.Empty(t, s.hears(onButton+"mousedown 1"+beside+"mouseup 1"))

	s.xdotool(onButton)
	s.until(func(events []renderer.Event) bool {
		return slices.Contains(events, renderer.Event{Kind: renderer.CursorMoved, X: 20, Y: 108})
	})
	s.SetCursor(renderer.CursorCaptured)
	s.until(func(events []renderer.Event) bool {
		return slices.Contains(events, renderer.Event{Kind: renderer.CaptureBegan})
	})
	s.xdotool("mousemove_relative 1 1 click 1")
	captured := s.until(func(events []renderer.Event) bool { return len(presses(events)) == 2 })
	assert.Equal(t, click, presses(captured), "a captured cursor is on no panel")
	assert.Equal(t, 1, clicks)
	s.SetCursor(renderer.CursorVisible)
	s.until(func(events []renderer.Event) bool {
		return slices.Contains(events, renderer.Event{Kind: renderer.CaptureEnded})
	})
	assert.Empty(t, s.hears("click 1"), "a freed one is back on the button")
	assert.Equal(t, 2, clicks)
}
