package async

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/asaskevich/EventBus"

	"github.com/orrery-ecs/orrery/internal/core/goroutine"
	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// call is one event on its way to one listener.
type call struct {
	name      string
	fn        func()
	cancelled *atomic.Bool // nil if it cannot be
}

// worker is the listeners' goroutine and its queue.
//
// EventBus holds its lock while a handler runs, and cannot tell two closures
// apart. So it gets one handler, for good, and only run publishes to it.
type worker struct {
	carrier EventBus.Bus
	limit   int
	owner   *scope.Scope
	report  func(error)
	id      atomic.Uint64 // of the goroutine; 0 until it runs
	done    chan struct{}

	mu      sync.Mutex
	ready   sync.Cond
	queue   []call
	dropped int // since the queue was last empty
	stopped bool
	endings map[*call]struct{} // made after the last of the queue
}

const carrierTopic = "call"

func startWorker(limit int, owner *scope.Scope, report func(error)) *worker {
	w := &worker{
		carrier: EventBus.New(), limit: limit, owner: owner, report: report,
		done: make(chan struct{}), endings: map[*call]struct{}{},
	}
	w.ready.L = &w.mu
	_ = w.carrier.Subscribe(carrierTopic, w.deliver) // fails only if not given a function
	go w.run()
	return w
}

// offer queues c, or drops it if the backlog is full. It reports whether the
// worker still takes calls.
func (w *worker) offer(c call) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped {
		return false
	}
	if len(w.queue) < w.limit {
		w.queue = append(w.queue, c)
		w.ready.Signal()
	} else if w.dropped++; w.dropped == 1 {
		w.report(fmt.Errorf("async: %w at %d calls, so %q and later events are being dropped; "+
			"speed up the listeners, or raise async.WithBacklog", ErrBacklog, w.limit, c.name))
	}
	return true
}

// atEnd has c made exactly once, whatever the backlog: when the worker ends, or
// in its turn once early is called. It returns nil if the worker has been stopped.
func (w *worker) atEnd(c call) (early func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped {
		return nil
	}
	w.endings[&c] = struct{}{}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if _, waiting := w.endings[&c]; waiting {
			delete(w.endings, &c)
			w.queue = append(w.queue, c)
			w.ready.Signal()
		}
	}
}

func (w *worker) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.ready.Signal()
}

func (w *worker) wait() { <-w.done }

// next waits for a call, and returns false when there will be no more.
func (w *worker) next() (call, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.queue) == 0 && w.dropped > 0 {
		w.report(fmt.Errorf("async: %w: %d calls were dropped before the listeners caught up", ErrBacklog, w.dropped))
		w.dropped = 0
	}
	for len(w.queue) == 0 {
		if w.stopped {
			for c := range w.endings {
				delete(w.endings, c)
				return *c, true
			}
			return call{}, false
		}
		w.ready.Wait()
	}
	c := w.queue[0]
	w.queue[0], w.queue = call{}, w.queue[1:]
	return c, true
}

func (w *worker) run() {
	w.id.Store(goroutine.ID())
	c, more := w.next()
	defer func() {
		if !more {
			close(w.done)
			return
		}
		w.report(fmt.Errorf("async: a listener of %q ended its goroutine, as runtime.Goexit and t.FailNow do; "+
			"have it return instead", c.name))
		go w.run()
	}()
	for ; more; c, more = w.next() {
		w.carrier.Publish(carrierTopic, c)
	}
}

func (w *worker) deliver(c call) {
	defer func() {
		if v := recover(); v != nil {
			w.report(scope.Recovered(v, w.owner, fmt.Sprintf("an async listener of %q", c.name)))
		}
	}()
	if c.cancelled == nil || !c.cancelled.Load() {
		c.fn()
	}
}

// isCaller reports whether a listener is calling. One must neither wait for
// itself nor touch the game's bus, and nothing but its goroutine gives it away.
func (w *worker) isCaller() bool { return w.id.Load() == goroutine.ID() }
