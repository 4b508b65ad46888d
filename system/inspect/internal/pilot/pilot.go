// Package pilot sets the pace of a game for the inspector, and runs the work that it does in each
// frame. All of that ends by itself once nobody asks for it, and then the world has no pilot.
//
// A pause or a speed is no part of the world's state, so it leaves the game's own alone.
package pilot

import (
	"slices"
	"time"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/world"
)

// Lease is how long a visit counts. A browser lets a hidden page ask once a minute.
const Lease = 2 * time.Minute

// Pilot is the inspector's hand on one world. Use it on the game's goroutine.
type Pilot struct {
	// World is the world's inside.
	World bridge.Inspectable
	// Speed multiplies the dt of each Update.
	Speed float64

	w      *world.World
	paused bool
	why    string
	steps  int

	until  time.Time // the end of the lease
	duties []*Duty   // those that run; replaced, never changed
}

// Duty is work that costs time in each frame. Any of its functions may be nil.
type Duty struct {
	// Span is how long it runs after each [Pilot.Keep]. With 0 it runs until the lease ends.
	Span time.Duration
	// Start and Stop run with the world at rest.
	Start, Stop func()
	// Begins and Played come around each frame that counts.
	Begins, Played func()

	until time.Time
}

// New returns a pilot that does nothing yet.
func New(w *world.World) *Pilot {
	inside, _ := bridge.RewinderOf(w).(bridge.Inspectable) // a world's always is
	return &Pilot{World: inside, Speed: 1, w: w}
}

// Visit notes that somebody is there: at least [Lease] is left from now.
func (p *Pilot) Visit() { p.SetLease(max(Lease, p.Left())) }

// SetLease sets how long the pause, the speed and the duties with no Span last without a visit.
func (p *Pilot) SetLease(left time.Duration) {
	p.until = time.Now().Add(left)
	p.World.Pilot(p)
}

// Left returns what is left of the lease.
func (p *Pilot) Left() time.Duration { return max(time.Until(p.until), 0) }

// Keep starts d, or has it run for longer.
func (p *Pilot) Keep(d *Duty) {
	if d.until = time.Now().Add(d.Span); d.Span == 0 {
		p.Visit()
	}
	if !slices.Contains(p.duties, d) {
		p.duties = append(slices.Clip(p.duties), d)
		p.World.Pilot(p)
		call(d.Start)
	}
}

// Drop stops d, if it runs.
func (p *Pilot) Drop(d *Duty) {
	if i := slices.Index(p.duties, d); i >= 0 {
		p.duties = slices.Delete(slices.Clone(p.duties), i, i+1)
		call(d.Stop)
	}
}

// Pause holds each Update still, from the next on. The first reason that is given stays.
func (p *Pilot) Pause(why string) {
	if p.paused, p.steps = true, 0; p.why == "" {
		p.why = why
	}
}

// Step pauses, but has so many more Updates play one fixed step each.
func (p *Pilot) Step(frames int) { p.paused, p.why, p.steps = true, "", p.steps+frames }

// Resume ends a pause.
func (p *Pilot) Resume() { p.paused, p.why, p.steps = false, "", 0 }

// Paused returns whether the pilot has paused the game, why, and how many steps are yet to be played.
func (p *Pilot) Paused() (paused bool, why string, steps int) { return p.paused, p.why, p.steps }

// Edit runs change as the inspector's own doing.
func (p *Pilot) Edit(change func()) {
	p.World.As(bridge.Code{Doing: "the inspector", Kind: bridge.Tool}, change)
}

// Pace implements [bridge.Pilot].
func (p *Pilot) Pace(dt float64, held bool) (paced float64, still bool) {
	switch p.expire(time.Now()); {
	case held:
		return dt, true
	case p.steps > 0:
		p.steps--
		return p.w.FixedStep(), false
	case p.paused:
		return dt, true
	default:
		return dt * p.Speed, false
	}
}

func (p *Pilot) expire(now time.Time) {
	gone := now.After(p.until)
	for _, d := range p.duties {
		if d.Span == 0 && gone || d.Span > 0 && now.After(d.until) {
			p.Drop(d)
		}
	}
	if !gone {
		return
	}
	p.Resume()
	if p.Speed = 1; len(p.duties) == 0 {
		p.World.Pilot(nil)
	}
}

// Begins implements [bridge.Pilot].
func (p *Pilot) Begins() {
	for _, d := range p.duties {
		call(d.Begins)
	}
}

// Played implements [bridge.Pilot].
func (p *Pilot) Played() {
	for _, d := range p.duties {
		call(d.Played)
	}
}

func call(fn func()) {
	if fn != nil {
		fn()
	}
}
