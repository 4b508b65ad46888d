// Menus shows every widget, on the desktop or in a browser, and prints what its user does.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

func emblem() *renderer.Picture {
	const size = 48
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		if x, y := i%size-size/2, i/size-size/2; x*x+y*y < 500 && (x-10)*(x-10)+(y+6)*(y+6) > 330 {
			img.Set(i%size, i/size, color.NRGBA{R: 255, G: 214, B: 110, A: 255})
		}
	}
	return &renderer.Picture{Image: img}
}

func setUp(s *system.Setup) error {
	w := s.World()
	w.Spawn(render.ClearColor{Color: renderer.Hex(0x7fa8d0)})
	w.Spawn(render.Mesh{Shape: renderer.Ground, Width: 100, Depth: 100, Material: renderer.Material{Color: renderer.Hex(0x5c8a4a)}}, transform.At(0, -1, 0))
	w.Spawn(render.Orbit{Distance: 7, Pitch: 0.2})
	w.Spawn(ui.Panel{Anchor: renderer.AtScreen(renderer.TopLeft, 16, 16)}.With(
		ui.Row(ui.Image{Picture: emblem()}, ui.Column(ui.Label{Text: "Health"}, ui.Bar{Value: 0.7, Color: renderer.Hex(0xe5534b)})),
	))
	w.Spawn(ui.Menu(
		ui.Heading("Settings"),
		ui.TextField{Label: "Name", Placeholder: "Your hero's name"},
		ui.Slider{Label: "Volume", Value: 0.5},
		ui.Slider{Label: "Field of view", Value: 70, Min: 50, Max: 110, Step: 5},
		ui.Toggle{Label: "Shadows", On: true},
		ui.Toggle{Label: "Full screen"},
		ui.Label{Text: "Changes show at once, and are kept when you leave this panel."},
		ui.Panel{Row: true, Plain: true, Justify: ui.End}.With(ui.Button{Label: "Reset", Disabled: true}, ui.Button{Label: "Back"}),
	), ui.Size{Width: 380})

	ui.OnClick(w, "Back", func() error { fmt.Println("back"); return nil })
	ui.OnChange(w, "Volume", func(v ui.Slider) { fmt.Printf("volume %.1f\n", v.Value) })
	ui.OnChange(w, "Shadows", func(t ui.Toggle) { fmt.Println("shadows", t.On) })
	ui.Submitted.On(w.Events(), func(id entity.ID) { fmt.Printf("name [%s]\n", entity.Get[ui.TextField](w.Entity(id)).Text) })
	s.On(world.Update, func(float64) { report(w) })
	return nil
}

// report prints where the controls are, once they show, and each key that reaches the game.
func report(w *world.World) {
	if w.Frame() == 3 {
		for _, label := range []string{"Name", "Volume", "Shadows", "Back"} {
			at, _ := ui.Bounds(w, ui.Find(w, label))
			fmt.Println("at", label, (at.Min.X+at.Max.X)/2, (at.Min.Y+at.Max.Y)/2)
		}
		fmt.Println("ready")
	}
	for key := range renderer.Key(255) {
		if w.Input().JustPressed(key) {
			fmt.Println("the game got", key)
		}
	}
}

func main() {
	window, err := g3n.Open(g3n.WithTitle("Menus"), g3n.WithSize(1024, 720))
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(window))
	if err = errors.Join(w.Use(ui.Plugin()), w.AddSystem(system.Func("menus", setUp))); err == nil {
		err = w.Run(context.Background())
	}
	if err = errors.Join(err, w.Close()); err != nil {
		log.Fatal(err)
	}
}
