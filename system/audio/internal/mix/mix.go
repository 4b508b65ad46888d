// Package mix adds voices up into the samples that a device plays.
//
// A game's goroutine gives orders, and a device's calls [Desk.Mix]. They share only a queue, so
// neither waits for the other's work.
package mix

import (
	"slices"
	"sync"

	"github.com/orrery-ecs/orrery/system/audio/internal/clip"
)

// Rate is the frames in a second of the mix.
const Rate = 48000

// ID names a voice. 0 is none.
type ID uint64

// Levels is all of a voice that may change while it plays.
type Levels struct {
	Left, Right float32
	Pitch       float64
	Loop        bool
	// Mono has both sides play the mean of the clip's two.
	Mono bool
}

// Fault is damage that was found in a clip as it played.
type Fault struct {
	Voice ID
	Err   error
}

type verb uint8

const (
	start verb = iota
	set
	stop
	release
	reset
)

type order struct {
	verb   verb
	id     ID
	levels Levels
	clip   *clip.Clip
	time   float64
}

// Desk is a set of voices.
type Desk struct {
	last ID // the game's

	mu     sync.Mutex
	orders []order
	faults []Fault
	mixed  bool

	// The rest is the device's.
	mixing   sync.Mutex
	taken    []order
	voices   []*voice
	spare    []*voice
	mostTail int
	squeeze  float32 // how far the limiter has turned the mix down, from 0 to 1
}

// New returns a desk on which so many voices at most play on after [Desk.Release].
func New(mostReleased int) *Desk { return &Desk{mostTail: mostReleased} }

// Start plays a clip from a time in seconds.
func (d *Desk) Start(c *clip.Clip, time float64, levels Levels) ID {
	d.last++
	d.give(order{start, d.last, levels, c, time})
	return d.last
}

// Set glides to other levels.
func (d *Desk) Set(id ID, levels Levels) { d.give(order{verb: set, id: id, levels: levels}) }

// Stop fades a voice out quickly.
func (d *Desk) Stop(id ID) { d.give(order{verb: stop, id: id}) }

// Release lets a voice play to its end, which comes later on the device than in the game.
func (d *Desk) Release(id ID) { d.give(order{verb: release, id: id}) }

// Reset stops all voices, and drops the orders that no Mix has taken.
func (d *Desk) Reset() {
	d.mu.Lock()
	defer d.mu.Unlock()
	clear(d.orders)
	d.orders = append(d.orders[:0], order{verb: reset})
}

func (d *Desk) give(o order) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.orders = append(d.orders, o)
}

// News returns whether Mix has run since the last call, and what it has found.
func (d *Desk) News() (mixed bool, faults []Fault) {
	d.mu.Lock()
	defer d.mu.Unlock()
	mixed, faults = d.mixed, d.faults
	d.mixed, d.faults = false, nil
	return mixed, faults
}

// Mix writes the next frames: left, right, left, and so on.
func (d *Desk) Mix(samples []float32) {
	d.mixing.Lock()
	defer d.mixing.Unlock()
	d.takeOrders()
	clear(samples)
	d.voices = slices.DeleteFunc(d.voices, func(v *voice) bool {
		if v.addTo(samples) {
			return false
		}
		d.retire(v)
		return true
	})
	d.limit(samples)
}

func (d *Desk) takeOrders() {
	d.mu.Lock()
	d.orders, d.taken, d.mixed = d.taken[:0], d.orders, true
	d.mu.Unlock()
	for _, o := range d.taken {
		d.obey(o)
	}
	clear(d.taken)

	tails := 0
	for _, v := range slices.Backward(d.voices) {
		if v.released && !v.stopping {
			if tails++; tails > d.mostTail {
				v.stop()
			}
		}
	}
}

func (d *Desk) obey(o order) {
	if o.verb == start {
		v := d.recruit()
		v.start(o)
		d.voices = append(d.voices, v)
		return
	}
	for _, v := range d.voices {
		switch {
		case o.verb == reset, o.verb == stop && v.id == o.id:
			v.stop()
		case o.verb == set && v.id == o.id:
			v.set(o.levels)
		case o.verb == release && v.id == o.id:
			v.released = true
		}
	}
}

func (d *Desk) recruit() *voice {
	last := len(d.spare) - 1
	if last < 0 {
		return &voice{}
	}
	v := d.spare[last]
	d.spare = d.spare[:last]
	return v
}

func (d *Desk) retire(v *voice) {
	if v.err != nil {
		d.mu.Lock()
		d.faults = append(d.faults, Fault{v.id, v.err})
		d.mu.Unlock()
	}
	v.reader.Close()
	d.spare = append(d.spare, v)
}

// limit turns a mix that is too loud down at once, and up again slowly, which is kinder than clipping.
func (d *Desk) limit(samples []float32) {
	const recovery = 1 / (0.5 * Rate)
	for i := 0; i+1 < len(samples); i += 2 {
		left, right := samples[i], samples[i+1]
		d.squeeze = max(d.squeeze-recovery, 0)
		if peak := max(left, -left, right, -right); peak*(1-d.squeeze) > 1 {
			d.squeeze = 1 - 1/peak
		}
		if d.squeeze > 0 {
			samples[i], samples[i+1] = max(-1, min(left*(1-d.squeeze), 1)), max(-1, min(right*(1-d.squeeze), 1))
		}
	}
}
