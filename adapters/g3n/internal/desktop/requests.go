//go:build cgo

package desktop

import (
	"image"
	"slices"
	"time"
)

// answerTime is how long a window manager gets to grant a size. GLFW tells of no refusal.
const answerTime = 500 * time.Millisecond

// requests tells a window's late sizes from its true ones. An X11 window manager answers
// in its own time, so after a request the window still has its old size, and then goes
// through those of earlier requests.
type requests struct {
	newest image.Point
	passed []passedSize // oldest first
}

// passedSize is a size that a request has replaced, and that the window may have until then.
type passedSize struct {
	pixels image.Point
	until  time.Time
}

// add notes that a window of one size was asked for another.
func (r *requests) add(current, asked image.Point, now time.Time) {
	if r.outdate(current, now) {
		current = r.newest
	}
	if current != asked {
		r.passed = append(r.passed, passedSize{current, now.Add(answerTime)})
	}
	r.newest = asked
}

// renew gives the open requests their full time again.
func (r *requests) renew(now time.Time) {
	for i := range r.passed {
		r.passed[i].until = now.Add(answerTime)
	}
}

// outdate reports whether an open request will replace the size that the window has. Any other
// size is an answer, or the user's doing, and ends the wait.
func (r *requests) outdate(current image.Point, now time.Time) bool {
	i := slices.IndexFunc(r.passed, func(p passedSize) bool { return p.pixels == current && now.Before(p.until) })
	if i < 0 {
		r.passed = r.passed[:0]
		return false
	}
	r.passed = slices.Delete(r.passed, 0, i)
	return true
}
