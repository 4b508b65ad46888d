package rewind

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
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
	if m := h.machine; !h.closed && !m.world.Repeating() {
		h.paused = paused
		m.updateHold()
	}
}

func (m *machine) updateHold() { m.inside.Hold(slices.ContainsFunc(m.histories, (*History).Paused)) }

// Rollback goes back to before the frame first, and simulates that and each later one again, up to
// the present, with its recorded dt and input. In them [world.World.Repeating] is true.
//
// correct, unless it is nil, is called before each with the world at rest. It returns the input to use,
// for which it may edit or append to the slice that it gets, but not keep it. It may edit the world too.
// What other code did to the world between those frames, or posted from another goroutine, is not done again.
//
// It does nothing if first is yet to come. It fails with [ErrNotKept], and changes nothing, unless the frame
// before first is kept. The errors of the frames are returned, joined, and do not stop it.
func (h *History) Rollback(first uint64, correct func(frame uint64, input []renderer.Event) []renderer.Event) error {
	return h.machine.ask(&rolling, arguments{history: h, frame: first, correct: correct})
}

var rolling = action{name: "Rollback", moves: true, aside: true, do: (*request).rollBack}

func (r *request) rollBack() error {
	if r.frame > r.world.Frame() {
		return nil
	}
	script, err := r.history.unplay(r.frame)
	if err != nil {
		return err
	}
	r.rollingBack = true
	defer func() { r.rollingBack = false }()
	var all error
	for i := range script {
		p := &script[i]
		if r.correct != nil {
			p.input = append(p.input[:0], r.correct(r.world.Frame()+1, p.input)...)
		}
		err := p.leap.Repeat(p.dt, p.input)
		if err != nil && !wasReported(err) {
			return err
		}
		all = errors.Join(all, err)
	}
	return all
}

// unplay goes back to before the frame first, and returns what drove the frames from that to the present.
func (h *History) unplay(first uint64) ([]playing, error) {
	if first == 0 {
		return nil, fmt.Errorf("%w: the first frame of a world is 1", ErrNotKept)
	}
	h.catchUp()
	origin, err := h.find(first - 1)
	if err != nil {
		return nil, fmt.Errorf("going back to before frame %d: %w", first, err)
	}
	now := h.present()
	if now == nil {
		return nil, fmt.Errorf("%w: the world has been restored to a frame that it has not kept", ErrNotKept)
	}
	count := int(now.frame - origin.frame)
	if err := h.machine.restore(&origin.Snapshot); err != nil {
		return nil, err
	}
	if h.present() != origin {
		return nil, errors.New("going back has ended the history; make it outside the scenes that come and go")
	}
	for len(h.script) < count {
		h.script = append(h.script, playing{})
	}
	for i := range count {
		e := h.at(first + uint64(i))
		h.script[i], e.playing = e.playing, h.script[i]
	}
	h.dropAfter(origin)
	return h.script[:count], nil
}
