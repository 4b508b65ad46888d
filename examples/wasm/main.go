// Wasm has shoals of fish steered by a guest: a Go program that runs inside the game
// as WebAssembly.
//
//	go run ./examples/wasm
//
// Dragging turns the view and Space scatters the fish. X makes the guest panic, which
// stops the fish but not the game, and R restarts it. The guest is guest/main.go, which
// the go command builds as the example starts. The game's side is in steering.go,
// and the GLSL of the seabed and the weeds in shaders.go.
//
// A browser has no go command, so there the guest is built beforehand, and embedded:
//
//	go generate ./examples/wasm
//	go run ./adapters/g3n/web ./examples/wasm
package main

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
)

//go:generate go run ./embedguest

const help = "Drag to turn, Space to scatter, X to crash the guest, R to restart it, F3 for statistics"

func main() { runner.Main(example) }

var example = runner.Example{
	Name:      "wasm",
	About:     "Shoals of fish, steered by a Go program that runs as WebAssembly.\n" + help + ".",
	Setup:     setUp,
	Autopilot: autopilot,
	Summary:   summary,
}

func setUp(w *world.World) error {
	code, err := guestCode()
	if err != nil {
		return err
	}
	if err := w.Use(render.Plugin(), stats.Plugin(), wasm.Plugin(wasm.WithRewind())); err != nil {
		return err
	}
	modules, err := world.Service[*wasm.Modules](w)
	if err != nil {
		return err
	}
	if _, err := modules.Load("sea", code, guestOptions...); err != nil {
		return err
	}
	spawnReef(w)
	spawnFish(w)
	return errors.Join(w.AddSystem(&Steering{}), w.AddSystem(&Status{}))
}

// autopilot scatters the fish every ten seconds.
func autopilot(w *world.World) runner.Pilot {
	return func() []renderer.Event {
		if w.Frame()%600 == 100 {
			return runner.Hold(w.Input(), renderer.KeySpace)
		}
		return runner.Hold(w.Input())
	}
}

func summary(w *world.World) []string {
	steering, err := world.SystemOf[*Steering](w)
	if err != nil {
		return []string{err.Error()}
	}
	fish := steering.Entities()
	var center mgl64.Vec3
	for _, f := range entity.Each[Swimmer](fish) {
		center = center.Add(f.Position.Mul(1 / float64(fish.Len())))
	}
	return []string{
		fmt.Sprintf("fish: %d", fish.Len()),
		fmt.Sprintf("caught: %d", steering.caught),
		fmt.Sprintf("centre: %.4f, %.4f, %.4f", center[0], center[1], center[2]),
	}
}
