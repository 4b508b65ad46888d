// Package pilot sets the pace of a game for the inspector, and runs the work that it does in each
// frame. All of that ends by itself once nobody asks for it, and then the world has no pilot.
//
// A pause or a speed is no part of the world's state, so it leaves the game's own alone.
package pilot

import (
	"math"
	"slices"
	"time"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/world"
)

// Lease is how long a visit counts. A browser lets a hidden page ask once a minute.
const Lease = 2 * time.Minute

// longestGap is the most that one standstill of the game counts for, so that a stop in a debugger,
// in which no visit gets through, ends nothing.
const longestGap = time.Second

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

	now    time.Duration
	read   time.Time     // when now was last moved on
	until  time.Duration // the end of the lease
	duties []*Duty       // those that run; replaced, never changed
}

// Duty is work that costs time in each frame. Any of its functions may be nil.
type Duty struct {
	// Span is how long it runs after each [Pilot.Keep]. With 0 it runs until the lease ends.
	Span time.Duration
	// Start and Stop run with the world at rest.
	Start, Stop func()
	// Begins and Played come around each frame that counts.
	Begins, Played func()

	until time.Duration
}

// New returns a pilot that does nothing yet.
func New(w *world.World) *Pilot {
	inside, _ := bridge.RewinderOf(w).(bridge.Inspectable) // a world's always is
	return &Pilot{World: inside, Speed: 1, w: w}
}

// Now returns the time by which leases and spans go. It is above 0, and stands still while the game does.
func (p *Pilot) Now() time.Duration {
	wall := time.Now()
	p.now, p.read = p.now+min(wall.Sub(p.read), longestGap), wall
	return p.now
}

// Visit notes that somebody is there: at least [Lease] is left from now.
func (p *Pilot) Visit() { p.SetLease(max(Lease, p.Left())) }

// SetLease sets how long the pause, the speed and the duties with no Span last without a visit.
func (p *Pilot) SetLease(left time.Duration) {
	p.until = p.Now() + left
	p.World.Pilot(p)
}

// Left returns what is left of the lease.
func (p *Pilot) Left() time.Duration { return max(p.until-p.Now(), 0) }

// Keep starts d, or has it run for longer.
func (p *Pilot) Keep(d *Duty) {
	if d.until = p.Now() + d.Span; d.Span == 0 {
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
	switch p.expire(p.Now()); {
	case held:
		return dt, true
	case p.steps > 0:
		p.steps--
		return p.oneStep(), false
	case p.paused:
		return dt, true
	default:
		return dt * p.Speed, false
	}
}

// oneStep returns the dt that the game's time scale makes one fixed step of, if any does.
func (p *Pilot) oneStep() float64 {
	if dt := p.w.FixedStep() / p.w.TimeScale(); !math.IsInf(dt, 0) {
		return dt
	}
	return p.w.FixedStep()
}

func (p *Pilot) expire(now time.Duration) {
	gone := now > p.until
	for _, d := range p.duties {
		if d.Span == 0 && gone || d.Span > 0 && now > d.until {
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
