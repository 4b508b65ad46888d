package frozen

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func menuWorld(t *testing.T) *worldtest.World {
	return worldtest.Config{Plugins: []world.Plugin{ui.Plugin()}}.New(t)
}

// gestureSave was made just after a click, with keys held and a finger on a button.
func gestureSave(t *testing.T) []byte {
	return frozenFile(t, "v2.gesture.save", func() []byte {
		w := menuWorld(t)
		w.Spawn(ui.Menu(ui.TextField{Label: "Name", Text: "Ann"}, ui.Button{Label: "Go"}, ui.Button{Label: "Stay"}))
		uitest.Click(t, w, "Name")
		width, height := w.Mock.Size()
		w.Mock.Send(renderer.Event{Kind: renderer.TouchBegan, Index: 2, X: float64(width / 2), Y: float64(height / 2)})
		w.Step(1)
		w.Press(renderer.KeyArrowDown)
		w.Step(1)
		w.Press(renderer.KeySpace)
		w.Step(1)
		return written(t, w.World)
	})
}

func TestV2SaveInMidGestureLeavesNothingHeld(t *testing.T) {
	tap := func(w *worldtest.World) {
		width, height := w.Mock.Size()
		for _, kind := range []renderer.EventKind{renderer.TouchBegan, renderer.TouchEnded} {
			w.Mock.Send(renderer.Event{Kind: kind, X: float64(width / 2), Y: float64(height / 2)})
			w.Step(1)
		}
	}
	for name, press := range map[string]func(*worldtest.World){"a tap": tap, "a click": func(w *worldtest.World) { uitest.Click(t, w, "Go") }} {
		w := menuWorld(t)
		clicks := worldtest.Collect(w, ui.Clicked)
		require.NoError(t, save.Read(w.World, bytes.NewReader(gestureSave(t))))
		var s story
		s.add("loaded", exactly, facts{})
		s[0].Facts.set("kept", keptValue(t, listed(t, written(t, w.World), "Kept")["ui.Input"]))
		s.check(t, "v2.gesture.want.json")

		w.Step(60)
		assert.Empty(t, *clicks)
		press(w)

		assert.Equal(t, []entity.ID{ui.Find(w.World, "Go").ID()}, *clicks, name)
	}
}
