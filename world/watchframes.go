package world

import (
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/renderer"
)

type frameFunc = func(dt float64, input []renderer.Event)

// WatchFrames calls fn as each frame begins, paused or not, with what drives it: the dt
// given to Update, and the raw input, oldest first. That is before posted events and
// systems, which suits a recorder. fn must neither change nor keep the slice. It hears
// simulated frames too, which [World.Simulating] tells apart.
//
// Listeners are called in the order added. One ends when stop is called or, if it was
// added in a set-up function, with that function's plugin, scene or system. Until then
// it is called even if that system is disabled or its scene covered.
func (w *World) WatchFrames(fn func(dt float64, input []renderer.Event)) (stop func()) {
	w.store.CheckSerial("WatchFrames")
	checkFunc("WatchFrames", fn == nil)
	return w.frameListeners.add(fn, w.rt.Owner())
}

func (w *World) tellFrameListeners(dt float64) {
	for _, l := range w.frameListeners {
		switch {
		case l.fn == nil:
		case w.trace == nil:
			w.tell(l, dt)
		default:
			w.trace.call(bridge.Code{Owner: l.owner.Name, Doing: frameListening, Kind: bridge.Listener}, func() { w.tell(l, dt) })
		}
	}
}

const frameListening = "a listener of WatchFrames"

func (w *World) tell(l *callback[frameFunc], dt float64) {
	w.rt.Guard(l.owner, frameListening, func() { l.fn(dt, w.input.events) })
}
