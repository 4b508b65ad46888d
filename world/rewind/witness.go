package rewind

import (
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// This file has histories keep frames. The machine is the world's bridge.Witness.

func (m *machine) FrameBegins() {
	m.settle()
	for _, h := range m.histories {
		h.begin()
	}
}

func (m *machine) FramePlayed(dt float64, input []renderer.Event) {
	m.newPlay()
	for _, h := range m.histories {
		if h.pending = h.next != nil; h.pending {
			h.next.dt, h.next.input = dt, append(h.next.input[:0], input...)
		}
	}
}

func (m *machine) FrameSettled() { m.settle() }

func (m *machine) newPlay() {
	m.plays++
	m.play = m.plays
}

// settle has the histories keep the frame just played, if they have yet to. The world is at rest.
func (m *machine) settle() {
	for _, h := range m.histories {
		if h.pending {
			h.catchUp()
		}
	}
}

// catchUp keeps the frame just played or, in an empty history, the present. The world is at rest.
func (h *History) catchUp() {
	if h.closed || h.machine.inside.LookingAhead() {
		return
	}
	switch h.forgetIfLoaded(); {
	case h.pending:
		e := h.next
		h.next, h.pending = nil, false
		h.keep(e)
	case len(h.entries()) == 0:
		h.keep(h.newEntry())
	}
}

func (h *History) forgetIfLoaded() {
	if s := h.newest(); s != nil && s.loads != h.machine.inside.Loads() {
		h.truncate(0)
	}
}

// present returns the entry that the world has come from, with no frame since, or nil.
func (h *History) present() *entry {
	h.forgetIfLoaded()
	if e := h.at(h.machine.world.Frame()); e != nil && e.play == h.machine.play {
		return e
	}
	return nil
}

func (h *History) begin() {
	if e := h.present(); e != nil {
		h.dropAfter(e)
	} else {
		h.truncate(0)
		h.catchUp()
	}
	if h.closed { // by the handler of an error
		return
	}
	if h.next = h.newEntry(); h.next.leap == nil {
		h.next.leap = h.machine.inside.NewLeap()
	}
	h.next.leap.Take()
}

// keep makes e the present, and the newest entry.
func (h *History) keep(e *entry) {
	m := h.machine
	if s := h.newest(); s != nil && s.frame+1 != m.world.Frame() {
		h.truncate(0)
	}
	if err := m.gather(nil); err != nil {
		h.truncate(0)
		m.world.Report(world.LevelError, "rewind.history", "rewind: the history starts anew: %w", err)
		return
	}
	if e.summed = h.checksums; e.summed {
		e.sum = m.checksum(h.without)
	}
	m.capture(&e.Snapshot, h.newest())
	h.add(e, h.budget)
}
