// Package clock turns the dt of each frame into game time and fixed steps.
package clock

import "math"

// MaxSteps is the most fixed steps that one frame runs.
const MaxSteps = 64

// Slack is the share of a period that absorbs the rounding in a sum of dts, so that
// sixty times 1/60 s is a whole second.
const Slack = 1e-9

// Clock is all of a world's time.
type Clock struct {
	Step       float64 // the length of a fixed step
	Scale      float64
	Paused     bool
	SingleStep bool // the next frame runs although paused

	Frame   uint64
	Elapsed float64
	Dropped uint64

	// Time not yet spent on fixed steps. That of unpausable systems during a pause
	// is kept apart, so that a pause does not shift the game's steps.
	Pending, PendingPaused float64
}

// Tick is the plan of one frame.
type Tick struct {
	Dt     float64
	Steps  int
	Alpha  float64
	Paused bool
}

// Advance starts a frame of dt real seconds. If held, it is paused whatever c.Paused says.
func (c *Clock) Advance(dt float64, held bool) Tick {
	c.Frame++
	t := Tick{Dt: min(dt*c.Scale, math.MaxFloat64), Paused: (c.Paused || held) && !c.SingleStep}
	switch {
	case t.Paused:
		t.Steps, _ = c.spend(&c.PendingPaused, t.Dt)
	case c.SingleStep:
		t.Dt, t.Steps = c.Step, 1
	default:
		var dropped uint64
		t.Steps, dropped = c.spend(&c.Pending, t.Dt)
		c.Dropped += dropped
	}
	if !t.Paused {
		c.Elapsed = min(c.Elapsed+t.Dt, math.MaxFloat64)
	}
	c.SingleStep = false
	t.Alpha = c.alpha()
	return t
}

// Stand plans a paused frame that leaves no trace in c. Its unspent time goes into pending.
func (c *Clock) Stand(dt float64, pending *float64) Tick {
	t := Tick{Dt: min(dt*c.Scale, math.MaxFloat64), Alpha: c.alpha(), Paused: true}
	t.Steps, _ = c.spend(pending, t.Dt)
	return t
}

func (c *Clock) alpha() float64 { return min(max(c.Pending/c.Step, 0), 1) }

func (c *Clock) spend(pending *float64, dt float64) (steps int, dropped uint64) {
	due := math.Floor((*pending+dt)/c.Step + Slack)
	if due > MaxSteps {
		*pending = math.Mod(*pending+math.Mod(dt, c.Step), c.Step)
		if *pending/c.Step+Slack >= 1 {
			*pending = 0
		}
		return MaxSteps, uint64(min(due-MaxSteps, 1<<32))
	}
	*pending += dt - float64(due*c.Step)
	return int(due), 0
}
