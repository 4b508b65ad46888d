package async

import (
	"sync/atomic"

	"github.com/orrery-ecs/orrery/eventbus"
)

// On calls fn on a's goroutine for each event of the topic, until off is called.
// Calls that are still queued then are not made; [Bus.Close] makes them.
func On[T any](a *Bus, topic eventbus.Topic[T], fn func(T)) (off func()) {
	return listen(a, topic.Name(), topic.On, fn)
}

// Once is [On] for the next event only.
func Once[T any](a *Bus, topic eventbus.Topic[T], fn func(T)) (off func()) {
	return listen(a, topic.Name(), topic.Once, fn)
}

// On is the function [On] for an event's name, whatever its payload.
func (a *Bus) On(name string, fn func(data any)) (off func()) {
	return On(a, eventbus.NewTopic[any](name), fn)
}

// OnMatch is [Bus.On] for every name that fits pattern, in which * stands for any
// text, as in [eventbus.Bus.OnMatch].
func (a *Bus) OnMatch(pattern string, fn func(name string, data any)) (off func()) {
	checkListener(fn == nil)
	return a.subscribe(func(s *subscription) func() {
		return a.game.OnMatch(pattern, func(name string, data any) { s.queue(name, func() { fn(name, data) }) })
	})
}

func listen[T any](a *Bus, name string, on func(*eventbus.Bus, func(T)) func(), fn func(T)) (off func()) {
	checkListener(fn == nil)
	return a.subscribe(func(s *subscription) func() {
		return on(a.game, func(payload T) { s.queue(name, func() { fn(payload) }) })
	})
}

func checkListener(isNil bool) {
	if isNil {
		panic("async: the listener is nil; pass a function")
	}
}

// subscription is a listener here, fed by a tap: a listener on the game's bus.
// Each has its own tap, so an event that nobody here wants costs nothing.
type subscription struct {
	bus   *Bus
	ended atomic.Bool
	untap func() // belongs to the game goroutine
}

// subscribe has tap called on the game goroutine.
func (a *Bus) subscribe(tap func(*subscription) (untap func())) (off func()) {
	s := &subscription{bus: a, untap: func() {}}
	a.onGame(func() {
		if !s.ended.Load() {
			s.untap = tap(s)
		}
	})
	return func() {
		if !s.ended.Swap(true) {
			a.onGame(func() { s.untap() })
		}
	}
}

// queue is what a tap does with an event.
func (s *subscription) queue(name string, fn func()) {
	if s.ended.Load() || !s.bus.worker.offer(call{name, fn, &s.ended}) {
		s.untap()
	}
}
