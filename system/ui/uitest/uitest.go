// Package uitest works the controls of package ui in a test, as a player would.
//
//	w := worldtest.Config{Plugins: []world.Plugin{ui.Plugin()}}.New(t)
//	w.Spawn(ui.Menu(ui.TextField{Label: "Name"}, ui.Button{Label: "Play"}))
//
//	uitest.Type(t, w, "Name", "Zoë")
//	uitest.Click(t, w, "Play")
//
// Each function finds a control by its label, name or tag, scrolls it into view, sends input
// through the mock and plays the frames that this takes. It ends the test, and says why, if the
// control does not show, is disabled or is covered.
package uitest

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/internal/probe"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// Click clicks a control with the mouse, in one frame.
func Click(t testing.TB, w *worldtest.World, which string) {
	t.Helper()
	at := reach(t, w, which).Middle
	drag(w, at, at)
}

// Slide drags a slider to a value, in one frame.
func Slide(t testing.TB, w *worldtest.World, which string, value float64) {
	t.Helper()
	target := reach(t, w, which)
	if target.Knob == nil {
		t.Fatalf("uitest: %q is no Slider", which)
	}
	drag(w, target.Middle, target.Knob(value))
}

// Type clicks a text field and types in place of its text, in two frames. "\n" is Enter.
func Type(t testing.TB, w *worldtest.World, which, text string) {
	t.Helper()
	target := reach(t, w, which)
	if !entity.Has[ui.TextField](target.Entity) {
		t.Fatalf("uitest: %q is no TextField", which)
	}
	drag(w, target.Middle, target.Middle)
	w.Press(renderer.KeyLeftControl, renderer.KeyA)
	w.Release(renderer.KeyA, renderer.KeyLeftControl)
	w.Mock.Type("\b" + text)
	w.Step(1)
}

func reach(t testing.TB, w *worldtest.World, which string) probe.Target {
	t.Helper()
	find, err := world.Service[probe.Reach](w.World)
	if err != nil {
		t.Fatalf("uitest: the world has no controls; put ui.Plugin() among the Plugins of its worldtest.Config")
	}
	target, err := find(which)
	if err != nil {
		t.Fatalf("uitest: %v", err)
	}
	if w.Input().CursorCaptured() || w.Mock.WindowState().Cursor == renderer.CursorCaptured { // or about to be
		w.Mock.Send(renderer.Event{Kind: renderer.CaptureEnded})
	}
	return target
}

func drag(w *worldtest.World, from, to mgl64.Vec2) {
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: from[0], Y: from[1]})
	w.Press(renderer.MouseLeft)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: to[0], Y: to[1]})
	w.Release(renderer.MouseLeft)
	w.Step(1)
}
