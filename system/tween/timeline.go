package tween

import "math"

// slack absorbs the rounding in a sum of steps, in seconds, so that sixty times 1/60 s ends a second.
const slack = 1e-9

// timeline lays steps out in time, one by one.
type timeline struct {
	start float64 // of the steps that are playing together
	end   float64 // of all so far
}

// place returns when the next step starts.
func (l *timeline) place(s *Step) float64 {
	if !s.Together {
		l.start = l.end
	}
	start := l.start + s.Delay
	l.end = max(l.end, start+s.Seconds)
	return start
}

// moment is a point of a tween's time, in terms of its steps.
type moment struct {
	plays float64 // how many whole plays have left their change behind
	at    float64 // seconds into the steps; below 0 before any has begun
}

// legs returns how many times t goes through its steps, in either direction.
func (t *Tween) legs() float64 {
	switch {
	case t.Loop:
		return math.Inf(1)
	case t.Yoyo:
		return 2 * (float64(t.Repeat) + 1)
	}
	return float64(t.Repeat) + 1
}

// end returns the Time at which t ends, if one pass through its steps has that length.
func (t *Tween) end(length float64) float64 {
	if t.Loop {
		return math.Inf(1)
	}
	return t.Delay + t.legs()*length + (t.legs()-1)*t.Rest
}

// moment returns what a Time means. At the seam of two plays it is the end of the first.
func (t *Tween) moment(time, length float64) moment {
	if time -= t.Delay; time < -slack {
		return moment{at: -1}
	}
	leg := t.legs() - 1
	if period := length + t.Rest; period > 0 {
		leg = min(leg, max(math.Ceil((time-slack)/period)-1, 0))
		time -= leg * period
	}
	switch at := min(time, length); {
	case !t.Yoyo:
		return moment{plays: leg, at: at}
	case math.Floor(leg/2) == leg/2:
		return moment{at: at}
	default:
		return moment{at: length - at}
	}
}

// share returns how much of its change s has made, some seconds after its start.
func (s *Step) share(seconds float64) (made float64) {
	if seconds >= s.Seconds-slack {
		made = 1
	} else if seconds > slack {
		made = s.Ease.At(seconds / s.Seconds)
	}
	if s.From {
		return 1 - made
	}
	return made
}

// leaps reports whether the transform changes at a stroke between two moments.
func (t *Tween) leaps(from, to moment) bool {
	var line timeline
	for i := range t.Steps {
		s := &t.Steps[i]
		start := line.place(s)
		if s.changes()&^fades == 0 {
			continue
		}
		passed := s.Seconds == 0 && s.share(from.at-start) != s.share(to.at-start)
		if passed || from.plays != to.plays && (s.From || s.Seconds == 0) {
			return true
		}
	}
	return false
}
