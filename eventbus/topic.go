package eventbus

import "github.com/orrery-ecs/orrery/internal/core/dispatch"

// Topic is an event name whose payload has the type T. It holds no listeners, so
// a package-level topic serves any number of buses.
type Topic[T any] struct{ name dispatch.Name }

// NewTopic returns the topic of that name. By custom a name is "subject.verb",
// such as "ship.escaped", which suits [Bus.OnMatch].
func NewTopic[T any](name string) Topic[T] { return Topic[T]{dispatch.NewName(name)} }

// Name returns the name given to [NewTopic].
func (t Topic[T]) Name() string { return t.name.String() }

// On calls fn for each event of the topic, until off is called. Calling off
// again does nothing.
func (t Topic[T]) On(b *Bus, fn func(T)) (off func()) {
	return dispatch.Listen((*dispatch.View)(b), t.name, fn, false)
}

// Once calls fn for the next event of the topic, unless off is called first.
func (t Topic[T]) Once(b *Bus, fn func(T)) (off func()) {
	return dispatch.Listen((*dispatch.View)(b), t.name, fn, true)
}

// Emit calls the topic's listeners now. What they emit is delivered before the
// next of them is called.
func (t Topic[T]) Emit(b *Bus, payload T) { dispatch.Emit((*dispatch.View)(b), t.name, payload) }

// Post queues the event for the next [Bus.Flush]. It is safe from any goroutine,
// never waits for a listener, and keeps the order of posting. Loading a save drops
// what was posted on the world's own goroutine, or in entity.Set.Parallel.
func (t Topic[T]) Post(b *Bus, payload T) { dispatch.Post((*dispatch.View)(b), t.name, payload) }
