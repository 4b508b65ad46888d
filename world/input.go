package world

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Input is the state of the keyboard, the mouse, the gamepads and the touch screen in this
// frame. Mouse buttons are keys, and so are the controls of gamepads, which here count from
// any pad; [Input.Pad] tells pads apart. For named actions, see system/input.
//
// "Just" means since the last frame, but in OnFixedUpdate since the last fixed
// step. So a fixed-step system sees each press exactly once, whether a frame has
// no step or three. The wheel, the cursor's motion and typing count the same way.
//
// Input belongs to the moment at which it happened. A system that stands still, in
// whatever way, forgets what it has not seen, and a new one starts with nothing.
type Input struct {
	devices
	deadZone float64

	// A simulated frame or a restore parts the state above from that of the real devices.
	real   devices // only while parted
	parted bool

	frame  changes // since the last frame
	step   changes // what the system that is taking a fixed step sees
	inStep bool

	events    []renderer.Event
	intercept func(renderer.Event) bool // nil until there is an interceptor
}

type keys [4]uint64

func (k *keys) has(key renderer.Key) bool { return k[key/64]>>(key%64)&1 != 0 }
func (k *keys) add(key renderer.Key)      { k[key/64] |= 1 << (key % 64) }
func (k *keys) remove(key renderer.Key)   { k[key/64] &^= 1 << (key % 64) }

type changes struct {
	pressed, released keys
	motion, wheel     mgl64.Vec2

	// notes has the rest, in order: Typed and Pasted; a pad's coming and going, and its KeyDown
	// and KeyUp; TouchBegan, TouchMoved with the motion, and TouchEnded with the last place.
	notes []renderer.Event
}

// emptied returns no changes, in the memory of c.
func (c *changes) emptied() changes { return changes{notes: c.notes[:0]} }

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

// CursorDelta returns how far the cursor has just moved, or the mouse while the cursor is
// captured. Capturing and freeing it are no motion.
func (in *Input) CursorDelta() mgl64.Vec2 { return in.recent().motion }

// Wheel returns the notches just turned. Y is positive away from the user.
func (in *Input) Wheel() mgl64.Vec2 { return in.recent().wheel }

// CursorCaptured reports whether the window really holds the cursor, after
// [renderer.Window.SetCursor]. Meanwhile [Input.Cursor] stays where it was.
func (in *Input) CursorCaptured() bool { return in.captured }

// Fullscreen reports whether the window really fills the screen.
func (in *Input) Fullscreen() bool { return in.fullscreen }

// Typed yields what was just typed or pasted, in order, as events of the kinds
// [renderer.Typed] and [renderer.Pasted]. Each has either Text or an editing Key.
// Nothing is typed before [renderer.Window.SetTyping].
func (in *Input) Typed() iter.Seq[renderer.Event] {
	return func(yield func(renderer.Event) bool) {
		for _, ev := range in.recent().notes {
			if isText := ev.Kind == renderer.Typed || ev.Kind == renderer.Pasted; isText && !yield(ev) {
				return
			}
		}
	}
}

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
	c.notes = append(c.notes, more.notes...)
}

// handOutInput keeps the frame's input for the next fixed step of each system that is
// going. Frames with a dt of 0 are no standstill, since a coarse clock gives many in a row.
func (w *World) handOutInput(systems []*member, standstill bool) {
	in := &w.input
	for _, m := range systems {
		switch stands := standstill || m.disabled || m.rests(w.pause); {
		case stands && w.still: // the game is to go on as if this frame had not been
		case stands:
			m.unseen = m.unseen.emptied()
		case len(in.events)+len(in.frame.notes) > 0:
			m.unseen.add(&in.frame)
		}
	}
}

// read takes in a frame's events, and reports whether the window is to close.
func (in *Input) read(r renderer.RendererAdapter) (closing bool) {
	in.frame, in.events = in.frame.emptied(), in.events[:0] // also if Poll panics
	in.rejoin()
	in.events = r.Poll(in.events)
	return in.applyEvents()
}

// feed takes in the events of a simulated frame.
func (in *Input) feed(events []renderer.Event) {
	in.frame, in.events = in.frame.emptied(), append(in.events[:0], events...)
	in.part()
	in.applyEvents()
}

func (in *Input) applyEvents() (closing bool) {
	for _, ev := range in.events {
		closing = closing || ev.Kind == renderer.CloseRequested
		in.apply(ev)
	}
	for i := range in.pads {
		in.settle(&in.pads[i])
	}
	return closing
}

func (in *Input) apply(ev renderer.Event) {
	if ev.Kind == renderer.KeyDown && (in.Held(ev.Key) || in.taken.has(ev.Key)) {
		return
	}
	if ev.Kind != renderer.PadChanged && in.offer(ev) { // A pad's controls are offered as they settle.
		in.withhold(ev)
		return
	}
	switch at := (mgl64.Vec2{ev.X, ev.Y}); ev.Kind {
	case renderer.KeyDown:
		in.press(ev.Key)
	case renderer.KeyUp:
		in.taken.remove(ev.Key)
		in.release(ev.Key)
	case renderer.FocusLost:
		in.releaseAll()
	case renderer.CursorMoved:
		if in.hasCursor {
			in.frame.motion = in.frame.motion.Add(at.Sub(in.cursor))
		}
		in.cursor, in.hasCursor = at, true
	case renderer.CursorShifted:
		in.frame.motion = in.frame.motion.Add(at)
	case renderer.WheelTurned:
		in.frame.wheel = in.frame.wheel.Add(at)
	case renderer.CaptureBegan, renderer.CaptureEnded:
		// Where the cursor comes back is no motion.
		in.captured, in.hasCursor = ev.Kind == renderer.CaptureBegan, false
	case renderer.FullscreenBegan, renderer.FullscreenEnded:
		in.fullscreen = ev.Kind == renderer.FullscreenBegan
	case renderer.Typed, renderer.Pasted:
		in.applyText(ev)
	case renderer.PadConnected, renderer.PadDisconnected, renderer.PadChanged:
		in.applyPad(ev)
	case renderer.TouchBegan, renderer.TouchMoved, renderer.TouchEnded:
		in.applyTouch(ev)
	}
}

// withhold takes in an event that the game is not to see. A finger that never began is ignored to its end.
func (in *Input) withhold(ev renderer.Event) {
	switch ev.Kind {
	case renderer.KeyDown:
		in.taken.add(ev.Key)
	case renderer.CursorMoved:
		in.cursor, in.hasCursor = mgl64.Vec2{ev.X, ev.Y}, true
	case renderer.TouchBegan:
		if i := in.fingerOf(ev.Index); i >= 0 {
			in.lift(i)
		}
	}
}

func (in *Input) press(key renderer.Key) {
	if !in.Held(key) {
		in.held.add(key)
		in.frame.pressed.add(key)
	}
}

func (in *Input) release(key renderer.Key) {
	if in.Held(key) {
		in.held.remove(key)
		in.frame.released.add(key)
	}
}

func (in *Input) releaseAll() {
	for i := range in.pads {
		in.releasePad(&in.pads[i])
	}
	for len(in.fingers) > 0 {
		in.lift(0)
	}
	for i := range in.held {
		in.frame.released[i] |= in.held[i]
	}
	in.held, in.taken = keys{}, keys{}
}

// applyText notes only the fields that the kind has, which are those that a recording holds.
func (in *Input) applyText(ev renderer.Event) {
	switch {
	case ev.Text != "":
		in.note(renderer.Event{Kind: ev.Kind, Text: ev.Text})
	case ev.Kind == renderer.Typed && ev.Key != 0:
		in.note(renderer.Event{Kind: ev.Kind, Key: ev.Key})
	}
}

func (in *Input) note(ev renderer.Event) { in.frame.notes = append(in.frame.notes, ev) }
