package world

import (
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
)

// Rewound is emitted at the end of each restore of package world/rewind, with the frame gone
// to. A restore changes values with no hook, so a cache of them must look again.
var Rewound = eventbus.NewTopic[uint64]("world.rewound")

// Simulate is [World.Update] with the given input, and with no Poll and no Draw. Every phase
// runs, since OnRender may write components too.
//
// The input goes on from that of the last frame, or of the snapshot just restored. The next
// Update first returns to the state of the real devices, with no JustPressed or JustReleased.
func (w *World) Simulate(dt float64, input ...renderer.Event) error {
	if err := w.checkFrame("Simulate", dt); err != nil {
		return err
	}
	return w.faults.collect(func() {
		if w.catchUp(); w.life != open {
			return
		}
		defer func(outer bool) { w.simulating = outer }(w.simulating)
		w.simulating = true
		w.play(dt, input)
		w.catchUp()
	})
}

// Simulating reports whether [World.Simulate] is running. Nothing will be drawn of such a
// frame, so calls to the renderer can wait for a real one.
func (w *World) Simulating() bool { return w.simulating }

// Repeating reports whether a rollback of package world/rewind is playing this frame again.
// Do to the world what you did the first time, but play no sound and send no message.
func (w *World) Repeating() bool { return w.repeating }

// Rewinding reports whether a snapshot of package world/rewind is being restored.
// [World.Loading] is true then too.
func (w *World) Rewinding() bool { return w.rewinding }
