package mock

import (
	"fmt"

	"github.com/orrery-ecs/orrery/renderer"
)

// input is the events that wait for Poll.
type input struct {
	polls int
	due   map[int][]renderer.Event // by the number of polls before theirs
	held  [256]bool
}

// Press puts keys or mouse buttons down at the next Poll, and holds them until
// [Renderer.Release]. As on a real keyboard, a held key does not go down again.
func (r *Renderer) Press(keys ...renderer.Key) {
	for _, key := range keys {
		r.Send(renderer.Event{Kind: renderer.KeyDown, Key: key})
	}
}

// Release lets keys or mouse buttons up at the next Poll.
func (r *Renderer) Release(keys ...renderer.Key) {
	for _, key := range keys {
		r.Send(renderer.Event{Kind: renderer.KeyUp, Key: key})
	}
}

// Send queues events for the next Poll.
func (r *Renderer) Send(events ...renderer.Event) { r.SendAfter(0, events...) }

// SendAfter scripts input: it queues events to arrive after that many polls
// have passed without them. A world polls once a frame.
func (r *Renderer) SendAfter(polls int, events ...renderer.Event) {
	if polls < 0 {
		panic(fmt.Sprintf("mock: SendAfter got %d polls; pass 0 for the next poll, or more", polls))
	}
	in := &r.input
	if in.due == nil {
		in.due = map[int][]renderer.Event{}
	}
	in.due[in.polls+polls] = append(in.due[in.polls+polls], events...)
}

func (in *input) poll(buf []renderer.Event) []renderer.Event {
	for _, e := range in.due[in.polls] {
		if e.Kind == renderer.KeyDown && in.held[e.Key] {
			continue
		}
		if e.Kind == renderer.KeyDown || e.Kind == renderer.KeyUp {
			in.held[e.Key] = e.Kind == renderer.KeyDown
		}
		if e.Kind == renderer.FocusLost {
			clear(in.held[:])
		}
		buf = append(buf, e)
	}
	delete(in.due, in.polls)
	in.polls++
	return buf
}
