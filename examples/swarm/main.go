// Swarm flies a hundred thousand entities along a knot, on all cores.
//
//	go run ./examples/swarm -n 100000
//
// Dragging turns the view, the wheel zooms, Space scatters the swarm and F3 hides
// the statistics. Each mote is an ordinary entity with a Mesh of its own; the
// renderer draws them all in one call. The parallel loop is in flight.go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	help      = "Drag to turn, wheel to zoom, Space to scatter, F3 for statistics"
	mostMotes = 5_000_000
)

func main() { runner.Main(swarm()) }

// defaultMotes is smaller in a browser, where Go has one core and runs slower on it.
func defaultMotes() int {
	if runtime.GOOS == "js" {
		return 10_000
	}
	return 100_000
}

func swarm() runner.Example {
	var n int
	return runner.Example{
		Name:  "swarm",
		About: "A swarm of entities flies along a knot, on all cores.\n" + help + ".",
		Flags: func(flags *flag.FlagSet) { flags.IntVar(&n, "n", defaultMotes(), "fly `N` entities") },
		Prepare: func(*runner.Config) error {
			if n < 1 || n > mostMotes {
				return fmt.Errorf("-n is %d, and must be from 1 to %d", n, mostMotes)
			}
			return nil
		},
		Setup:     func(w *world.World) error { return setUp(w, n) },
		Autopilot: autopilot,
		Summary:   summary,
	}
}

func setUp(w *world.World, n int) error {
	w.Spawn(
		// The knot stands to the right, clear of the statistics.
		render.Orbit{Center: mgl64.Vec3{-9, -1.5, 0}, Distance: 54, Pitch: 1.25, MinDistance: 4, MaxDistance: 200},
		render.ClearColor{Color: renderer.Hex(0x04040c)},
		render.Text{Text: help, Size: 14, Transparency: 0.45, Anchor: renderer.AtScreen(renderer.BottomLeft, 20, -16)},
	)
	spawnMotes(w, n)
	return errors.Join(w.Use(render.Plugin(), stats.Plugin(stats.WithVisible(true))), w.AddSystem(&Flight{}))
}

// autopilot scatters the swarm every ten seconds.
func autopilot(w *world.World) runner.Pilot {
	return func() []renderer.Event {
		if w.Frame()%600 == 300 {
			return runner.Hold(w.Input(), renderer.KeySpace)
		}
		return runner.Hold(w.Input())
	}
}

func summary(w *world.World) []string {
	motes := w.Track(moteQuery)
	defer motes.Release()
	var center mgl64.Vec3
	var speed float64
	share := 1 / float64(motes.Len())
	for mote, t := range entity.Each2[Mote, transform.Transform](motes) {
		center = center.Add(t.Position.Mul(share))
		speed += mote.Velocity.Len() * share
	}
	return []string{
		fmt.Sprintf("motes: %d", motes.Len()),
		fmt.Sprintf("centre: %.4f, %.4f, %.4f", center[0], center[1], center[2]),
		fmt.Sprintf("mean speed: %.4f", speed),
	}
}
