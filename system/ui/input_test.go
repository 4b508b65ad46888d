package ui_test

import (
	"errors"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var beside = image.Pt(1200, 700)

func TestPlayStartsTheGame(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{ui.Plugin()}}.New(t)
	require.NoError(t, w.AddScene(new(Settings).scenes()...))
	require.NoError(t, w.SwitchScene("title"))

	uitest.Click(t, w, "Play")

	assert.Equal(t, "play", w.Scene())
}

func TestMenusWorkInAPauseAndComeBackWithTheirFocus(t *testing.T) {
	g, settings := newGame(t), &Settings{Name: "Ada"}
	require.NoError(t, g.AddScene(settings.scenes()...))
	require.NoError(t, g.PushScene("pause"))
	g.SetTimeScale(0)
	uitest.Click(t, g.World, "Settings")
	uitest.Type(t, g.World, "Name", "Zoë")
	uitest.Slide(t, g.World, "Volume", 0.3)
	uitest.Click(t, g.World, "Full screen")
	g.click(g.middle("Resume").Add(image.Pt(0, 1000)))
	g.keys(renderer.KeyEscape, renderer.KeyEscape)
	g.Step(1)

	assert.Equal(t, Settings{Name: "Zoë", Volume: 0.3}, *settings)
	assert.True(t, g.Mock.WindowState().Fullscreen)
	assert.False(t, g.Mock.WindowState().Typing)
	assert.Equal(t, []string{"pause"}, g.SceneStack())
	assert.True(t, g.focused("Settings"))
}

func TestEachSceneHearsItsOwnButtons(t *testing.T) {
	g := newGame(t)
	for _, name := range []string{"a", "b"} {
		require.NoError(t, g.AddScene(world.Scene{Name: name, Enter: func(w *world.World) error {
			w.Spawn(ui.Button{Label: "Back"})
			ui.OnClick(w, "Back", func() error { return errors.New("from " + name) })
			return nil
		}}))
		require.NoError(t, g.PushScene(name))
	}
	err := g.CatchErrors(func() { uitest.Click(t, g.World, "Back") })
	require.ErrorContains(t, err, `the button "Back": from b`)
	assert.NotContains(t, err.Error(), "from a")
}

func TestAHUDTakesOnlyTheClicksOnIt(t *testing.T) {
	g := newGame(t)
	g.show(ui.Row(ui.Label{Text: "Score"}, ui.Panel{}.With(ui.Button{Label: "Map"}, ui.Button{Label: "Shop", Disabled: true})))
	g.click(g.middle("Map"))
	g.click(g.middle("Shop"))
	g.click(g.box("Map").Min.Sub(image.Pt(5, 5)))
	g.keys(renderer.MouseRight)
	g.swipe(g.middle("Map"))
	assert.Equal(t, []string{"clicked Map", "clicked Map"}, g.events())
	assert.Empty(t, g.got)

	g.click(g.middle("Score"))
	g.keys(renderer.KeySpace)
	g.swipe(beside)
	assert.Equal(t, []renderer.Key{renderer.MouseLeft, renderer.KeySpace, renderer.MouseLeft}, g.got)
	assert.Empty(t, g.events())
}

func TestAButtonShowsItsStateAndIsClickedOnlyIfLetGoOnIt(t *testing.T) {
	g := newGame(t)
	g.show(ui.Button{Label: "Go"})
	plain := g.face("Go").Color
	g.send(renderer.CursorMoved, g.middle("Go"))
	g.Step(1)
	hovered := g.face("Go").Color
	g.Press(renderer.MouseLeft)
	g.Step(1)
	assert.NotEqual(t, plain, hovered)
	assert.NotContains(t, []renderer.Color{plain, hovered}, g.face("Go").Color)

	g.send(renderer.CursorMoved, beside)
	g.Release(renderer.MouseLeft)
	g.Step(1)
	assert.Zero(t, g.Input().CursorDelta(), "a drag from a widget turns no camera")

	g.send(renderer.CursorMoved, g.middle("Go"))
	g.Press(renderer.MouseLeft)
	g.Mock.Send(renderer.Event{Kind: renderer.FocusLost})
	g.Release(renderer.MouseLeft)
	g.Step(1)
	assert.Empty(t, g.events())
}

func TestNoKeySticksAsAMenuComesAndGoes(t *testing.T) {
	g := newGame(t)
	g.Press(renderer.KeyArrowUp)
	g.Step(1)
	menu := g.show(ui.Menu(buttons("Resume")...))
	g.Release(renderer.KeyArrowUp)
	g.Press(renderer.KeySpace)
	g.Step(1)
	assert.False(t, g.Input().Held(renderer.KeyArrowUp))

	menu.Destroy()
	g.Step(2)
	assert.False(t, g.Input().Held(renderer.KeySpace), "the press that resumed is no jump")
	g.Release(renderer.KeySpace)
	g.keys(renderer.KeySpace)
	assert.Equal(t, []renderer.Key{renderer.KeyArrowUp, renderer.KeySpace}, g.got)
	assert.Equal(t, []string{"clicked Resume"}, g.events())
}

func TestKeysMoveTheFocusByPlaceAndPassOverTheDisabled(t *testing.T) {
	g := newGame(t)
	g.show(ui.Menu(ui.Row(buttons("A", "B")...), ui.Panel{Disabled: true}.With(buttons("X")...), ui.Row(buttons("C", "D")...)))
	for _, step := range []struct {
		key renderer.Key
		to  string
	}{
		{renderer.KeyArrowLeft, "A"}, {renderer.KeyArrowRight, "B"}, {renderer.KeyArrowDown, "D"}, {renderer.KeyArrowDown, "B"},
		{renderer.KeyTab, "C"}, {renderer.KeyArrowUp, "A"}, {renderer.KeyArrowUp, "C"},
	} {
		g.keys(step.key)
		require.True(t, g.focused(step.to), step)
		assert.Positive(t, g.face(step.to).BorderWidth)
	}
	assert.Empty(t, g.got)
	g.with(renderer.KeyLeftShift, renderer.KeyTab)
	assert.True(t, g.focused("B"))
	assert.Positive(t, g.face("X").Transparency)
}

func TestTheGameGivesAndTakesTheFocus(t *testing.T) {
	g := newGame(t)
	g.show(ui.Row(buttons("A", "B")...))
	entity.Add(g.find("A"), ui.Focused{})
	g.keys(renderer.KeyEnter)
	entity.Add(g.find("B"), ui.Focused{})
	g.keys(renderer.KeyEnter)
	assert.False(t, g.focused("A"))
	g.keys(renderer.KeyEscape, renderer.KeyEnter)
	assert.Equal(t, []string{"clicked A", "clicked B"}, g.events())
	assert.Equal(t, []renderer.Key{renderer.KeyEnter}, g.got)
}

func TestAGamepadWorksAMenuAndWalksNobody(t *testing.T) {
	g := newGame(t)
	g.show(everything())
	pad := g.Mock.PlugPad("pad")
	tap := func(control renderer.Key) {
		pad.Press(control)
		g.Step(1)
		pad.Release(control)
		g.Step(1)
	}
	tap(renderer.PadDown)
	for _, lean := range []float64{0.3, 1} {
		pad.Tilt(renderer.PadLeftStick, lean, 0)
		g.Step(1)
		assert.Zero(t, g.Input().Value(renderer.PadLeftStickRight))
	}
	assert.InDelta(t, 0.55, get[ui.Slider](g, "Volume").Value, 0)
	pad.Tilt(renderer.PadLeftStick, 0.7, 0.7)
	g.Step(120)
	assert.InDelta(t, 1, get[ui.Slider](g, "Volume").Value, 0, "a held stick repeats, and may veer")
	pad.Tilt(renderer.PadLeftStick, 0, 0)
	g.events()
	tap(renderer.PadDown)
	tap(renderer.PadSouth)
	tap(renderer.PadEast)
	assert.Equal(t, []string{"changed Shadows", "clicked No"}, g.events())
	assert.Empty(t, g.got)
}

func TestSlidersGoByStepsAndShowTheirValue(t *testing.T) {
	const more, less = renderer.KeyArrowRight, renderer.KeyArrowLeft
	for _, c := range []struct {
		slider ui.Slider
		keys   []renderer.Key
		value  float64
		shown  string
	}{
		{ui.Slider{Step: 0.1}, []renderer.Key{more, more, more}, 0.3, "30%"},
		{ui.Slider{Max: 10, Step: 4}, []renderer.Key{more, more, more, more}, 10, "10"},
		{ui.Slider{Max: 10, Step: 4, Value: 10}, []renderer.Key{less}, 8, "8"},
		{ui.Slider{Min: -1, Max: 1, Value: -0.1}, []renderer.Key{more}, 0, "0.0"},
		{ui.Slider{Min: -50, Max: 50, Value: -0.1}, nil, -0.1, "0"},
		{ui.Slider{Max: 2, Step: 0.25, Value: 99}, []renderer.Key{less}, 1.75, "1.75"},
		{ui.Slider{Max: 0, Step: 1}, []renderer.Key{more}, 0, "0"}, // none are in stock
		{ui.Slider{Max: 1, Step: 1}, []renderer.Key{more}, 1, "1"},
		{ui.Slider{Min: 1, Max: 1, Value: 1}, []renderer.Key{more, less}, 1, "1"},
	} {
		g := newGame(t)
		c.slider.Label = "S"
		g.show(ui.Menu(c.slider))
		g.keys(c.keys...)
		assert.InDelta(t, c.value, get[ui.Slider](g, "S").Value, 0)
		assert.Equal(t, []string{"S", c.shown}, g.texts())
	}
}

func TestALongMenuScrollsEveryWay(t *testing.T) {
	g := newGame(t, mock.WithSize(400, 300))
	panel := entity.Get[ui.Panel](g.show(ui.Menu(append([]any{ui.Slider{Label: "S"}}, alphabet...)...)))
	bar := image.Pt(g.boxOf(g.find("A").Parent()).Max.X-4, 20)
	wheel := func(at image.Point) {
		g.send(renderer.CursorMoved, at)
		g.send(renderer.WheelTurned, image.Pt(0, -1))
		g.Step(1)
		assert.Zero(t, g.Input().Wheel())
	}
	for name, c := range map[string]struct {
		do func()
		to float64
	}{
		"wheel":        {func() { wheel(g.middle("A")) }, 54},
		"wheel beside": {func() { wheel(image.Pt(1, 1)) }, 54},
		"page":         {func() { g.keys(renderer.KeyPageDown, renderer.KeyPageDown, renderer.KeyPageUp) }, 240},
		"finger":       {func() { g.swipe(g.middle("S"), g.middle("S").Sub(image.Pt(0, 2)), g.middle("S").Sub(image.Pt(3, 40))) }, 40},
		"track":        {func() { g.click(bar.Add(image.Pt(0, 270))) }, 546},
		"thumb": {func() {
			g.send(renderer.CursorMoved, bar)
			g.Press(renderer.MouseLeft)
			g.send(renderer.CursorMoved, bar.Add(image.Pt(0, 999)))
			g.Release(renderer.MouseLeft)
			g.Step(1)
		}, 546},
	} {
		panel.Scroll = 0
		c.do()
		assert.InDelta(t, c.to, panel.Scroll, 0, name)
	}
	assert.Empty(t, g.events())

	panel.Scroll = 0
	g.swipe(g.middle("S"), g.middle("S").Add(image.Pt(190, 9)))
	assert.InDelta(t, 1, get[ui.Slider](g, "S").Value, 0, "a finger that goes sideways slides")
	g.keys(renderer.KeyArrowUp)
	assert.True(t, g.focused("N"))
	assert.Equal(t, 280, g.box("N").Max.Y)
	assert.Empty(t, g.got)
}

func TestAMenuWithNoControlScrollsByKeysAndStick(t *testing.T) {
	g := newGame(t)
	panel := entity.Get[ui.Panel](g.show(ui.Menu(ui.Size{Height: 2000})))
	g.keys(renderer.KeyArrowDown, renderer.KeyArrowDown)
	pad := g.Mock.PlugPad("pad")
	for _, c := range []struct{ lean, to float64 }{{1, 162}, {-1, 108}} {
		pad.Tilt(renderer.PadRightStick, 0, c.lean)
		g.Step(1)
		assert.InDelta(t, c.to, panel.Scroll, 0)
	}
}

func TestAModalPanelFreesTheCursorAndCoversWhatIsBelow(t *testing.T) {
	g := newGame(t)
	g.Window().SetCursor(renderer.CursorCaptured)
	g.show(ui.Button{Label: "Map", Keys: []renderer.Key{renderer.KeyM}})
	g.click(g.middle("Map"))
	g.keys(renderer.KeyM)
	assert.Equal(t, []renderer.Key{renderer.MouseLeft}, g.got, "a captured cursor clicks nothing")
	assert.Equal(t, []string{"clicked Map"}, g.events())

	g.send(renderer.CursorShifted, image.Pt(9, 9))
	g.show(ui.Menu(buttons("OK")...))
	assert.Zero(t, g.Input().CursorDelta())
	assert.Equal(t, renderer.CursorVisible, g.Mock.WindowState().Cursor)
	g.click(g.middle("Map"))
	g.keys(renderer.KeyM)
	assert.Equal(t, []renderer.Key{renderer.MouseLeft, renderer.KeyM}, g.got)
	assert.Empty(t, g.events())
}

func TestAWorldWithNoWindowWorksItsMenus(t *testing.T) {
	w := world.New()
	require.NoError(t, errors.Join(w.Use(ui.Plugin()), w.AddScene(new(Settings).scenes()...), w.SwitchScene("title"), w.Update(0)))
	require.NoError(t, w.Simulate(0, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyEnter}))
	assert.Equal(t, "play", w.Scene())
	assert.NoError(t, w.Close())
}

func TestOneFingerSteersWhileAnotherTaps(t *testing.T) {
	g := newGame(t)
	g.show(ui.Button{Label: "Jump"})
	g.send(renderer.TouchBegan, beside)
	g.Mock.Send(renderer.Event{Kind: renderer.TouchBegan, Index: 1, X: 9, Y: 9}, renderer.Event{Kind: renderer.TouchEnded, Index: 1, X: 9, Y: 9})
	g.Step(1)
	assert.Equal(t, []string{"clicked Jump"}, g.events())
	var seen int
	for touch := range g.Input().Touches() {
		seen++
		assert.Zero(t, touch.Index)
	}
	assert.Equal(t, 1, seen)
}
