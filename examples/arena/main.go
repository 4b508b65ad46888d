// Arena is a small, complete game: hold out against waves of enemies.
//
//	go run ./examples/arena
//	go run ./examples/arena -renderer mock -frames 3600 -seed 1
//
// WASD or the arrows move, Space dashes, Z rewinds, Esc pauses, R restarts, F5 saves,
// F9 loads and F3 shows the statistics. The guns aim and fire by themselves. A gamepad
// plays too, and the mouse works the menus.
//
// Read its packages, under internal/, in this order:
//
//	game       the components, the events, a service, an aspect, and what is spawned
//	assets     the level's scene files, the textures, the sounds and a shader
//	rules      the systems that decide the game, in fixed steps
//	view       the systems that show it: HUD, health bars, effects, sounds, camera
//	scenes     play, a list of those systems, and the menus
//	quicksave  a plugin that saves on F5, loads on F9, and keeps the volumes
//	rewinder   a plugin that runs time backward while Z is held
//	gamelog    a plugin that writes -log off the game goroutine
//	autopilot  the player of a -frames run
package main

import (
	"flag"
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/examples/arena/internal/autopilot"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/gamelog"
	"github.com/orrery-ecs/orrery/examples/arena/internal/quicksave"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rewinder"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

func main() { runner.Main(arena()) }

func arena() runner.Example {
	var logPath, savesDir string
	return runner.Example{
		Name:  "arena",
		About: "Hold out against waves of enemies. WASD or the arrows move, Space dashes, Z rewinds,\nEsc pauses, R restarts, F5 saves, F9 loads and F3 shows the statistics.",
		Files: assets.Files,
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&logPath, "log", "", "write a log of the game to `FILE`")
			flags.StringVar(&savesDir, "saves", "", "keep the saved game and the volumes in `DIR` (default: orrery/arena in the user's configuration folder)")
		},
		Setup: func(w *world.World) error {
			if logPath != "" {
				if err := w.Use(gamelog.Plugin(logPath)); err != nil {
					return err
				}
			}
			if err := w.Use(quicksave.Plugin(savesDir), rewinder.Plugin()); err != nil {
				return err
			}
			return scenes.Start(w)
		},
		Autopilot: func(w *world.World) runner.Pilot {
			pilot := autopilot.New(w)
			return func() []renderer.Event { return runner.Hold(w.Input(), pilot.Keys()...) }
		},
		Summary: summary,
	}
}

func summary(w *world.World) []string {
	result := game.ResultOf(w)
	lines := []string{
		"scene: " + w.Scene(),
		fmt.Sprintf("game: %d, wave %d", result.Record.Games, result.Wave),
		fmt.Sprintf("score: %d, best %d", result.Score.Points, result.Record.Best),
		fmt.Sprintf("kills: %d, pickups %d", result.Score.Kills, result.Score.Pickups),
	}
	players := w.Track(game.With(game.Player{}, game.Health{}))
	defer players.Release()
	for e, health := range entity.Each[game.Health](players) {
		at := game.Position(e)
		lines = append(lines, fmt.Sprintf("player: health %.1f, at %.3f, %.3f", health.Current, at.X(), at.Z()))
	}
	return lines
}
