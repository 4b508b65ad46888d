// Package gamelog writes what happens in the arena to a file, off the game
// goroutine, so that a slow disk never holds up a frame.
//
//	err := w.Use(gamelog.Plugin("arena.log"))
package gamelog

import (
	"errors"
	"fmt"
	"os"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/eventbus/async"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/world"
)

// Plugin creates the file when it is mounted. When the world has closed, the file
// has every line, or else the failed write has been reported.
func Plugin(path string) world.Plugin {
	var l log
	return world.Plugin{
		Name: "arena.log",
		Mount: func(w *world.World) (err error) {
			if l.file, err = os.Create(path); err != nil {
				return err
			}
			l.listen(w)
			return nil
		},
		Unmount: func(w *world.World) {
			l.bus.Close() // Waits for the listeners, so l.err is safe to read.
			if err := errors.Join(l.err, l.file.Close()); err != nil {
				w.Report(world.LevelError, "log.write", "the log is incomplete: %w", err)
			}
		},
	}
}

type log struct {
	bus  *async.Bus
	file *os.File
	// err is the first failed write.
	err error
}

// line carries a line of the log to the goroutine that writes it.
var line = eventbus.NewTopic[string]("arena.log.line")

// listen tells what the player saw, in that order: a rewind is a line like any other, and
// takes none back.
func (l *log) listen(w *world.World) {
	l.bus = async.New(w.Events())
	async.On(l.bus, line, l.write)

	note(w, world.SceneEntered, func(name string) string { return "entered " + name })
	note(w, world.SceneLeft, func(name string) string { return "left " + name })
	note(w, game.WaveStarted, func(wave int) string { return fmt.Sprintf("wave %d began", wave) })
	note(w, game.Collected, func(got game.Collection) string { return "collected " + string(got.Kind) })
	note(w, game.Rewound, func(seconds float64) string { return fmt.Sprintf("rewound %.1f s", seconds) })
	note(w, game.Died, func(death game.Death) string {
		who := string(death.Enemy.Kind)
		if death.Player {
			who = "player"
		}
		return fmt.Sprintf("%s died at %.1f, %.1f", who, death.At.X(), death.At.Z())
	})
}

// note logs each event of a topic, except while time goes back or a frame is played again.
func note[T any](w *world.World, topic eventbus.Topic[T], describe func(T) string) {
	events := w.Events()
	topic.On(events, func(event T) {
		if !w.Rewinding() && !w.Repeating() {
			line.Emit(events, describe(event))
		}
	})
}

// write runs on another goroutine, so it must not touch the world.
func (l *log) write(text string) {
	if l.err == nil {
		_, l.err = fmt.Fprintln(l.file, text)
	}
}
