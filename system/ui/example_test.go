package ui_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

func title(w *world.World) error {
	w.Spawn(ui.Menu(ui.Heading("Moonfall"), ui.Button{Label: "Play"}, ui.Button{Label: "Quit"}))
	ui.OnClick(w, "Play", func() error { return w.SwitchScene("play") })
	ui.OnClick(w, "Quit", func() error { w.Quit(); return nil })
	return nil
}

var back = []renderer.Key{renderer.KeyEscape, renderer.PadEast, renderer.PadStart}

var pause = world.Scene{Name: "pause", Pauses: true, Unsaved: true, Enter: func(w *world.World) error {
	w.Spawn(ui.Menu(ui.Heading("Paused"), ui.Button{Label: "Resume", Keys: back}, ui.Button{Label: "Settings"}))
	ui.OnClick(w, "Resume", w.PopScene)
	ui.OnClick(w, "Settings", func() error { return w.PushScene("settings") })
	return nil
}}

type Settings struct {
	Name   string
	Volume float64
}

func (s *Settings) enter(w *world.World) error {
	w.Spawn(ui.Menu(
		ui.Heading("Settings"),
		ui.TextField{Label: "Name", Text: s.Name, MaxLength: 24},
		ui.Slider{Label: "Volume", Value: s.Volume},
		ui.Toggle{Label: "Full screen", On: w.Input().Fullscreen()},
		ui.Button{Label: "Back", Keys: back},
	))
	ui.OnChange(w, "Name", func(f ui.TextField) { s.Name = f.Text })
	ui.OnChange(w, "Volume", func(v ui.Slider) { s.Volume = v.Value })
	ui.OnChange(w, "Full screen", func(t ui.Toggle) { w.Window().SetFullscreen(t.On) })
	ui.OnClick(w, "Back", w.PopScene)
	return nil
}

func (s *Settings) scenes() []world.Scene {
	return []world.Scene{{Name: "title", Enter: title}, {Name: "play"}, pause, {Name: "settings", Unsaved: true, Enter: s.enter}}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// A title menu, a pause menu and a panel of settings, worked with the keyboard.
func Example() {
	screen, settings := mock.New(), &Settings{Volume: 0.5}
	w := world.New(world.WithRenderer(screen))
	check(w.Use(ui.Plugin()))
	check(w.AddScene(settings.scenes()...))
	check(w.SwitchScene("title"))
	tap := func(keys ...renderer.Key) {
		screen.Press(keys...)
		screen.Release(keys...)
		check(w.Update(1.0 / 60))
	}

	tap(renderer.KeyEnter)
	check(w.PushScene("pause"))
	tap(renderer.KeyArrowDown, renderer.KeyEnter)
	fmt.Println(w.SceneStack())
	tap(renderer.KeyArrowDown, renderer.KeyArrowRight)
	tap(renderer.KeyEscape)
	fmt.Println(w.SceneStack(), settings.Volume)
	// Output:
	// [play pause settings]
	// [play pause] 0.55
}

func ExamplePanel_With() {
	w := world.New(world.WithRenderer(mock.New()))
	check(w.Use(ui.Plugin()))

	w.Spawn(ui.Panel{Anchor: renderer.AtScreen(renderer.TopRight, -16, 16)}.With(
		ui.Row(ui.Label{Text: "Health"}, entity.NewPrefab(ui.Bar{Value: 1}, entity.Tag("health"))),
		ui.Label{Text: "Find the key, and open the door."},
	))
	entity.Get[ui.Bar](ui.Find(w, "health")).Value = 0.25

	bounds, _ := ui.Bounds(w, ui.Find(w, "health").Parent().Parent())
	fmt.Println(bounds.Max.X, bounds.Min.Y)
	// Output: 1264 16
}
