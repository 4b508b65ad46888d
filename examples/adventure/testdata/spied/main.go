//go:build js

// Spied is the adventure, with a system that tells the page the scene and where the hero is.
package main

import (
	"errors"
	"syscall/js"

	"github.com/orrery-ecs/orrery/examples/adventure/internal/art"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/game"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func main() {
	runner.Main(runner.Example{Name: "adventure", Files: art.Files, Setup: func(w *world.World) error {
		slots, err := save.OpenSlots("saves")
		return errors.Join(err, game.Start(w, slots), w.AddSystem(system.Func("spy", spy, world.Unpausable())))
	}})
}

func spy(s *system.Setup) error {
	s.On(world.Update, func(float64) {
		js.Global().Set("scene", s.World().Scene())
		js.Global().Set("heroZ", transform.WorldPosition(s.World().Find("Hero")).Z())
	})
	return nil
}
