// Adventure is a small third-person game: slip past the guards, fetch the key from the lake, open
// the keep and light its beacon.
//
//	go run ./examples/adventure
//	go run ./examples/adventure -renderer mock -frames 2400
//
// WASD walks, the mouse looks, Shift runs, Space jumps, holding R rewinds, Esc pauses, F5 saves and
// F9 loads. A gamepad works too.
//
// Read its packages, under internal/, in this order:
//
//	art        level.jsonc, the shaders, and the code that makes the models and sounds
//	game       the rules: the hero, the guards, the quest, the menus, saving and rewinding
//	autopilot  the player of a -frames run
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/art"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/autopilot"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/game"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func main() { runner.Main(adventure()) }

func adventure() runner.Example {
	var dir string
	return runner.Example{
		Name:  "adventure",
		About: "Fetch the key, open the keep and light its beacon. WASD walks, the mouse looks, Shift runs,\nSpace jumps, holding R rewinds, Esc pauses, F5 saves and F9 loads.",
		Files: art.Files,
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&dir, "saves", "", "keep the saved game and the settings in `DIR` (default: orrery/adventure in the user's configuration folder)")
		},
		Prepare: func(c *runner.Config) error {
			// A run that must repeat does without the player's own save and settings.
			repeats := c.Frames > 0 || c.Record != "" || c.Renderer == runner.Mock
			if config, err := os.UserConfigDir(); dir == "" && !repeats && err == nil {
				dir = filepath.Join(config, "orrery", "adventure")
			}
			return nil
		},
		Setup: func(w *world.World) error {
			if dir == "" {
				return game.Start(w, nil)
			}
			slots, err := save.OpenSlots(dir)
			if err != nil {
				w.Report(world.LevelWarning, "adventure.disk", "nothing will be saved: %w", err)
			}
			return game.Start(w, slots)
		},
		Autopilot: autopilot.New,
		Summary:   summary,
	}
}

func summary(w *world.World) []string {
	e := w.Find("Hero")
	hero, at := entity.Get[game.Hero](e), transform.WorldPosition(e)
	return []string{"scene: " + w.Scene(), fmt.Sprintf("hero: at %.2f, key %t, falls %d", at, hero.HasKey, hero.Falls)}
}
