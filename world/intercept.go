package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/renderer"
)

type interceptFunc = func(renderer.Event) bool

// InterceptInput offers each event to take as a frame begins, paused, simulated or not, and before
// [Input] has it. What take returns true for is kept from the game, as a menu needs:
//
//   - KeyDown: the press, the hold and the release. A gamepad's controls go down and up as keys
//     do, with the pad's Index.
//   - PadChanged, which is offered only for a control that has left its rest but is not down: its value.
//   - TouchBegan: that finger, until it lifts.
//   - CursorMoved and CursorShifted: the motion. The cursor's place still follows.
//   - WheelTurned, Typed and Pasted: that event.
//
// Of any other it is only told, so a key that the game saw go down always comes up. During the call,
// Input is as the events before this one have left it. Recordings and histories hold all events, and
// offer them again, so take must decide by state that is rewound.
//
// The interceptor that was added last is asked first. One ends as a listener of [World.WatchFrames] does.
func (w *World) InterceptInput(take func(ev renderer.Event) bool) (stop func()) {
	w.store.CheckSerial("InterceptInput")
	checkFunc("InterceptInput", take == nil)
	w.input.intercept = w.offer
	return w.interceptors.add(take, w.rt.Owner())
}

// Taken reports whether a key is down but kept from the game by [World.InterceptInput].
func (in *Input) Taken(key renderer.Key) bool {
	for i := range in.pads {
		if p := &in.pads[i]; p.held.has(key) && p.taken.has(key) {
			return true
		}
	}
	return in.taken.has(key)
}

// offer reports whether ev is taken.
func (in *Input) offer(ev renderer.Event) bool { return in.intercept != nil && in.intercept(ev) }

const intercepting = "a function of InterceptInput"

func (w *World) offer(ev renderer.Event) (taken bool) {
	for _, i := range slices.Backward(w.interceptors) {
		switch {
		case i.fn == nil:
		case w.trace == nil:
			taken = w.ask(i, ev)
		default:
			taken = w.askTraced(i, ev)
		}
		if taken && canBeTaken(ev.Kind) {
			return true
		}
	}
	return false
}

func (w *World) ask(i *callback[interceptFunc], ev renderer.Event) (taken bool) {
	w.rt.Guard(i.owner, intercepting, func() { taken = i.fn(ev) })
	return taken
}

func (w *World) askTraced(i *callback[interceptFunc], ev renderer.Event) (taken bool) {
	w.trace.call(bridge.Code{Owner: i.owner.Name, Doing: intercepting, Kind: bridge.Listener}, func() { taken = w.ask(i, ev) })
	return taken
}

func canBeTaken(kind renderer.EventKind) bool {
	switch kind {
	case renderer.KeyDown, renderer.PadChanged, renderer.TouchBegan, renderer.CursorMoved, renderer.CursorShifted,
		renderer.WheelTurned, renderer.Typed, renderer.Pasted:
		return true
	}
	return false
}
