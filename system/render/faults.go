package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// faults reports what the renderer refuses, once for each entity and message.
// Reports wait for the end of a pass, since their listeners may change the world.
type faults struct {
	last    *entity.Private[string]
	waiting []fault
}

type fault struct {
	entity entity.Entity
	err    error
}

func newFaults(w *world.World) faults { return faults{last: entity.NewPrivate[string](w.Store())} }

// note takes the outcome of sending e's state, and reports whether that went well.
func (f *faults) note(e entity.Entity, err error) bool {
	if err == nil {
		f.forget(e)
		return true
	}
	if last, message := f.last.Ensure(e), err.Error(); *last != message {
		*last = message
		f.waiting = append(f.waiting, fault{e, err})
	}
	return false
}

func (f *faults) forget(e entity.Entity) { f.last.Remove(e) }

func (f *faults) report(w *world.World, kind string) {
	waiting := f.waiting
	f.waiting = nil
	for _, fault := range waiting {
		w.Report(world.LevelError, "render."+kind, "the %s of entity %v: %w", kind, fault.entity, fault.err)
	}
}
