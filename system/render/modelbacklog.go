package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer/model"
)

// dueModel is a model as the last pass found it, with a mix and weights of its own.
type dueModel struct {
	file   *modelFile
	state  model.State
	mix    model.Mix
	morphs model.Morphs
}

func (d *dueModel) take(file *modelFile, state *model.State) {
	d.file, d.state = file, *state
	if from := state.Mix; from != nil {
		d.mix.Layers = slices.Grow(d.mix.Layers[:0], len(from.Layers))[:len(from.Layers)]
		for i, layer := range from.Layers {
			d.mix.Layers[i] = model.Layer{Bone: layer.Bone, Samples: append(d.mix.Layers[i].Samples[:0], layer.Samples...)}
		}
		d.mix.Turns, d.state.Mix = refilled(d.mix.Turns, from.Turns), &d.mix
	}
	if from := state.Morphs; from != nil {
		d.morphs.Weights, d.state.Morphs = refilled(d.morphs.Weights, from.Weights), &d.morphs
	}
}

// refilled returns a copy of from, in the memory of to.
func refilled[V any](to, from map[string]V) map[string]V {
	if to == nil {
		return maps.Clone(from)
	}
	clear(to)
	maps.Copy(to, from)
	return to
}

// putOff is show for a pass that only takes notes. It returns what is known to be wrong without the renderer.
func (s *models) putOff(e entity.Entity, m *Model, shown *shownModel) error {
	file := s.open(m, shown)
	if file == nil {
		return nil
	}
	var state model.State
	clockErr := s.describe(e, m, shown, &state)
	if shown.stale || state.Mix != nil || state.Morphs != nil || shown.asked.Differs(&state) {
		s.note(shown, &state)
	} else {
		s.due.Remove(e)
	}
	return cmp.Or(file.err, clockErr)
}

func (s *models) note(shown *shownModel, state *model.State) {
	if shown.due == nil {
		shown.due = &dueModel{}
	}
	shown.due.take(shown.good, state)
	*s.due.add(shown.entity) = shown
}

// rewound takes note of the frame that a restore has gone to. A pass has begun.
func (s *models) rewound() {
	s.pass(func(e entity.Entity, m *Model) {
		shown := s.shownOf(e)
		if file := s.open(m, shown); file != nil && file.model == nil {
			s.restoreStandIn(shown)
		}
		_ = s.putOff(e, m, shown) // The next frame reports it.
	})
	for e := range s.unseen.all {
		if shown := s.shownOf(e); shown.file != nil {
			var state model.State
			_ = s.describe(e, entity.Get[Model](e), shown, &state)
			state.Hidden = true
			s.note(shown, &state)
		}
		s.roster.wake(e)
	}
	s.clearUnheard()
	s.library.reprieve()
}

// restoreStandIn brings back what showed in place of a bad file.
func (s *models) restoreStandIn(shown *shownModel) {
	var path string
	if saved := s.standIns.Get(shown.entity); saved != nil {
		path = *saved
	}
	if path == shown.goodPath {
		return
	}
	s.dispose(shown)
	if shown.good, shown.goodPath, shown.stale = nil, "", true; path == "" {
		return
	}
	file := s.library.hold(path, s.Renderer())
	if s.library.release(file); file.model != nil {
		shown.good, shown.goodPath = file, path
	}
}

// flush sends the notes.
func (s *models) flush() {
	s.due.drain(func(e entity.Entity, noted **shownModel) {
		shown := *noted
		stale := shown.stale
		s.put(shown, shown.due.file, &shown.due.state)
		shown.stale = stale && shown.due.file != shown.file
		if shown.err != nil {
			s.roster.wake(e) // so that a real frame reports it
		}
	})
	s.spent.flush()
}

// resume has a real frame look at all that was put off.
func (s *models) resume() {
	s.spent.flush()
	s.due.drain(func(e entity.Entity, _ **shownModel) { s.roster.wake(e) })
}
