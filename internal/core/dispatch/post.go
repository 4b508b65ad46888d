package dispatch

import "slices"

// post is what waits for the next Flush.
type post struct {
	run func()
	by  *poster // nil for one that no load drops
}

// Post queues an emit for the next Flush. It is safe from any goroutine.
func Post[T any](v *View, name Name, payload T) {
	v.hub.postEvent(func() { Emit(v, name, payload) })
}

func (h *Hub) postEvent(emit func()) {
	if !h.Loads {
		h.View(nil).PostFunc(emit)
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
	h.mu.Lock()
	h.batch, h.posted = h.posted, h.batch
	h.mu.Unlock()
	h.flushing = true
	defer func() {
		clear(h.batch)
		h.batch, h.flushing = h.batch[:0], false
	}()
	for _, p := range h.batch {
		p.run()
	}
}

// PostFunc has fn run at the next Flush. It is safe from any goroutine.
func (v *View) PostFunc(fn func()) {
	h := v.hub
	h.mu.Lock()
	h.posted = append(h.posted, post{run: fn})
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
	h.posted = slices.DeleteFunc(h.posted, func(p post) bool { return p.by != nil && p.by.own })
}
