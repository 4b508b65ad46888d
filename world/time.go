package world

import (
	"fmt"
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/clock"
)

// Pause stops the clock and the four update phases from the next frame on.
// Rendering, hooks, listeners and [Unpausable] systems go on.
func (w *World) Pause() { w.clock.Paused = true }

// Resume ends a [World.Pause] from the next frame on.
func (w *World) Resume() { w.clock.Paused, w.clock.SingleStep = false, false }

// Paused reports whether the world is paused, by [World.Pause], by a scene that [Scene.Pauses],
// or in a frame that a history of package world/rewind holds still.
func (w *World) Paused() bool { return w.clock.Paused || w.still || w.pausingLayer() > 0 }

// tick moves the clock on by a frame, and settles who rests in that.
func (w *World) tick(dt float64) clock.Tick {
	if w.still {
		w.pause = pause{on: true}
		return w.clock.Stand(dt, &w.pendingStill)
	}
	below := w.pausingLayer()
	tick := w.clock.Advance(dt, below > 0)
	if w.pause = (pause{}); tick.Paused {
		w.pause = pause{on: true, below: below}
	}
	return tick
}

// pause says whose update phases a frame leaves out.
type pause struct {
	on    bool
	below uint16 // if not 0, the scenes from this layer up go on
}

// pausingLayer returns the layer of the topmost scene that pauses the world, or 0.
func (w *World) pausingLayer() uint16 {
	for _, live := range slices.Backward(w.stack) {
		if live.Pauses {
			return live.scope.Layer
		}
	}
	return 0
}

// SingleStep pauses the world, but has the next frame run all systems, for exactly
// one fixed step.
func (w *World) SingleStep() { w.clock.Paused, w.clock.SingleStep = true, true }

// SetTimeScale multiplies the dt of later frames: 0.5 is slow motion. Fixed steps
// keep their length and come less or more often. At 0 the update phases run with a
// dt of 0. It panics if scale is negative, infinite or NaN.
func (w *World) SetTimeScale(scale float64) {
	if !(scale >= 0) || math.IsInf(scale, 0) {
		panic(fmt.Sprintf("world: SetTimeScale got %v; pass a finite number, 0 or more", scale))
	}
	w.clock.Scale = scale
}

// TimeScale returns the time scale, at first 1.
func (w *World) TimeScale() float64 { return w.clock.Scale }

// FixedStep returns the dt of OnFixedUpdate.
func (w *World) FixedStep() float64 { return w.clock.Step }

// Frame returns how many frames have begun, paused ones too. The first is frame 1.
func (w *World) Frame() uint64 { return w.clock.Frame }

// Elapsed returns the seconds of game time up to the end of this frame. Game time
// is scaled, and stands still in a pause.
func (w *World) Elapsed() float64 { return w.clock.Elapsed }

// Timer counts down game time. It is a plain value: keep it in a component or a
// system, and it pauses, ends and is saved with that.
//
//	reload := world.Timer{Duration: 0.25, Repeat: true}
//	for range reload.Tick(dt) {
//		shoot()
//	}
type Timer struct {
	// Duration is the seconds until it fires.
	Duration float64
	// Repeat makes it fire again after every Duration, without drift.
	Repeat bool
	// Elapsed is the seconds since it began or last fired.
	Elapsed float64
	// Done is true once a timer that does not repeat has fired.
	Done bool
}

// Tick moves t on by dt, and returns how many times it fired. That is more than 1
// only for a repeating timer shorter than dt. One with no Duration fires once a tick.
func (t *Timer) Tick(dt float64) int {
	if t.Done || !(dt >= 0) {
		return 0
	}
	t.Elapsed += dt
	fired := 1.0
	if t.Duration > 0 {
		fired = math.Floor(t.Elapsed/t.Duration + clock.Slack)
	}
	switch {
	case fired < 1:
		return 0
	case !t.Repeat:
		t.Elapsed, t.Done = t.Duration, true
		return 1
	case t.Duration > 0 && fired < math.MaxInt32:
		t.Elapsed -= float64(fired * t.Duration)
	default:
		t.Elapsed = 0
	}
	return int(min(fired, math.MaxInt32))
}

// Progress returns how far t is toward firing, from 0 to 1.
func (t Timer) Progress() float64 {
	if t.Done || t.Duration <= 0 {
		return 1
	}
	return min(max(t.Elapsed/t.Duration, 0), 1)
}

// Reset starts t again.
func (t *Timer) Reset() { t.Elapsed, t.Done = 0, false }
