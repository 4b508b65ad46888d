package rewind

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// ErrNotKept means that a [History] does not have a frame, or no longer.
var ErrNotKept = errors.New("the history lacks that frame")

// History keeps a snapshot of the end of each frame, with the frame's dt and input, by its number in
// [world.World.Frame]. Snapshots share what did not change, and it allocates nothing once it is full.
//
// Playing on from a past frame drops the later ones. After a save is loaded, or a snapshot of a frame
// that it lacks is restored, it starts anew. Make one with [NewHistory].
type History struct {
	machine *machine
	budget  int
	paused  bool
	closed  bool
	advised bool // that the budget is too small

	checksums bool
	without   options

	ledger
	next    *entry // of the frame that is being played
	pending bool   // that has been played, and waits for its snapshot
	script  []playing
}

// NewHistory starts to keep the frames of w, as many of the last as fit into budget bytes, and at
// least one. If it is called from a set-up function, such as OnInitialize, the history ends with
// that function's system, scene or plugin. A world may have several.
func NewHistory(w *world.World, budget int) (*History, error) {
	const op = "NewHistory"
	m := machineOf(w)
	if budget <= 0 {
		return nil, failed(op, fmt.Errorf("the budget is %d; pass a number of bytes, such as 64<<20", budget))
	}
	if _, err := m.rest(op); err != nil {
		return nil, failed(op, err)
	}
	h := &History{machine: m, budget: budget, ledger: ledger{pieces: new(store.Pieces), shelf: &shelf{counts: true}}}
	if len(m.histories) == 0 {
		m.newPlay()
		m.inside.Watch(m)
	}
	m.histories = append(slices.Clip(m.histories), h)
	m.store.Runtime().Owner().Defer(h.Close)
	return h, nil
}

// Close ends the history, and a pause of it, and lets go of its memory. Closing again does nothing.
func (h *History) Close() {
	m := h.machine
	m.store.CheckSerial("closing a history")
	*h = History{machine: m, closed: true}
	m.histories = slices.DeleteFunc(slices.Clone(m.histories), func(other *History) bool { return other == h })
	if m.updateHold(); len(m.histories) == 0 {
		m.inside.Watch(nil)
	}
}

// Frames returns the first and the last frame that are kept; so are all between. Until there is
// one, both are the world's frame.
func (h *History) Frames() (oldest, newest uint64) {
	list := h.upToDate()
	if len(list) == 0 {
		return h.machine.world.Frame(), h.machine.world.Frame()
	}
	return list[0].frame, list[len(list)-1].frame
}

// Bytes returns about how much memory the kept frames take. With what waits to be used again, a
// history may exceed its budget by about a sixteenth, and two whole snapshots.
func (h *History) Bytes() int {
	if len(h.upToDate()) == 0 {
		return 0
	}
	return h.bytes()
}

// Diff is the function [Diff] of two kept frames. It fails with [ErrNotKept].
func (h *History) Diff(a, b uint64, opts ...Option) ([]Difference, error) {
	x, err := h.find(a)
	if err != nil {
		return nil, failed("Diff", err)
	}
	y, err := h.find(b)
	if err != nil {
		return nil, failed("Diff", err)
	}
	return Diff(&x.Snapshot, &y.Snapshot, opts...), nil
}

// KeepChecksums has the history note the [Checksum] of each frame that it keeps from now on,
// and anew when a rollback plays one again.
func (h *History) KeepChecksums(opts ...Option) { h.checksums, h.without = true, slices.Clone(opts) }

// Checksum returns what [History.KeepChecksums] has noted for a frame. A system may call it.
// It fails with [ErrNotKept].
func (h *History) Checksum(frame uint64) (uint64, error) {
	e, err := h.find(frame)
	switch {
	case err != nil:
		return 0, failed("Checksum", err)
	case !e.summed:
		return 0, failed("Checksum", fmt.Errorf("%w: frame %d was kept with no checksum; call KeepChecksums first", ErrNotKept, frame))
	}
	return e.sum, nil
}

// upToDate returns the entries, with that of the frame just played if the world is at rest.
func (h *History) upToDate() []*entry {
	if m := h.machine; h.pending || len(h.entries()) == 0 {
		if atRest, _ := m.rest("reading a history"); atRest {
			h.catchUp()
		}
	}
	h.forgetIfLoaded()
	return h.entries()
}

func (h *History) find(frame uint64) (*entry, error) {
	if h.closed {
		return nil, fmt.Errorf("%w: it is closed", ErrNotKept)
	}
	h.upToDate()
	if e := h.at(frame); e != nil {
		return e, nil
	}
	oldest, newest := h.Frames()
	return nil, fmt.Errorf("%w: it has the frames %d to %d, and not %d", ErrNotKept, oldest, newest, frame)
}
