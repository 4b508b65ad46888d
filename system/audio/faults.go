package audio

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/world"
)

// faults has what is to be reported at the end of a pass.
type faults struct {
	world                      *world.World
	sources, places, listeners *fault.Log
	// told has the files that are reported once for all entities, since each [Play] makes another.
	told fault.Once[string]
}

func newFaults(w *world.World) *faults {
	return &faults{world: w, sources: fault.NewLog(w), places: fault.NewLog(w), listeners: fault.NewLog(w)}
}

// note takes the outcome of checking a source, and reports whether that went well.
func (f *faults) note(log *fault.Log, e entity.Entity, s *Source, err error) bool {
	if err != nil && s.DestroyAtEnd && !f.told.IsNews(s.Sound+err.Error()) {
		return false
	}
	return log.Note(e, err)
}

// noteDamage takes what shows only as a long file plays.
func (f *faults) noteDamage(id entity.ID, sound string, err error) {
	if f.told.IsNews(sound) {
		f.sources.Note(f.world.Entity(id), fmt.Errorf("%q: %w", sound, err))
	}
}

// adviseZero tells of a source that was not made by [Sound].
func (f *faults) adviseZero(e entity.Entity, s *Source) {
	if f.told.IsNews(s.Sound + " is zero") {
		f.world.Advise("audio.source", "the source of entity %v has no Volume and no Pitch; make it with audio.Sound(%q)", e, s.Sound)
	}
}

func (f *faults) report() {
	f.sources.Report("audio.source", "sound")
	f.places.Report("audio.source", "sound")
	f.listeners.Report("audio.listener", "listener")
}
