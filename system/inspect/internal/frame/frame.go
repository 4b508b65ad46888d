// Package frame has the routes that show what a frame does: its systems and their times, the
// memory of components, events and errors.
package frame

import (
	"maps"
	"time"

	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// span is how long systems are timed and events recorded after a request for them.
const span = 5 * time.Second

// Frame is the state of the routes.
type Frame struct {
	w       *world.World
	systems *systems
	events  *events
	errors  *errorLog
}

// New begins to keep the errors of w. It is for a plugin's Mount.
func New(w *world.World, p *pilot.Pilot) *Frame {
	f := &Frame{w: w, systems: newSystems(w, p), events: newEvents(w, p), errors: new(errorLog)}
	p.World.HearErrors(f.errors.add)
	w.Cleanup(func() { p.World.HearErrors(nil) })
	return f
}

// Feature returns the routes.
func (f *Frame) Feature() serve.Feature {
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/systems", Handle: f.systems.get},
		{Pattern: "POST /api/systems", Handle: f.systems.set},
		{Pattern: "GET /api/memory", Handle: f.memory},
		{Pattern: "GET /api/events", Handle: f.events.get},
		{Pattern: "GET /api/errors", Handle: f.errors.get},
		{Pattern: "DELETE /api/errors", Handle: f.errors.clear},
	}}
}

// ErrorCount returns how many errors have been reported since they were last cleared.
func (f *Frame) ErrorCount() int { return f.errors.total }

// KeepSwitches runs fn, and then sets the systems that the inspector has switched as they were.
// One that the game has switched since is the game's again.
func (f *Frame) KeepSwitches(fn func()) {
	maps.DeleteFunc(f.systems.switched, func(name string, on bool) bool {
		sys := f.w.System(name)
		return sys != nil && f.w.SystemEnabled(sys) != on
	})
	fn()
	for name, on := range f.systems.switched {
		f.w.SetSystemEnabled(f.w.System(name), on)
	}
}
