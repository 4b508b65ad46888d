package rewind

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// Rollback goes back to before the frame first, and simulates that and each later one again, up to
// the present, with its recorded dt and input. In them [world.World.Repeating] is true.
//
// correct, unless it is nil, is called before each with the world at rest. It returns the input to use,
// for which it may edit or append to the slice that it gets, but not keep it. The history keeps that input.
// correct may edit the world too, but a later rollback does not do that again: nor what other code did
// between those frames, or posted from another goroutine.
//
// It does nothing if first is yet to come. It fails with [ErrNotKept], and changes nothing, unless the frame
// before first is kept. The errors of the frames, and panics of correct, are returned, joined, and do not stop it.
func (h *History) Rollback(first uint64, correct func(frame uint64, input []renderer.Event) []renderer.Event) error {
	return h.machine.ask(&rolling, arguments{history: h, frame: first, correct: correct})
}

var rolling = action{name: "Rollback", moves: true, aside: true, do: (*request).rollBack}

func (r *request) rollBack() error {
	if r.frame > r.world.Frame() {
		return nil
	}
	r.rollingBack = true
	defer func() { r.rollingBack = false }()
	script, err := r.history.unplay(r.frame)
	if err != nil {
		return err
	}
	var all error
	for i := range script {
		p := &script[i]
		if r.correct != nil {
			all = errors.Join(all, r.correctInput(p))
		}
		err := p.leap.Repeat(p.dt, p.input)
		if all = errors.Join(all, err); unreported(err) != nil { // the world is closed
			break
		}
	}
	return all
}

// correctInput asks for the input of the next frame. After a panic it is as recorded.
func (r *request) correctInput(p *playing) error {
	rt := r.store.Runtime()
	r.draft = append(r.draft[:0], p.input...)
	return rt.Try(rt.Root, "the function given to Rollback", func() error {
		p.input = append(p.input[:0], r.correct(r.world.Frame()+1, r.draft)...)
		r.draft = slices.Grow(r.draft[:0], cap(p.input)) // so that its appends allocate nothing next time
		return nil
	})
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
