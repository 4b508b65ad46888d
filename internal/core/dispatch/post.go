package dispatch

import "slices"

// post is what waits for the next Flush.
type post struct {
	job
	by *poster // nil for one that no load drops
}

func (p post) isOwn() bool { return p.by != nil && p.by.own }

type job interface{ run() }

type call func()

func (c call) run() { c() }

// event is the job of a [Post].
type event[T any] struct {
	view    *View
	name    Name
	payload T
}

func (e *event[T]) run() { Emit(e.view, e.name, e.payload) }

func (e *event[T]) parts() (name string, payload any) { return e.name.text, &e.payload }

// Senders says whose posts a Flush delivers. The others go on waiting.
type Senders uint8

// The world's own code is what runs on its goroutine, or in Set.Parallel.
const (
	Everybody Senders = iota
	OwnCode
	Strangers
)

// Post queues an emit for the next Flush. It is safe from any goroutine.
func Post[T any](v *View, name Name, payload T) {
	v.hub.postEvent(&event[T]{v, name, payload})
}

func (h *Hub) postEvent(emit job) {
	if !h.Loads {
		h.postJob(emit)
		return
	}
	at := here()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posted = append(h.posted, post{emit, h.posters.of(at)})
}

// Flush emits what was posted before it began. Inside a Flush it does nothing.
func (v *View) Flush() {
	h := v.hub
	h.checkSerial("Flush")
	if h.flushing {
		return
	}
	h.takeBatch()
	for _, p := range h.batch { // outside the lock, which posting goroutines wait for
		if !p.isOwn() {
			h.StrangersHeard++
		}
	}
	h.flushing = true
	defer func() {
		clear(h.batch)
		h.batch, h.flushing = h.batch[:0], false
	}()
	for _, p := range h.batch {
		p.run()
	}
}

func (h *Hub) takeBatch() {
	if h.Delivers != Everybody {
		h.ClaimPosts(true)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.Delivers == Everybody {
		h.batch, h.posted = h.posted, h.batch
	} else {
		h.posted = slices.DeleteFunc(h.posted, func(p post) bool {
			due := p.isOwn() == (h.Delivers == OwnCode)
			if due {
				h.batch = append(h.batch, p)
			}
			return due
		})
	}
}

// PostFunc has fn run at the next Flush. It is safe from any goroutine.
func (v *View) PostFunc(fn func()) { v.hub.postJob(call(fn)) }

func (h *Hub) postJob(j job) {
	h.mu.Lock()
	h.posted = append(h.posted, post{job: j})
	h.mu.Unlock()
}

// PostError has err reported at the next Flush. It is safe from any goroutine.
func (v *View) PostError(err error) { v.PostFunc(func() { v.hub.rt.Report(err) }) }

// ClaimPosts notes that the caller's goroutine is running the world's own code. A worker
// calls it as it ends, and the world's goroutine last. It costs next to nothing unless there
// has been a post from a new place.
func (h *Hub) ClaimPosts(last bool) {
	if !h.posters.anyFresh.Load() {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posters.claim(last)
}

// DropOwnPosts forgets the events that wait, but for those from other goroutines.
func (h *Hub) DropOwnPosts() {
	h.ClaimPosts(true)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posted = slices.DeleteFunc(h.posted, post.isOwn)
}
