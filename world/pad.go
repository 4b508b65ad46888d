package world

import (
	"fmt"
	"iter"
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// Pad is one gamepad of an [Input], and stays good while pads come and go: with none plugged
// in at its index, all is at rest. So is every key that is no control of a pad. "Just" means
// what it does in Input.
type Pad struct {
	in    *Input
	index int
}

// Pad returns the gamepad of an index. Each that is plugged in takes the lowest that is
// free, from 0, and keeps it.
func (in *Input) Pad(index int) Pad { return Pad{in, index} }

// Pads yields the gamepads that are plugged in, with their indices, in order.
func (in *Input) Pads() iter.Seq2[int, Pad] {
	return func(yield func(int, Pad) bool) {
		for i := range in.pads {
			if in.pads[i].connected && !yield(i, in.Pad(i)) {
				return
			}
		}
	}
}

// Value returns how far a key has gone, from 0 to 1: for a control, on the gamepad where it
// has gone furthest. A key of the keyboard or the mouse is at 0 or 1. See [Pad.Value].
func (in *Input) Value(key renderer.Key) (value float64) {
	if in.Held(key) && !in.anyPadHolds(key) {
		return 1
	}
	for i := range in.pads {
		value = max(value, in.pads[i].shown(key, in.deadZone))
	}
	return value
}

// SetDeadZone sets how far a stick may lean, in any direction, and still be at rest. The
// default is 0.2. It panics unless radius is 0 or more, and below 1.
func (in *Input) SetDeadZone(radius float64) {
	if !(radius >= 0 && radius < 1) {
		panic(fmt.Sprintf("world: SetDeadZone got %v; pass a share of a stick's reach, from 0 to below 1, such as 0.2", radius))
	}
	in.deadZone = radius
	in.reviewPads()
	in.real.reviewPads()
}

// Connected reports whether the pad is plugged in.
func (p Pad) Connected() bool { return p.state().connected }

// JustConnected reports whether the pad was plugged in, even if it is gone again. One that
// was there before the game began counts as plugged in at the first frame.
func (p Pad) JustConnected() bool { return p.just(renderer.PadConnected, 0) }

// JustDisconnected reports whether the pad was unplugged, which releases its controls.
func (p Pad) JustDisconnected() bool { return p.just(renderer.PadDisconnected, 0) }

// Name returns what the pad calls itself, or "".
func (p Pad) Name() string { return p.state().name }

// Held reports whether a control is down. It goes down at a value of 0.5 and comes up below
// 0.4, so that a trembling stick is not pressed again and again.
func (p Pad) Held(key renderer.Key) bool { return p.state().shows(key) }

// JustPressed reports whether a control went down, even if it has come up again.
func (p Pad) JustPressed(key renderer.Key) bool { return p.just(renderer.KeyDown, key) }

// JustReleased reports whether a control came up.
func (p Pad) JustReleased(key renderer.Key) bool { return p.just(renderer.KeyUp, key) }

// Value returns how far a control has gone, from 0 to 1. A stick keeps its direction, and
// its length goes from 0 at the edge of the dead zone to 1.
func (p Pad) Value(key renderer.Key) float64 {
	if !p.Connected() {
		return 0
	}
	return p.state().shown(key, p.in.deadZone)
}

// noPad is never written.
var noPad padState

func (p Pad) state() *padState {
	if p.in == nil || p.index < 0 || p.index >= len(p.in.pads) {
		return &noPad
	}
	return &p.in.pads[p.index]
}

func (p Pad) just(kind renderer.EventKind, key renderer.Key) bool {
	return p.state() != &noPad && slices.Contains(p.in.recent().notes, renderer.Event{Kind: kind, Key: key, Index: uint8(p.index)})
}
