package world

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/orrery-ecs/orrery/internal/core/goroutine"
)

// Quit makes Run return when the frame ends. It is safe from any goroutine.
func (w *World) Quit() {
	q := &w.quit
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.onTrial {
		q.asked.Store(true)
	} else if id := goroutine.ID(); !slices.Contains(q.askers, id) {
		q.askers = append(q.askers, id)
	}
}

// Quitting reports whether Quit was called or the user asked to close the window,
// for a program that calls Update in a loop of its own. Run resets it on returning.
func (w *World) Quitting() bool { return w.quit.asked.Load() }

// quitting is the wish to quit.
type quitting struct {
	asked atomic.Bool

	mu      sync.Mutex
	onTrial bool     // what the world's goroutine does will be undone
	askers  []uint64 // the goroutines that have asked meanwhile
}

// setOnTrial begins or ends a time in which only the Quit of another goroutine counts.
func (q *quitting) setOnTrial(on bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if slices.ContainsFunc(q.askers, func(id uint64) bool { return id != goroutine.ID() }) {
		q.asked.Store(true)
	}
	q.onTrial, q.askers = on, nil
}
