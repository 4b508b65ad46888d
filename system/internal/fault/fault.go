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
	rewinds uint64
	told    map[toldFault]uint64 // when, by rewinds
}

type fault struct {
	entity entity.Entity
	err    error
}

// NewLog returns a log that ends as an [entity.Private] does, and is in no snapshot.
func NewLog(w *world.World) *Log {
	l := &Log{world: w, last: entity.NewPrivate[string](w.Store()).Transient(), told: map[toldFault]uint64{}}
	world.Rewound.On(w.Events(), func(uint64) { l.rewinds++ })
	return l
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
		if l.isNews(f) {
			l.world.Report(world.LevelError, code, "the %s of entity %v: %w", kind, f.entity, f.err)
		}
	}
}

type toldFault struct {
	entity  entity.ID
	message string
}

// mostTold bounds the memory of a game that makes faults without end.
const mostTold = 4096

// isNews reports false for what was told before the last rewind.
func (l *Log) isNews(f fault) bool {
	key := toldFault{f.entity.ID(), f.err.Error()}
	if when, known := l.told[key]; known {
		return when == l.rewinds
	}
	if len(l.told) == mostTold {
		clear(l.told)
	}
	l.told[key] = l.rewinds
	return true
}
