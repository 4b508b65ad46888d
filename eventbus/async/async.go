package async

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/dispatch"
	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// ErrBacklog means that listeners fell so far behind that calls were dropped. It
// is reported at the first drop, and with the count once they have caught up.
var ErrBacklog = errors.New("the listeners' backlog is full")

// Option configures [New].
type Option func(*config)

type config struct{ backlog int }

// WithBacklog sets how many calls of listeners may wait before new ones are
// dropped. The default is 65,536. With math.MaxInt none is dropped, and memory
// grows for as long as the listeners lag.
func WithBacklog(calls int) Option {
	if calls < 1 {
		panic(fmt.Sprintf("async: WithBacklog got %d; pass 1 or more", calls))
	}
	return func(c *config) { c.backlog = calls }
}

// Bus hands the events of a game's bus to listeners on a goroutine of its own.
// Make one with [New].
type Bus struct {
	game   *eventbus.Bus // what is subscribed through it ends with scope
	scope  *scope.Scope
	worker *worker
	failed atomic.Bool // an error has been posted
}

// New starts a Bus that hears the events of game. It closes by itself when game's
// subscriptions end: with the world, or with the system, plugin, scene or entity
// that game was got from.
func New(game *eventbus.Bus, opts ...Option) *Bus {
	if game == nil {
		panic("async: New got a nil bus; pass w.Events() or eventbus.New()")
	}
	c := config{backlog: 1 << 16}
	for _, opt := range opts {
		opt(&c)
	}
	view := (*dispatch.View)(game)
	owner := view.Owner()
	a := &Bus{scope: owner.Child(owner.Name)}
	a.game = (*eventbus.Bus)(view.For(a.scope))
	a.worker = startWorker(c.backlog, a.scope, func(err error) {
		a.failed.Store(true)
		view.PostError(err)
	})
	a.scope.Defer(func() {
		a.worker.stop()
		a.worker.wait()
		if a.failed.Load() {
			view.Flush()
			owner.Defer(view.Flush) // inside a flush, the one above does nothing
		}
	})
	if owner.Closed() {
		a.scope.Close()
	}
	return a
}

// Close stops taking events, and waits until those already queued have been
// delivered and the goroutine has ended. If there has been an error, it flushes
// the game's bus, so that the error is reported even if no frame follows.
//
// From a listener, Close returns at once and the queue is still delivered.
// Closing again is safe, and subscribing after Close does nothing.
func (a *Bus) Close() {
	if a.worker.isCaller() {
		a.worker.stop()
		return
	}
	a.scope.Close()
}

// onGame runs fn on the game goroutine: now, or if a listener calls, at the next flush.
func (a *Bus) onGame(fn func()) {
	if a.worker.isCaller() {
		(*dispatch.View)(a.game).PostFunc(fn)
	} else {
		fn()
	}
}
