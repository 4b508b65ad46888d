package world

import (
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/renderer"
)

// timeline is a world's state for frames that are not simply the next.
type timeline struct {
	simulating, repeating, rewinding, lookingAhead bool

	playing  bool // inside Update or Simulate
	mounting int  // calls of a plugin's Mount
	asides   int  // functions of the user that package rewind is running
	nested   int  // those of them that a waiting change runs, one inside another
	steered  bool // see bridge.Host

	// In a still frame all is as in a pause, but nothing is counted or recorded.
	still, stillNext bool
	held             bool // each Update is still
	pendingStill     float64
	leapt            bool // the devices are not as the last frame that counts has left them

	deferredMoves []func() error // through time; they wait for all other changes

	witness bridge.Witness // nil without a history

	exam    examiner // nil unless a test checks for hidden state
	peeking bool     // the exam is looking at the world, perhaps in mid-frame

	trace tracer       // nil unless the exam or an inspector asks whose code runs
	pilot bridge.Pilot // nil unless an inspector is in use
}

// tracer hears whose code is about to run.
type tracer interface {
	enter(code bridge.Code) (leave func())
	turn(m *member)
	draws()
	// call runs a hook or a listener.
	call(code bridge.Code, fn func())
	// cover has the hooks of a new watch go through call.
	cover(m *member, watch int)
}

// pace lets the pilot change the dt of an Update, or hold it still.
func (w *World) pace(dt float64, held bool) (paced float64, still bool) {
	w.meter.wall = max(w.meter.wall, dt)
	paced, still = w.pilot.Pace(dt, held)
	w.steered = w.steered || still && !held
	return paced, still || held
}

// examiner follows each frame of Update, and plays it a second time.
type examiner interface {
	begins()
	played(dt float64)
}

// inPlay reports whether what happens now is the game's doing, which a restore undoes.
func (t *timeline) inPlay() bool {
	return (t.playing || t.rewinding || t.asides > 0) && t.mounting == 0
}

// Rewound is emitted at the end of each restore of package world/rewind, with the frame gone
// to. A restore changes values with no hook, so a cache of them must look again.
var Rewound = eventbus.NewTopic[uint64]("world.rewound")

// Simulate is [World.Update] with the given input, and with no Poll and no Draw. Every phase
// runs, since OnRender may write components too.
//
// The input goes on from that of the last frame, or of the snapshot just restored. The next
// Update first returns to the state of the real devices, with no JustPressed or JustReleased.
// [World.Stats] does not count the frame, and an event that asks to close the window is ignored.
func (w *World) Simulate(dt float64, input ...renderer.Event) error {
	if err := w.checkFrame("Simulate", dt); err != nil {
		return err
	}
	w.noteSteering()
	return w.advance(dt, true, input)
}

func (w *World) noteSteering() { w.steered = w.steered || !w.playing && !w.lookingAhead }

// Simulating reports whether [World.Simulate] is running. Nothing will be drawn of such a
// frame, so calls to the renderer can wait for a real one.
func (w *World) Simulating() bool { return w.simulating }

// Repeating reports whether package world/rewind is playing this frame again in a rollback, or
// ahead of its time. Do to the world what you always do, but nothing outside it: play no sound,
// send no message, and do not quit.
func (w *World) Repeating() bool { return w.repeating }

// Rewinding reports whether a snapshot of package world/rewind is being restored.
// [World.Loading] is true then too.
func (w *World) Rewinding() bool { return w.rewinding }
