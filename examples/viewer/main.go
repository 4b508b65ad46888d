// Viewer opens a glTF or GLB model, framed and lit, and plays its animation.
//
//	go run ./examples/viewer/robot robot.glb
//	go run ./examples/viewer robot.glb
//
// Drag to turn and scroll to zoom. Space pauses, Tab picks the next animation,
// Up and Down change the speed, and Esc quits.
package main

import (
	"flag"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func main() { runner.Main(viewer()) }

func viewer() runner.Example {
	view := &modelView{}
	return runner.Example{
		Name:  "viewer",
		About: "Opens a glTF or GLB model, framed and lit, and plays its animation.\n" + modelKeys,
		Args:  []string{"FILE"},
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&view.first, "animation", "", "play the animation `NAME` (default: the first)")
		},
		Prepare: func(config *runner.Config) error {
			view.path = config.Args[0]
			return nil
		},
		Setup: func(w *world.World) error {
			if err := w.Use(render.Plugin()); err != nil {
				return err
			}
			return view.open(w)
		},
		Summary: func(*world.World) []string { return view.summary() },
	}
}
