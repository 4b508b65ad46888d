package world

import (
	"cmp"
	"math"
	"sync"
	"time"
)

// Stats is a reading of what a world holds and where its time goes. The times and
// FPS are 0 unless [World.SetStatsEnabled] or [World.WatchStats] has switched them on.
type Stats struct {
	// FPS is frames a second, smoothed over about half a second. Under Run it goes
	// by the wall clock, and otherwise by the dt given to Update.
	FPS float64
	// FrameTime is how long the last frame took, drawing included.
	FrameTime time.Duration
	// DroppedSteps counts the fixed steps beyond 64 a frame, which were not run.
	DroppedSteps uint64
	// Entities, Sets and Listeners are how many there are now.
	Entities, Sets, Listeners int
	// Systems are in running order.
	Systems []SystemStats
}

// SystemStats is one system's part of [Stats].
type SystemStats struct {
	Name    string
	Enabled bool
	// Entities is the size of the system's set.
	Entities int

	spent [Render + 1]time.Duration
}

// Time returns how long the system spent in a phase of the last frame, with the
// hooks and listeners that it set off.
func (s SystemStats) Time(phase Phase) time.Duration {
	if phase > Render {
		return 0
	}
	return s.spent[phase]
}

// Total returns the sum of Time over all phases.
func (s SystemStats) Total() (total time.Duration) {
	for _, d := range s.spent {
		total += d
	}
	return total
}

// SetStatsEnabled switches the timing of frames and systems on or off. It is off at
// first, since it reads the clock twice for every system and phase.
// It stays on, whatever is set here, while a [World.WatchStats] lasts.
func (w *World) SetStatsEnabled(enabled bool) { w.demandStats(enabled, w.meter.watchers) }

// WatchStats keeps the timing on until stop is called. A plugin that shows the times
// uses it, so as not to undo what the game or another plugin wants. It has no owner,
// since a panel is shown and hidden from anywhere: call stop in OnShutdown at the latest.
// Calling stop again does nothing.
func (w *World) WatchStats() (stop func()) {
	w.demandStats(w.meter.enabled, w.meter.watchers+1)
	return sync.OnceFunc(func() { w.demandStats(w.meter.enabled, w.meter.watchers-1) })
}

// demandStats times frames for as long as anybody wants it.
func (w *World) demandStats(enabled bool, watchers int) {
	w.meter.enabled, w.meter.watchers = enabled, watchers
	on := enabled || watchers > 0
	if on == w.meter.on {
		return
	}
	w.meter = meter{on: on, enabled: enabled, watchers: watchers, start: time.Now()}
	for m := range w.systems.all {
		clear(m.spent[:])
		clear(m.lastSpent[:])
	}
}

// Stats returns a new reading.
func (w *World) Stats() Stats {
	s := Stats{
		FrameTime: w.meter.frameTime, DroppedSteps: w.clock.Dropped,
		Entities: w.store.Len(), Sets: w.store.SetCount(), Listeners: w.hub.Count(),
	}
	if w.meter.seconds > 0 {
		s.FPS = w.meter.frames / w.meter.seconds
	}
	for _, m := range w.running() {
		row := SystemStats{Name: m.Name, Enabled: !m.disabled, spent: m.lastSpent}
		if len(m.watches) > 0 {
			row.Entities = m.watches[0].set.Len()
		}
		s.Systems = append(s.Systems, row)
	}
	return s
}

// meter times frames.
type meter struct {
	on        bool    // enabled or watched
	enabled   bool    // by SetStatsEnabled
	watchers  int     // calls of WatchStats that last
	wall      float64 // the length of the coming frame, before Run clamps it or a pilot scales it
	frames    float64 // recent frames, the older counting for less
	seconds   float64 // their lengths, weighted alike
	start     time.Time
	frameTime time.Duration
}

const smoothing = 0.5 // seconds

func (m *meter) begin(dt float64) {
	if !m.on {
		return
	}
	dt, m.wall, m.start = cmp.Or(m.wall, dt), 0, time.Now()
	kept := math.Exp(-dt / smoothing)
	m.frames, m.seconds = m.frames*kept+1, m.seconds*kept+dt
}

func (m *meter) end(systems []*member) {
	if !m.on {
		return
	}
	m.frameTime = time.Since(m.start)
	for _, sys := range systems {
		sys.lastSpent = sys.spent
		clear(sys.spent[:])
	}
}
