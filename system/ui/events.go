package ui

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/world"
)

// The topics carry the widget's ID. They are emitted before the game's systems run, also in a pause,
// and tell of what the player did, not of what the game wrote to a component.
var (
	// Clicked tells of a [Button]. It comes at most once a frame for each, so that a double click in a
	// slow frame does not leave two scenes.
	Clicked = eventbus.NewTopic[entity.ID]("ui.clicked")
	// Changed tells of a [Toggle], [Slider] or [TextField] that has a new value, at most once a frame.
	Changed = eventbus.NewTopic[entity.ID]("ui.changed")
	// Submitted tells of Enter in a [TextField].
	Submitted = eventbus.NewTopic[entity.ID]("ui.submitted")
)

// OnClick calls do when a button with this label, name or tag is clicked, and reports the error that
// do returns. It returns the function that unsubscribes.
//
// Called in a scene's Enter, or in the OnInitialize of one of its systems, it hears only that scene's
// buttons and ends with its owner. So two menus can each have a "Back".
func OnClick(w *world.World, which string, do func() error) (off func()) {
	return listen(w, Clicked, which, do == nil, func(entity.Entity) error { return do() })
}

// OnChange is [OnClick] for [Changed], and gives do the widget's component.
func OnChange[T Toggle | Slider | TextField](w *world.World, which string, do func(T)) (off func()) {
	return listen(w, Changed, which, do == nil, func(e entity.Entity) error {
		if component := entity.Get[T](e); component != nil {
			do(*component)
		}
		return nil
	})
}

func listen(w *world.World, topic eventbus.Topic[entity.ID], which string, isNil bool, do func(entity.Entity) error) (off func()) {
	if isNil || which == "" {
		panic("ui: OnClick and OnChange need the label, name or tag of a widget, and a function")
	}
	owner := w.OwnerScene()
	return topic.On(w.Events(), func(id entity.ID) {
		e := w.Entity(id)
		if scene, _ := w.SceneOf(e); !wasCalled(w, e, which) || owner != "" && scene != owner {
			return
		}
		if err := do(e); err != nil {
			w.Report(world.LevelError, "ui.click", "the button %q: %w", which, err)
		}
	})
}

// wasCalled goes by the label that the player saw, though an earlier listener has turned "Mute" into "Unmute".
func wasCalled(w *world.World, e entity.Entity, which string) bool {
	if in, err := world.Service[*input](w); err == nil && in.telling.entity == e && e.Alive() {
		return in.telling.label == which || isNamed(e, which)
	}
	return isCalled(e, which)
}
