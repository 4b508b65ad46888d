package watch

import (
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/system/inspect/internal/ring"
)

const (
	mostSamples = 600
	mostChanges = 256
)

// watch follows one field of whichever entity has an ID, so it outlasts a death that is rewound, and a load.
type watch struct {
	value
	id    int
	name  string // the entity's last
	pause bool

	series  []string
	samples ring.Of[sample]
	changes ring.Of[change]
	total   int
}

type change struct {
	frame, loads uint64
	by           bridge.Code
	from, to     string
	settled      bool // a frame has begun since
}

// leapBy returns the newest change if that is of a rewind or a load, as by is, with no frame since.
func (wt *watch) leapBy(by bridge.Code) *change {
	last := wt.changes.Newest()
	if last == nil || last.settled || last.by != by || by.Kind != bridge.Rewind && by.Kind != bridge.Load {
		return nil
	}
	return last
}

// note adds a change. The parts of a load are one, and so are rewinds in a row, as of a timeline that is dragged.
func (wt *watch) note(c change) {
	if last := wt.leapBy(c.by); last != nil {
		c.from = last.from
		wt.total -= wt.changes.Delete(func(other *change) bool { return other == last })
		if c.from == c.to {
			return
		}
	}
	wt.changes.Add(c)
	wt.total++
}

// forgetFrom drops what is of an abandoned future, as a frame is about to be played.
func (wt *watch) forgetFrom(frame, loads uint64) {
	if last := wt.samples.Newest(); last != nil && (last.frame >= frame || last.loads != loads) {
		wt.samples.Delete(func(s *sample) bool { return s.frame >= frame || s.loads != loads })
	}
	wt.total -= wt.changes.Delete(func(c *change) bool { return c.frame >= frame && c.loads == loads })
	if last := wt.changes.Newest(); last != nil {
		last.settled = true
	}
}
