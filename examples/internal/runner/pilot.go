package runner

import (
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Pilot returns the input for the frame that is beginning, in place of the
// user's. It should depend only on the world's state and frame number, and change
// nothing. Then a run can be repeated, recorded, or continued from a save.
type Pilot func() []renderer.Event

// Hold returns the events after which exactly these keys are down, for a [Pilot]
// that thinks in held keys. One that a menu has taken is down too.
func Hold(input *world.Input, keys ...renderer.Key) []renderer.Event {
	var events []renderer.Event
	for key := renderer.KeyA; key <= renderer.KeyF25; key++ {
		switch want, held := slices.Contains(keys, key), input.Held(key) || input.Taken(key); {
		case want && !held:
			events = append(events, renderer.Event{Kind: renderer.KeyDown, Key: key})
		case held && !want:
			events = append(events, renderer.Event{Kind: renderer.KeyUp, Key: key})
		}
	}
	return events
}

// inputSwitch gives the world the user's input or, if automatic, the pilot's.
type inputSwitch struct {
	automatic bool
	pilot     Pilot
}

func (s *inputSwitch) poll(from renderer.Display, buf []renderer.Event) []renderer.Event {
	start := len(buf)
	buf = from.Poll(buf)
	if !s.automatic {
		return buf
	}
	// A stray key or a change of focus must not alter the run, but the window can still be closed.
	closing := slices.DeleteFunc(buf[start:], func(e renderer.Event) bool { return e.Kind != renderer.CloseRequested })
	buf = buf[:start+len(closing)]
	if s.pilot != nil {
		buf = append(buf, s.pilot()...)
	}
	return buf
}
