package ui_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func TestAnOrbitHasTheCursorBackAfterAMenu(t *testing.T) {
	for _, pauses := range []bool{false, true} {
		g := newGame(t)
		orbit := entity.Get[render.Orbit](g.show(render.Orbit{MouseLook: 1}))
		require.NoError(t, g.AddScene(world.Scene{Name: "bag", Pauses: pauses, Enter: func(w *world.World) error {
			w.Spawn(ui.Menu(ui.Button{Label: "Close", Keys: back}))
			ui.OnClick(w, "Close", w.PopScene)
			return nil
		}}))
		for _, leave := range []func(){func() { uitest.Click(t, g.World, "Close") }, func() { g.keys(renderer.KeyEscape) }} {
			require.NoError(t, g.PushScene("bag"))
			g.Step(3)
			require.False(t, g.Input().CursorCaptured())
			leave()
			g.Step(3)
			require.True(t, g.Input().CursorCaptured(), "pauses: %v", pauses)
			yaw := orbit.Yaw
			g.send(renderer.CursorShifted, image.Pt(9, 0))
			g.Step(1)
			assert.Less(t, orbit.Yaw, yaw)
		}
	}
}

func TestAnOrbitHasTheCursorBackAfterARewindThroughAMenu(t *testing.T) {
	for _, pauses := range []bool{false, true} {
		g := newGame(t)
		g.show(render.Orbit{MouseLook: 1})
		require.NoError(t, g.AddScene(world.Scene{Name: "bag", Pauses: pauses, Enter: func(w *world.World) error {
			w.Spawn(ui.Menu(buttons("Close")...))
			return nil
		}}))
		history, err := rewind.NewHistory(g.World.World, 1<<24)
		require.NoError(t, err)
		g.Step(5)
		require.NoError(t, g.PushScene("bag"))
		g.Step(5)
		require.NoError(t, g.PopScene())
		g.Step(5)

		for range 13 {
			require.NoError(t, history.Back(1))
			g.Step(1)
		}
		g.Step(3)

		assert.True(t, g.Input().CursorCaptured(), "pauses: %v", pauses)
	}
}

func TestAnOrbitBehindATitleMenuLeavesTheCursorAlone(t *testing.T) {
	g := newGame(t)
	g.Spawn(render.Orbit{MouseLook: 1})
	g.Spawn(ui.Menu(buttons("Play")...))
	for range 3 {
		g.Step(1)
		assert.False(t, g.Input().CursorCaptured())
	}
}

func TestAFieldHasAllThatIsTypedFromTheFrameInWhichItOpens(t *testing.T) {
	for name, field := range map[string]any{
		"in a menu":         ui.Menu(ui.TextField{Label: "Name"}),
		"given the focus":   entity.NewPrefab(ui.TextField{Label: "Name"}, ui.Focused{}),
		"a Tab from a menu": ui.Menu(ui.Button{Label: "Back"}, ui.TextField{Label: "Name"}),
	} {
		g := newGame(t)
		require.NoError(t, g.AddSystem(system.Func("opener", func(s *system.Setup) error {
			s.On(world.Update, func(float64) {
				if s.Input().JustPressed(renderer.KeyT) {
					g.Spawn(field)
				}
			})
			return nil
		})))
		g.keys(renderer.KeyT)
		g.Press(renderer.KeyTab)
		g.write(hero)
		assert.Equal(t, hero, get[ui.TextField](g, "Name").Text, name)
	}
}

func TestAFieldInANewSceneHasAllThatIsTyped(t *testing.T) {
	g := newGame(t)
	require.NoError(t, g.AddScene(world.Scene{Name: "name", Enter: func(w *world.World) error {
		w.Spawn(ui.Menu(ui.TextField{Label: "Name"}))
		return nil
	}}))
	g.show(ui.Menu(buttons("New game")...))
	ui.OnClick(g.World.World, "New game", func() error { return g.PushScene("name") })
	g.keys(renderer.KeyEnter)
	g.write(hero)
	assert.Equal(t, hero, get[ui.TextField](g, "Name").Text)
}

func TestAButtonsKeysWorkUnlessTheFocusedControlUsesThem(t *testing.T) {
	g := newGame(t)
	g.show(ui.Menu(
		ui.Slider{Label: "Volume"}, ui.Toggle{Label: "Shadows"},
		ui.Button{Label: "OK", Keys: []renderer.Key{renderer.KeyEnter}},
		ui.Button{Label: "Next", Keys: []renderer.Key{renderer.KeyArrowRight, renderer.KeyTab}},
	))
	g.keys(renderer.KeyArrowRight, renderer.KeyEnter, renderer.KeyTab)
	assert.Equal(t, []string{"changed Volume", "clicked OK", "clicked Next"}, g.events())
	g.keys(renderer.KeyArrowDown, renderer.KeyEnter, renderer.KeyArrowRight)
	assert.Equal(t, []string{"changed Shadows", "clicked Next"}, g.events())
	assert.Empty(t, g.got)
}

func TestAClickGoesByTheLabelThatThePlayerSaw(t *testing.T) {
	g := newGame(t)
	button := entity.Get[ui.Button](g.show(ui.Button{Label: "Mute"}))
	ui.OnClick(g.World.World, "Mute", func() error { button.Label = "Unmute"; return nil })
	ui.OnClick(g.World.World, "Unmute", func() error { button.Label = "Mute"; return nil })
	uitest.Click(t, g.World, "Mute")
	require.Equal(t, "Unmute", button.Label)
	uitest.Click(t, g.World, "Unmute")
	assert.Equal(t, "Mute", button.Label)
}

func TestAnInterceptorMayRemoveWhatAHandHolds(t *testing.T) {
	g := newGame(t)
	g.show(ui.Slider{Label: "Zoom"})
	g.send(renderer.CursorMoved, g.middle("Zoom"))
	g.Press(renderer.MouseLeft)
	g.Step(1)
	g.InterceptInput(func(ev renderer.Event) bool {
		if ev.Key == renderer.KeyF1 {
			g.find("Zoom").Destroy()
			assert.Zero(t, ui.Find(g.World.World, "Zoom"))
		}
		return false
	})
	g.events()
	g.Press(renderer.KeyW, renderer.KeyF1)
	g.send(renderer.CursorMoved, beside)
	g.Step(1)
	assert.Empty(t, g.events())
}
