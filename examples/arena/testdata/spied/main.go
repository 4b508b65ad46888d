//go:build js

// Spied is the arena, with a system that tells the page where the player is.
package main

import (
	"errors"
	"syscall/js"

	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	runner.Main(runner.Example{Name: "arena", Files: assets.Files, Setup: func(w *world.World) error {
		return errors.Join(scenes.Start(w), w.AddSystem(system.Func("spy", spy)))
	}})
}

func spy(s *system.Setup) error {
	w := s.World()
	players := w.Track(game.With(game.Player{}))
	s.On(world.Update, func(float64) {
		js.Global().Set("playing", w.Scene() == scenes.Play)
		for player := range players.All() {
			js.Global().Set("playerX", game.Position(player).X())
			js.Global().Set("playerZ", game.Position(player).Z())
		}
	})
	return nil
}
