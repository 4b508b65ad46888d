package uitest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// stopper makes a panic of a failure.
type stopper struct{ testing.TB }

func (stopper) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

var withUI = worldtest.Config{Plugins: []world.Plugin{ui.Plugin()}}

func TestControlsAreWorkedWhereverTheyAreScrolled(t *testing.T) {
	w := withUI.New(t)
	w.Window().SetCursor(renderer.CursorCaptured)
	w.Spawn(ui.Panel{}.With(ui.TextField{Label: "Name", Text: "Ada"}, ui.Size{Height: 2000}, ui.Slider{Label: "Age", Max: 90}, ui.Label{Text: "Age"}))
	w.Step(1)

	uitest.Slide(t, w, "Age", 37)
	uitest.Type(t, w, "Name", "Zoë")

	assert.InDelta(t, 37, entity.Get[ui.Slider](ui.Find(w.World, "Age")).Value, 0)
	assert.Equal(t, "Zoë", entity.Get[ui.TextField](ui.Find(w.World, "Name")).Text)
}

func TestAClickLandsThoughTheCursorIsAboutToBeCaptured(t *testing.T) {
	w := withUI.New(t)
	w.Spawn(ui.Column(ui.Button{Label: "Play"}))
	clicks := worldtest.Collect(w, ui.Clicked)
	w.Step(1)
	w.Window().SetCursor(renderer.CursorCaptured)

	uitest.Click(t, w, "Play")

	assert.Len(t, *clicks, 1)
}

func TestAControlOutOfReachEndsTheTestWithTheReason(t *testing.T) {
	w, stop := withUI.New(t), stopper{t}
	w.Spawn(ui.Column(ui.Button{Label: "Play"}, ui.Button{Label: "Load", Disabled: true}))
	fails := func(want string, do func()) {
		t.Helper()
		assert.PanicsWithValue(t, "uitest: "+want, do)
	}
	fails(`no control that shows is called "Paly"; there are ["Play" "Load"]`, func() { uitest.Click(stop, w, "Paly") })
	fails(`"Load" is disabled`, func() { uitest.Click(stop, w, "Load") })
	fails(`"Play" is no Slider`, func() { uitest.Slide(stop, w, "Play", 1) })
	fails(`"Play" is no TextField`, func() { uitest.Type(stop, w, "Play", "x") })
	w.Spawn(ui.Panel{}, ui.Size{Grow: 1})
	fails(`"Play" is covered by another widget, or off the screen`, func() { uitest.Click(stop, w, "Play") })
	w.Spawn(ui.Menu())
	fails(`"Play" is under a modal panel or a pushed scene`, func() { uitest.Click(stop, w, "Play") })
	assert.Panics(t, func() { uitest.Click(stop, worldtest.New(t), "Play") })
}
