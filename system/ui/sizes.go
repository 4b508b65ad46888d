package ui

import (
	"slices"

	"github.com/orrery-ecs/orrery/world"
)

// sizes remembers how large the window was in past frames. That is input which no event carries: a
// click that is played again must find the widgets where they were, though the window has changed since.
type sizes struct {
	world  *world.World
	log    []resize // by frame
	latest uint64   // the frame that was last played or restored
	newest uint64   // the furthest that the log knows of
}

type resize struct {
	frame uint64
	to    extent
}

const mostResizes = 4096

func newSizes(w *world.World) *sizes {
	s := &sizes{world: w}
	world.Rewound.On(w.Events(), func(frame uint64) { s.latest = frame })
	return s
}

func (s *sizes) now() extent {
	w := s.world
	if (w.Simulating() || w.Repeating()) && w.Frame() <= s.newest && len(s.log) > 0 {
		return s.log[max(s.before(w.Frame()+1)-1, 0)].to
	}
	width, height := w.Renderer().Size()
	return extent{float64(width), float64(height)}
}

// before returns how many entries are from before a frame.
func (s *sizes) before(frame uint64) int {
	n := len(s.log)
	for n > 0 && s.log[n-1].frame >= frame {
		n--
	}
	return n
}

// note is for the start of each frame.
func (s *sizes) note() {
	w := s.world
	frame, size := w.Frame(), s.now()
	isStill := frame == s.latest
	if s.latest = frame; isStill || w.Repeating() || w.Simulating() && frame <= s.newest {
		return
	}
	s.log, s.newest = s.log[:s.before(frame)], frame // Playing on from the past drops the old future.
	if n := len(s.log); n > 0 && s.log[n-1].to == size {
		return
	}
	if len(s.log) == mostResizes {
		s.log = slices.Delete(s.log, 0, mostResizes/2)
	}
	s.log = append(s.log, resize{frame, size})
}
