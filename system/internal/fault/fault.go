// Package fault reports a plugin's bad input once for each entity and message, also where a
// rewind leads through it again.
//
//	for e, sound := range entity.Each[Sound](set) {
//		if faults.Note(e, sound.check()) {
//			play(sound)
//		}
//	}
//	faults.Report("audio.sound", "sound")
package fault

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// Log has the faults of one kind of component. Reports wait for the end of a pass, since
// their listeners may change the world.
type Log struct {
	world   *world.World
	last    *entity.Private[string]
	waiting []fault
	told    *Told
}

type fault struct {
	entity entity.Entity
	err    error
}

// NewLog returns a log that ends as an [entity.Private] does, and is in no snapshot.
func NewLog(w *world.World) *Log {
	return &Log{world: w, last: entity.NewPrivate[string](w.Store()).Transient(), told: NewTold(w)}
}

// Note takes the outcome of using e's state, and reports whether that went well.
func (l *Log) Note(e entity.Entity, err error) bool {
	if err == nil {
		l.Forget(e)
		return true
	}
	if last, message := l.last.Ensure(e), err.Error(); *last != message {
		*last = message
		l.waiting = append(l.waiting, fault{e, err})
	}
	return false
}

// Forget makes e's next fault a new one.
func (l *Log) Forget(e entity.Entity) { l.last.Remove(e) }

// Report reports what has been noted since, as errors of "the kind of entity so and so".
func (l *Log) Report(code, kind string) {
	waiting := l.waiting
	l.waiting = nil
	for _, f := range waiting {
		if l.told.IsNews(f.entity, f.err) {
			l.world.Report(world.LevelError, code, "the %s of entity %v: %w", kind, f.entity, f.err)
		}
	}
}

// Told keeps a fault from being reported anew each time that a rewind leads through it again.
type Told struct {
	rewinds uint64
	when    map[toldFault]uint64 // by rewinds
}

type toldFault struct {
	entity  entity.ID
	message string
}

// mostTold bounds the memory of a game that makes faults without end.
const mostTold = 4096

// NewTold returns a memory of w's faults.
func NewTold(w *world.World) *Told {
	t := &Told{when: map[toldFault]uint64{}}
	world.Rewound.On(w.Events(), func(uint64) { t.rewinds++ })
	return t
}

// IsNews reports false for what was told before the last rewind.
func (t *Told) IsNews(e entity.Entity, err error) bool {
	key := toldFault{e.ID(), err.Error()}
	if when, known := t.when[key]; known {
		return when == t.rewinds
	}
	if len(t.when) == mostTold {
		clear(t.when)
	}
	t.when[key] = t.rewinds
	return true
}
