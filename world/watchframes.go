package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/renderer"
)

type frameListener struct {
	fn    func(dt float64, input []renderer.Event) // nil once it has ended
	owner *scope.Scope
}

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
	l := &frameListener{fn, w.rt.Owner()}
	w.frameListeners = append(slices.Clip(w.frameListeners), l)
	end := func() {
		l.fn = nil
		w.frameListeners = slices.DeleteFunc(slices.Clone(w.frameListeners), func(other *frameListener) bool { return other == l })
	}
	link := l.owner.Defer(end)
	return func() {
		link.Cancel()
		end()
	}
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

func (w *World) tell(l *frameListener, dt float64) {
	w.rt.Guard(l.owner, frameListening, func() { l.fn(dt, w.input.events) })
}
