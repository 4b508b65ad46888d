package world

import (
	"slices"
)

type life uint8

const (
	open life = iota
	closeAsked
	closing
	closed
)

// Close runs what [World.BeforeClose] was given. It ends aspects and then systems,
// last-added first, while the world still works.
// Then it leaves the scenes, unmounts the plugins and closes the renderer.
// It returns the errors reported on the way. Closing again does nothing.
//
// Called from a system, a hook, a listener or the error handler, Close returns nil
// and takes effect when the frame ends; outside a frame, at the next Update or Close.
func (w *World) Close() error {
	w.store.CheckSerial("Close")
	if w.life >= closing || w.lookingAhead && w.busy() { // what asks for it will be undone
		return nil
	}
	w.life = closeAsked
	if w.busy() {
		return nil
	}
	return w.faults.collect(w.catchUp)
}

// BeforeClose has fn run once when the world is about to close, while all its systems,
// scenes and plugins are still there. It is the place to save on leaving, since by
// OnShutdown a part of the game has ended. fn's error is reported.
//
// The functions run in the order given. One that is given in a set-up function is
// dropped if that function's plugin, scene or system ends earlier.
func (w *World) BeforeClose(fn func() error) {
	w.store.CheckSerial("BeforeClose")
	checkFunc("BeforeClose", fn == nil)
	owner := w.rt.Owner()
	hook := w.beforeClose.PushBack(func() error { return w.rt.Try(owner, "BeforeClose", fn) })
	owner.Defer(func() { w.beforeClose.Remove(hook) })
}

func (w *World) runCloseHooks() {
	for w.beforeClose.Len() > 0 {
		hook, _ := w.beforeClose.Remove(w.beforeClose.Front()).(func() error)
		if err := w.change(hook); err != nil {
			w.report(err)
		}
		w.makeChanges()
	}
}

func (w *World) shutDown() {
	w.life, w.changing = closing, true
	defer func() { w.life, w.changing, w.deferred = closed, false, nil }()
	w.endSystems(func(*member) bool { return true })
	for len(w.stack) > 0 {
		w.leaveScene()
	}
	for _, p := range slices.Backward(w.plugins) {
		w.unmount(p)
	}
	w.plugins, w.pluginsByName = nil, nil
	if err := w.rt.Try(w.rt.Root, "the renderer's Close", w.renderer.Close); err != nil {
		w.report(err)
	}
	w.rt.Root.Close()
}
