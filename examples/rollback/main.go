// Rollback is air hockey over a bad network. The window shows both players' machines:
// each has a world of its own, which hears of the other player late, guesses meanwhile,
// and plays the last frames again when it guessed wrong.
//
//	go run ./examples/rollback -delay 150ms -jitter 50ms -loss 0.2
//
// WASD moves blue and the arrows move orange. A bot plays each side until one of its keys
// is pressed. X gives orange's machine a bug, which the checksums find.
//
// Read its files in this order:
//
//	hockey.go    the game, which knows nothing of a network
//	peer.go      the netcode: predict, roll back, compare
//	link.go      the network, with delay, jitter and loss
//	match.go     the system that runs both machines
//	players.go   the keyboard and the bot
//	tables.go    the tables, and the packets between them
//	hud.go       the scores, the rollbacks and the checksums
package main

import (
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

const help = "WASD takes over blue, the arrows take over orange, X gives one machine a bug"

func main() { runner.Main(rollback(&Match{})) }

func rollback(match *Match) runner.Example {
	return runner.Example{
		Name:  "rollback",
		About: "Air hockey between two worlds, over a simulated network.\n" + help + ".",
		Flags: func(flags *flag.FlagSet) {
			flags.DurationVar(&match.Network.Delay, "delay", 100*time.Millisecond, "let each packet take at least `TIME`")
			flags.DurationVar(&match.Network.Jitter, "jitter", 50*time.Millisecond, "let a packet take up to `TIME` more")
			flags.Float64Var(&match.Network.Loss, "loss", 0.1, "lose this `SHARE` of the packets, from 0 to 1")
		},
		Prepare: func(*runner.Config) error { return match.Network.check() },
		Setup:   func(w *world.World) error { return setUp(w, match) },
		Summary: func(*world.World) []string { return summary(match) },
	}
}

func setUp(w *world.World, match *Match) error {
	if err := errors.Join(w.Use(render.Plugin()), w.AddSystem(match)); err != nil {
		return err
	}
	return errors.Join(w.AddSystem(&Tables{match: match}), w.AddSystem(&HUD{match: match}))
}

func summary(match *Match) (lines []string) {
	for side, peer := range match.peers {
		lines = append(lines, fmt.Sprintf("%s: score %s; %s; %s", names[side], score(peer.World), effort(peer), verdict(peer)))
	}
	return lines
}
