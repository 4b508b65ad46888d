package world

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Touch is a finger on the screen.
type Touch struct {
	// Index stays the same while the finger is down. A later finger may have it again.
	Index int
	// Place is in screen points, from the top left, and Delta is how far it has just moved.
	Place, Delta mgl64.Vec2
	// JustBegan and JustEnded are both true for a short tap.
	JustBegan, JustEnded bool
}

type finger struct {
	index uint8
	place mgl64.Vec2
}

// Touches yields the fingers that have just lifted, and then those that are down, oldest
// first. Losing the focus lifts them all.
func (in *Input) Touches() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		notes := in.recent().notes
		for i, ev := range notes {
			if ev.Kind == renderer.TouchEnded && !yield(finger{ev.Index, mgl64.Vec2{ev.X, ev.Y}}.after(notes[:i], true)) {
				return
			}
		}
		for _, f := range in.fingers {
			if !yield(f.after(notes, false)) {
				return
			}
		}
	}
}

// after returns the touch of f, which was down at the end of notes.
func (f finger) after(notes []renderer.Event, ended bool) Touch {
	touch := Touch{Index: int(f.index), Place: f.place, JustEnded: ended}
	for _, ev := range notes {
		switch {
		case ev.Index != f.index:
		case ev.Kind == renderer.TouchBegan: // What came before was another finger's.
			touch.JustBegan, touch.Delta = true, mgl64.Vec2{}
		case ev.Kind == renderer.TouchMoved:
			touch.Delta = touch.Delta.Add(mgl64.Vec2{ev.X, ev.Y})
		}
	}
	return touch
}

func (in *Input) applyTouch(ev renderer.Event) {
	at := mgl64.Vec2{ev.X, ev.Y}
	i := in.fingerOf(ev.Index)
	switch {
	case ev.Kind == renderer.TouchBegan:
		if i >= 0 {
			in.lift(i)
		}
		in.fingers = append(in.fingers, finger{ev.Index, at})
		in.note(renderer.Event{Kind: renderer.TouchBegan, Index: ev.Index})
	case i >= 0:
		motion := at.Sub(in.fingers[i].place)
		in.fingers[i].place = at
		in.note(renderer.Event{Kind: renderer.TouchMoved, Index: ev.Index, X: motion[0], Y: motion[1]})
		if ev.Kind == renderer.TouchEnded {
			in.lift(i)
		}
	}
}

// fingerOf returns the place of a finger among those that are down, or -1.
func (in *Input) fingerOf(index uint8) int {
	return slices.IndexFunc(in.fingers, func(f finger) bool { return f.index == index })
}

func (in *Input) lift(i int) {
	f := in.fingers[i]
	in.fingers = slices.Delete(in.fingers, i, i+1)
	in.note(renderer.Event{Kind: renderer.TouchEnded, Index: f.index, X: f.place[0], Y: f.place[1]})
}
