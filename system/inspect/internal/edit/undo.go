package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
)

// action is a change to one entity.
type action interface {
	// apply makes the change, or none, and returns the action that undoes it.
	apply(ed *editor, e store.Entity, out *outcome) (action, error)
	// pending reports whether e still shows the change that this action undoes.
	pending(e store.Entity) bool
	// follow points the action at the entities that have come back.
	follow(r *revival)
}

// step is an edit, as the action that takes it back.
type step struct {
	label   string
	gesture string
	entity  store.Life // the zero Life if the action brings it back
	called  string
	era     store.Era
	action
}

const maxSteps = 200

// outcome is the reply to an edit.
type outcome struct {
	ID      string            `json:"id,omitempty"`
	Did     string            `json:"did"`
	Notes   []string          `json:"notes,omitempty"`
	Renamed map[string]string `json:"renamed,omitempty"`
	labels

	entity store.Entity // that the action leaves to be undone
}

const maxNotes = 20

func (out *outcome) note(format string, args ...any) {
	if len(out.Notes) < maxNotes {
		out.Notes = append(out.Notes, fmt.Sprintf(format, args...))
	}
}

// labels name what undo and redo would do next.
type labels struct {
	Undo string `json:"undo,omitempty"`
	Redo string `json:"redo,omitempty"`
}

func (ed *editor) labels() (l labels) {
	if n := len(ed.done); n > 0 {
		l.Undo = ed.done[n-1].label
	}
	if n := len(ed.undone); n > 0 {
		l.Redo = ed.undone[n-1].label
	}
	return l
}

// run applies an action, and returns the step that takes it back.
func (ed *editor) run(label string, e store.Entity, a action) (back *step, out *outcome, err error) {
	back, out = &step{label: label}, &outcome{Did: label, entity: e}
	ed.around(func() {
		if back.action, err = a.apply(ed, e, out); err == nil {
			ed.reveal(out.entity)
		}
	})
	if back.entity, back.called, back.era = out.entity.Life(), called(out.entity), ed.store.Era(); out.entity.Alive() {
		out.ID = store.FormatID(out.entity.ID())
	} else if _, meant := a.(death); !meant {
		out.note("the game has destroyed it in answer")
	}
	return back, out, err
}

// edit applies an action as a new step, or as more of the last one's gesture. An error blames member.
func (ed *editor) edit(label, gesture, member string, e store.Entity, a action) (any, error) {
	back, out, err := ed.run(label, e, a)
	if err != nil {
		return nil, blame(member, err)
	}
	back.gesture = gesture
	if last := len(ed.done) - 1; last >= 0 && ed.undone == nil && back.absorb(ed.done[last]) {
		ed.done = ed.done[:last]
	} else if len(ed.done) == maxSteps {
		ed.done = slices.Delete(ed.done, 0, 1)
	}
	ed.done, ed.undone = append(ed.done, back), nil
	out.labels = ed.labels()
	return out, nil
}

// absorb has s take back an earlier step too, if that set the same field in the same gesture.
func (s *step) absorb(earlier *step) bool {
	mine, isWrite := s.action.(write)
	other, wasWrite := earlier.action.(write)
	sameGesture := s.gesture != "" && s.gesture == earlier.gesture && s.entity == earlier.entity && s.era == earlier.era
	return isWrite && wasWrite && sameGesture && mine.Absorb(other.Write)
}

func (ed *editor) undo(*serve.Request) (any, error) { return ed.replay("undo", &ed.done, &ed.undone) }
func (ed *editor) redo(*serve.Request) (any, error) { return ed.replay("redo", &ed.undone, &ed.done) }

// replay applies the newest step of one list, and puts its opposite on the other. It drops a step
// that no longer applies, so that the ones before it can be reached.
func (ed *editor) replay(verb string, from, to *[]*step) (any, error) {
	last := len(*from) - 1
	if last < 0 {
		return nil, conflict("there is nothing to %s", verb)
	}
	s := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	if ed.store.LoadedSince(s.era) {
		*from = nil // they are older still
		return nil, conflict("cannot %s %q, nor any edit before it: the game has been loaded since", verb, s.label)
	}
	if err := ed.check(s); err != nil {
		return nil, conflict("cannot %s %q: %v", verb, s.label, err)
	}
	back, out, err := ed.run(s.label, s.entity.Entity, s.action)
	if err != nil {
		return nil, conflict("cannot %s %q: %v", verb, s.label, err)
	}
	*to = append(*to, back)
	out.Did, out.labels = verb+" "+s.label, ed.labels()
	return out, nil
}

func (ed *editor) check(s *step) error {
	_, revives := s.action.(*remains)
	switch rewound := s.era != ed.store.Era(); {
	case rewound && (revives || !s.entity.Alive() || !s.pending(s.entity.Entity)):
		return errors.New("the game has been rewound since, and is no longer as that left it")
	case !revives && !s.entity.Alive():
		return fmt.Errorf("%s has been destroyed since", s.called)
	}
	return nil
}

func (ed *editor) listSteps(*serve.Request) (any, error) {
	newestFirst := func(steps []*step) []string {
		list := []string{}
		for _, s := range slices.Backward(steps) {
			list = append(list, s.label)
		}
		return list
	}
	return map[string][]string{"undo": newestFirst(ed.done), "redo": newestFirst(ed.undone)}, nil
}
