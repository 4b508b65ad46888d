//go:build cgo

package main

import (
	"errors"
	"fmt"

	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/util/helper"

	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

const help = "The button or Space spawns an entity. Drag to turn, wheel to zoom"

var example = runner.Example{
	Name:      "g3n",
	About:     "g3n's skybox, grid, loader, shaders and GUI among entities.\n" + help + ".",
	Open:      func(title string) (renderer.RendererAdapter, error) { return host.Open(title, 1280, 720) },
	Setup:     setUp,
	Autopilot: autopilot,
	Summary:   summary,
}

func main() { runner.Main(example) }

func setUp(w *world.World) error {
	if window, ok := renderer.As[*host.Renderer](w.Renderer()); ok { // The mock has no scene and no GUI.
		if err := furnish(w, window); err != nil {
			return err
		}
	}
	return errors.Join(
		w.Use(render.Plugin(), g3nnode.Plugin()),
		spawnStage(w),
		w.AddSystem(&Launcher{}),
		w.AddSystem(spinner()),
	)
}

// furnish gives g3n what belongs to no entity.
func furnish(w *world.World, window *host.Renderer) error {
	addOrbShader(window.Shaders())
	sky, err := newSky()
	if err != nil {
		return err
	}
	window.Scene().Add(sky)
	window.Scene().Add(helper.NewGrid(24, 1, &math32.Color{R: 0.45, G: 0.5, B: 0.68}))

	button := gui.NewButton("Spawn an entity")
	button.Subscribe(gui.OnClick, func(string, any) {
		spawnSatellite(w)
		gui.Manager().SetKeyFocus(nil) // or the button would keep the keyboard
	})
	button.Label.SetFontSize(22)
	button.SetPosition(24, 24)
	window.Scene().Add(button)
	return nil
}

// autopilot taps Space twice a second.
func autopilot(w *world.World) runner.Pilot {
	return func() []renderer.Event {
		if w.Frame()%30 == 10 {
			return runner.Hold(w.Input(), renderer.KeySpace)
		}
		return runner.Hold(w.Input())
	}
}

func summary(w *world.World) []string {
	return []string{fmt.Sprint("satellites: ", w.Track(satellites).Len())}
}
