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
			l.listen(w.Events())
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

// listen subscribes listeners that run on another goroutine. They must not touch
// the world, so all they know is in the payloads.
func (l *log) listen(events *eventbus.Bus) {
	l.bus = async.New(events)
	async.On(l.bus, world.SceneEntered, func(name string) { l.printf("entered %s", name) })
	async.On(l.bus, world.SceneLeft, func(name string) { l.printf("left %s", name) })
	async.On(l.bus, game.WaveStarted, func(wave int) { l.printf("wave %d began", wave) })
	async.On(l.bus, game.Collected, func(got game.Collection) { l.printf("collected %s", got.Kind) })
	async.On(l.bus, game.Died, func(death game.Death) {
		who := string(death.Enemy.Kind)
		if death.Player {
			who = "player"
		}
		l.printf("%s died at %.1f, %.1f", who, death.At.X(), death.At.Z())
	})
}

func (l *log) printf(format string, args ...any) {
	if l.err == nil {
		_, l.err = fmt.Fprintf(l.file, format+"\n", args...)
	}
}
