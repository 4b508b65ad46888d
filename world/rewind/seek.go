package rewind

import (
	"fmt"
	"slices"
)

// Seek restores a kept frame, as [Restore] does. The later ones stay until a frame is played, so
// it can go forward again. It fails with [ErrNotKept].
//
// Seek, Back and Rollback wait for all else that a frame has asked for. In a frame that is
// [world.World.Repeating] they do nothing, and nor do Pause and Resume.
func (h *History) Seek(frame uint64) error {
	return h.machine.ask(&seeking, arguments{history: h, frame: frame})
}

var seeking = action{name: "Seek", moves: true, do: func(r *request) error { return r.history.seek(r.frame) }}

func (h *History) seek(frame uint64) error {
	h.catchUp()
	e, err := h.find(frame)
	if err != nil {
		return err
	}
	return h.machine.restore(&e.Snapshot)
}

// Back seeks so many frames back, or to the oldest, and holds the next Update still, as in a
// [History.Pause]. So time runs backward for as long as it is called in each frame:
//
//	if s.World().Input().Held(renderer.KeyR) {
//		history.Back(2)
//	}
//
// To jump back and play on with the next Update, use [History.Seek].
//
// It fails if the calling system would not run in the frame that is held: add that with world.Unpausable.
func (h *History) Back(frames int) error {
	if frames < 0 {
		return failed(backing.name, fmt.Errorf("it got %d frames; to go forward, use Seek", frames))
	}
	if name := h.machine.inside.CallerRests(); name != "" {
		return failed(backing.name, fmt.Errorf("the system %q would rest while time runs backward; add it with world.Unpausable()", name))
	}
	return h.machine.ask(&backing, arguments{history: h, frame: uint64(frames)})
}

var backing = action{name: "Back", moves: true, do: func(r *request) error {
	r.history.catchUp()
	oldest, newest := r.history.Frames()
	if h := r.history; oldest == newest && h.Bytes() > h.budget && !h.advised {
		h.advised = true
		r.world.Advise("rewind.budget", "Back has nowhere to go: one frame takes %d bytes, and the history's budget is %d; "+
			"give NewHistory more bytes, such as 64<<20", h.Bytes(), h.budget)
	}
	now := r.world.Frame()
	err := r.history.seek(min(max(now-min(r.frame, now), oldest), newest))
	if err == nil {
		r.inside.HoldStill()
	}
	return err
}}

// Pause holds the world still, from the next Update until [History.Resume]. Such an Update polls input,
// draws, and runs OnRender and the systems that are world.Unpausable. Unlike in world.World.Pause, it
// is not counted or kept, and no snapshot holds the pause, so one can seek to and fro. Simulate still plays a frame.
func (h *History) Pause() { h.setPaused(true) }

// Resume ends a [History.Pause]. The game goes on from the frame that the world is at.
func (h *History) Resume() { h.setPaused(false) }

// Paused reports whether [History.Pause] is in force.
func (h *History) Paused() bool { return h.paused }

func (h *History) setPaused(paused bool) {
	m := h.machine
	if m.store.CheckSerial("pausing or resuming a history"); !h.closed && !m.world.Repeating() {
		h.paused = paused
		m.updateHold()
	}
}

func (m *machine) updateHold() { m.inside.Hold(slices.ContainsFunc(m.histories, (*History).Paused)) }
