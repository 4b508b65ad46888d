package world

import (
	"context"
	"time"
)

// longestFrame keeps a hitch, or a stop in a debugger, from becoming a leap.
const longestFrame = 0.1

// Run plays frames by the wall clock, counting a frame as 0.1 s at most.
//
// It returns nil after [World.Quit], after [World.Close], or when the user closes
// the window, and ctx.Err() when ctx is done. Reported errors do not stop it,
// except one of [LevelFatal]: then it finishes the frame, closes the world and
// returns that error. In the other cases the world stays open.
//
// It warns of a stock component, such as render.Mesh, whose plugin is not mounted.
func (w *World) Run(ctx context.Context) error {
	if err := w.checkOutside("Run"); err != nil {
		return err
	}
	period := time.Duration(float64(time.Second) / w.maxFrameRate)
	pace := time.NewTicker(max(period, time.Nanosecond))
	defer pace.Stop()
	plugins := pluginWatch{warned: map[string]bool{}}
	for last := time.Now(); ; {
		switch fatal := w.faults.fatal; {
		case fatal != nil:
			_ = w.Close() // its errors have been reported
			return fatal
		case w.quit.asked.Swap(false) || w.life == closed:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		}
		select {
		case <-ctx.Done():
		case <-pace.C:
			now := time.Now()
			w.meter.wall = now.Sub(last).Seconds()
			_ = w.Update(min(w.meter.wall, longestFrame)) // its errors have been reported
			plugins.check(w)
			last = now
		}
	}
}
