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
	told    *told
}

type fault struct {
	entity entity.Entity
	err    error
}

func newFaults(w *world.World) faults {
	return faults{last: entity.NewPrivate[string](w.Store()).Transient(), told: newTold(w)}
}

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
		if f.told.isNews(fault) {
			w.Report(world.LevelError, "render."+kind, "the %s of entity %v: %w", kind, fault.entity, fault.err)
		}
	}
}

// told keeps a fault from being reported anew each time that a rewind leads through it again.
type told struct {
	rewinds uint64
	when    map[toldFault]uint64 // by rewinds
}

type toldFault struct {
	entity  entity.ID
	message string
}

// mostTold bounds the memory of a game that makes faults without end.
const mostTold = 4096

func newTold(w *world.World) *told {
	t := &told{when: map[toldFault]uint64{}}
	world.Rewound.On(w.Events(), func(uint64) { t.rewinds++ })
	return t
}

// isNews reports false for what was told before the last rewind.
func (t *told) isNews(f fault) bool {
	key := toldFault{f.entity.ID(), f.err.Error()}
	if when, known := t.when[key]; known {
		return when == t.rewinds
	}
	if len(t.when) == mostTold {
		clear(t.when)
	}
	t.when[key] = t.rewinds
	return true
}
