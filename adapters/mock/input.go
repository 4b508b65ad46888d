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

	answers              []renderer.Event // to what was asked of the window since the last poll
	replaying            bool             // the next poll's events have the answers already
	captured, fullscreen bool             // as last told
	pads                 []*Pad           // by Index; nil where one was unplugged
}

// Press puts keys or mouse buttons down at the next Poll, and holds them until
// [Renderer.Release]. As on a real keyboard, a held key does not go down again.
// While the game takes typing, an editing key is also [renderer.Typed], each time.
func (r *Renderer) Press(keys ...renderer.Key) {
	for _, key := range keys {
		r.Send(renderer.Event{Kind: renderer.KeyDown, Key: key})
		if edit := editOf(key); edit != 0 && r.window.Typing {
			r.Send(renderer.Event{Kind: renderer.Typed, Key: edit})
		}
	}
}

// editOf returns the editing key that key is typed as, or 0.
func editOf(key renderer.Key) renderer.Key {
	switch key {
	case renderer.KeyBackspace, renderer.KeyDelete, renderer.KeyEnter, renderer.KeyTab, renderer.KeyEscape, renderer.KeyHome,
		renderer.KeyEnd, renderer.KeyArrowLeft, renderer.KeyArrowRight, renderer.KeyArrowUp, renderer.KeyArrowDown:
		return key
	case renderer.KeyNumpadEnter:
		return renderer.KeyEnter
	}
	return 0
}

// Type types text at the next Poll, a character at a time, and presses no key. "\b", "\n"
// and "\t" are Backspace, Enter and Tab. As in a window, the text is lost unless the game
// has turned typing on.
func (r *Renderer) Type(text string) {
	if !r.window.Typing {
		return
	}
	for _, char := range text {
		e := renderer.Event{Kind: renderer.Typed}
		switch char {
		case '\b':
			e.Key = renderer.KeyBackspace
		case '\n':
			e.Key = renderer.KeyEnter
		case '\t':
			e.Key = renderer.KeyTab
		default:
			e.Text = string(char)
		}
		r.Send(e)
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

// Replay is [Renderer.Send] for a frame of a recording. That holds the answers of the window
// in which it was played, so at the next Poll the mock gives none of its own.
func (r *Renderer) Replay(events ...renderer.Event) {
	r.Send(events...)
	r.input.replaying = true
}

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
	for _, e := range in.answers {
		if !in.replaying && in.isNews(e) {
			in.follow(e)
			buf = append(buf, e)
		}
	}
	in.answers, in.replaying = in.answers[:0], false
	for _, e := range in.due[in.polls] {
		in.follow(e)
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

// isNews is false for an answer that would only tell what holds already.
func (in *input) isNews(e renderer.Event) bool {
	switch e.Kind {
	case renderer.CaptureBegan, renderer.CaptureEnded:
		return in.captured != (e.Kind == renderer.CaptureBegan)
	case renderer.FullscreenBegan, renderer.FullscreenEnded:
		return in.fullscreen != (e.Kind == renderer.FullscreenBegan)
	}
	return true
}

// follow notes what the game is told, by an answer or by a test.
func (in *input) follow(e renderer.Event) {
	switch e.Kind {
	case renderer.CaptureBegan, renderer.CaptureEnded:
		in.captured = e.Kind == renderer.CaptureBegan
	case renderer.FullscreenBegan, renderer.FullscreenEnded:
		in.fullscreen = e.Kind == renderer.FullscreenBegan
	}
}
