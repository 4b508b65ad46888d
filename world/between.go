package world

import (
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
)

// This file is about the changes that wait for a frame to end.

// busy reports whether the caller is inside code that the world is running.
func (w *World) busy() bool {
	return w.inFrame || w.changing || w.store.Busy() || w.faults.sink.Handling() ||
		w.rt.Emits > 0 || w.rt.Current != w.rt.Root || w.rt.Parallel
}

// between makes a change now if the world is at rest. Otherwise the change waits
// for the end of the frame, or the start of the next, and its error is reported.
func (w *World) between(change func() error) error { return w.wait(&w.deferred, change) }

func (w *World) wait(queue *[]func() error, change func() error) error {
	w.store.CheckSerial("changing scenes, saving or closing")
	if !w.busy() {
		w.catchUp() // this may close the world
	}
	switch {
	case w.life == closing:
		return fmt.Errorf("world: %w; to save on leaving, use BeforeClose", ErrClosed)
	case w.life == closed:
		return fmt.Errorf("world: %w", ErrClosed)
	case w.busy():
		*queue = append(*queue, change)
		return nil
	}
	err := w.change(change)
	w.catchUp()
	return err
}

func (w *World) change(fn func() error) error {
	w.changing = true
	defer func() { w.changing = false }()
	if w.trace != nil {
		defer w.trace.enter(bridge.Code{Doing: "a change between frames, such as of scene"})()
	}
	return fn()
}

// maxChanges bounds changes that keep asking for more, such as two scenes that
// each switch to the other on entering.
const maxChanges = 1000

// catchUp makes the changes that are waiting, and closes the world if that was asked for. Closing
// also waits for the changes that an aside has suspended, since one may be a save.
func (w *World) catchUp() {
	if w.makeChanges(); w.life == closeAsked && w.nested == 0 {
		w.runCloseHooks()
		w.shutDown()
	}
}

// makeChanges makes the changes that are waiting, and those that they ask for.
func (w *World) makeChanges() {
	limit := w.changesWaiting() + maxChanges
	for done := 0; w.changesWaiting() > 0; done++ {
		if done == limit {
			w.deferred, w.deferredLast, w.deferredMoves = nil, nil, nil
			w.report(fmt.Errorf("world: cut off %d changes of scene in a row: do two scenes switch to each other?", maxChanges))
			break // a change that the report asks for waits, since it might start the same again
		}
		queue := &w.deferred
		if len(*queue) == 0 {
			queue = &w.deferredLast
		}
		if len(*queue) == 0 {
			queue = &w.deferredMoves
		}
		next := (*queue)[0]
		*queue = withoutFirst(*queue)
		if err := w.change(next); err != nil {
			w.report(err)
		}
	}
}

func (w *World) changesWaiting() int {
	return len(w.deferred) + len(w.deferredLast) + len(w.deferredMoves)
}

// withoutFirst keeps the memory of a short queue, so that asking in each frame allocates nothing.
func withoutFirst(queue []func() error) []func() error {
	if len(queue) > 16 {
		return queue[1:]
	}
	return slices.Delete(queue, 0, 1)
}
