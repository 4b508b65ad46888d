package mix

import (
	"math"

	"github.com/orrery-ecs/orrery/system/audio/internal/clip"
)

// A jump in a signal is heard as a click, so every change is a ramp of so many frames.
const (
	edge  = Rate * 2 / 1000  // at a clip's own start and end: short, to keep a drum's attack
	glide = Rate * 15 / 1000 // anywhere else: about a frame of the game, so that a fade has no steps
)

// mostOvertime ends a released voice that a game which ran ahead of the clock has left far behind.
const mostOvertime = Rate / 2

// taps is how many frames of a clip make one of the mix.
const taps = 4

// voice plays a clip at any pitch.
type voice struct {
	id     ID
	levels Levels
	reader clip.Reader
	rate   float64 // the clip's frames for each of the mix, at a pitch of 1
	err    error

	window [512]clip.Frame
	filled int
	// at is the place in the window, less the one frame that is kept behind it.
	at float64
	// end is where in the window the clip ends, in the terms of at. It is infinite until that is known.
	end float64

	gain, slope [2]float32
	ramp        int // frames until the gain is that of the levels

	stopping, released bool
	overtime           int // frames played since its release
}

func (v *voice) start(o order) {
	from := int64(math.Round(o.time * float64(o.clip.Rate)))
	*v = voice{id: o.id, reader: o.clip.From(from), rate: float64(o.clip.Rate) / Rate, filled: 1, end: math.Inf(1)}
	if v.levels = o.levels; from == 0 {
		v.rampOver(edge)
	} else {
		v.rampOver(glide)
	}
}

func (v *voice) set(levels Levels) {
	unheard := v.gain == [2]float32{} && v.ramp > 0
	if v.levels = levels; unheard {
		v.rampOver(v.ramp)
	} else {
		v.rampOver(glide)
	}
}

func (v *voice) stop() {
	if v.stopping {
		return
	}
	v.stopping, v.levels.Left, v.levels.Right = true, 0, 0
	if v.rampOver(glide); v.gain == [2]float32{} {
		v.ramp = 0
	}
}

func (v *voice) rampOver(frames int) {
	v.ramp = frames
	v.slope = [2]float32{(v.levels.Left - v.gain[0]) / float32(frames), (v.levels.Right - v.gain[1]) / float32(frames)}
}

// addTo reports whether there is more to play.
func (v *voice) addTo(samples []float32) bool {
	if v.overtime >= mostOvertime {
		v.stop()
	}
	if v.released {
		v.overtime += len(samples) / 2
	}
	step := v.rate * v.levels.Pitch
	ahead := taps + min(int(edge*step), len(v.window)/2) // to see the end coming
	closing := float64(ahead - taps + 1)
	for i := 0; i+1 < len(samples); i += 2 {
		if v.stopping && v.ramp == 0 {
			return false
		}
		for int(v.at)+ahead > v.filled {
			v.refill()
		}
		left := v.end - v.at
		if left <= 0 {
			return false
		}
		frame := v.sample()
		if left < closing {
			fade := float32(left / closing)
			frame[0], frame[1] = frame[0]*fade, frame[1]*fade
		}
		if v.ramp > 0 {
			v.gain[0], v.gain[1] = v.gain[0]+v.slope[0], v.gain[1]+v.slope[1]
			if v.ramp--; v.ramp == 0 {
				v.gain = [2]float32{v.levels.Left, v.levels.Right}
			}
		}
		samples[i] += frame[0] * v.gain[0]
		samples[i+1] += frame[1] * v.gain[1]
		v.at += step
	}
	return true
}

func (v *voice) sample() clip.Frame {
	whole := int(v.at)
	t, near := float32(v.at-float64(whole)), (*[taps]clip.Frame)(v.window[whole:])
	left, right := spline(near[0][0], near[1][0], near[2][0], near[3][0], t), spline(near[0][1], near[1][1], near[2][1], near[3][1], t)
	if v.levels.Mono {
		left = (left + right) / 2
		right = left
	}
	return clip.Frame{left, right}
}

// spline returns the point t of the way from b to c, on the Catmull-Rom curve through all four.
func spline(a, b, c, d, t float32) float32 {
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}

// refill drops what has been played, and reads on: round a loop with no seam, or past the end into silence.
func (v *voice) refill() {
	played := min(int(v.at), v.filled)
	v.filled = copy(v.window[:], v.window[played:v.filled])
	v.at, v.end = v.at-float64(played), v.end-float64(played)
	for math.IsInf(v.end, 1) && v.filled < len(v.window) {
		var n int
		n, v.err = v.reader.Read(v.window[v.filled:])
		switch v.filled += n; {
		case v.filled == len(v.window) && v.err == nil:
		case v.levels.Loop && v.err == nil:
			v.reader.Restart()
		default:
			v.end = float64(v.filled - 1)
		}
	}
	clear(v.window[v.filled:])
	v.filled = len(v.window)
}
