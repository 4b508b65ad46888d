package world

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Input is the state of the keyboard and the mouse in this frame. Mouse buttons
// are keys. For named actions, see system/input.
//
// "Just" means since the last frame, but in OnFixedUpdate since the last fixed
// step. So a fixed-step system sees each press exactly once, whether a frame has
// no step or three. The wheel and the cursor's motion count the same way.
//
// Input belongs to the moment at which it happened. A system that stands still, in
// whatever way, forgets what it has not seen, and a new one starts with nothing.
type Input struct {
	held      keys
	cursor    mgl64.Vec2
	hasCursor bool

	frame  changes // since the last frame
	step   changes // what the system that is taking a fixed step sees
	inStep bool

	events []renderer.Event
}

type keys [4]uint64

func (k *keys) has(key renderer.Key) bool { return k[key/64]>>(key%64)&1 != 0 }
func (k *keys) add(key renderer.Key)      { k[key/64] |= 1 << (key % 64) }
func (k *keys) remove(key renderer.Key)   { k[key/64] &^= 1 << (key % 64) }

type changes struct {
	pressed, released keys
	motion, wheel     mgl64.Vec2
}

// Input returns the input state. The pointer is the same in every frame.
func (w *World) Input() *Input { return &w.input }

// Held reports whether the key is down. Losing the focus releases all keys.
func (in *Input) Held(key renderer.Key) bool { return in.held.has(key) }

// JustPressed reports whether the key went down, even if it has come up again.
func (in *Input) JustPressed(key renderer.Key) bool { return in.recent().pressed.has(key) }

// JustReleased reports whether the key came up.
func (in *Input) JustReleased(key renderer.Key) bool { return in.recent().released.has(key) }

// Cursor returns the cursor's place in screen points, from the top left.
func (in *Input) Cursor() mgl64.Vec2 { return in.cursor }

// CursorDelta returns how far the cursor has just moved.
func (in *Input) CursorDelta() mgl64.Vec2 { return in.recent().motion }

// Wheel returns the notches just turned. Y is positive away from the user.
func (in *Input) Wheel() mgl64.Vec2 { return in.recent().wheel }

func (in *Input) recent() *changes {
	if in.inStep {
		return &in.step
	}
	return &in.frame
}

func (c *changes) add(more *changes) {
	for i := range c.pressed {
		c.pressed[i] |= more.pressed[i]
		c.released[i] |= more.released[i]
	}
	c.motion, c.wheel = c.motion.Add(more.motion), c.wheel.Add(more.wheel)
}

// handOutInput keeps the frame's input for the next fixed step of each system that is
// going. Frames with a dt of 0 are no standstill, since a coarse clock gives many in a row.
func (w *World) handOutInput(systems []*member, standstill bool) {
	in := &w.input
	for _, m := range systems {
		if standstill || m.disabled || m.rests(w.pause) {
			m.unseen = changes{}
		} else if len(in.events) > 0 {
			m.unseen.add(&in.frame)
		}
	}
}

// read takes in a frame's events, and reports whether the window is to close.
func (in *Input) read(r renderer.RendererAdapter) (closing bool) {
	in.frame, in.events = changes{}, in.events[:0] // also if Poll panics
	in.events = r.Poll(in.events)
	for _, ev := range in.events {
		closing = closing || ev.Kind == renderer.CloseRequested
		in.apply(ev)
	}
	return closing
}

func (in *Input) apply(ev renderer.Event) {
	at := mgl64.Vec2{ev.X, ev.Y}
	switch {
	case ev.Kind == renderer.KeyDown && !in.Held(ev.Key):
		in.held.add(ev.Key)
		in.frame.pressed.add(ev.Key)
	case ev.Kind == renderer.KeyUp && in.Held(ev.Key):
		in.held.remove(ev.Key)
		in.frame.released.add(ev.Key)
	case ev.Kind == renderer.FocusLost:
		for i := range in.held {
			in.frame.released[i] |= in.held[i]
		}
		in.held = keys{}
	case ev.Kind == renderer.CursorMoved:
		if in.hasCursor {
			in.frame.motion = in.frame.motion.Add(at.Sub(in.cursor))
		}
		in.cursor, in.hasCursor = at, true
	case ev.Kind == renderer.WheelTurned:
		in.frame.wheel = in.frame.wheel.Add(at)
	}
}
