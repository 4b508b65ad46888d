package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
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
	if w.life >= closing {
		return nil
	}
	w.life = closeAsked
	if w.busy() {
		return nil
	}
	return w.faults.collect(w.catchUp)
}

type closeHook struct {
	fn    func() error // nil once it has ended
	owner *scope.Scope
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
	hook := &closeHook{fn, w.rt.Owner()}
	w.beforeClose = append(slices.Clip(w.beforeClose), hook)
	hook.owner.Defer(func() {
		hook.fn = nil
		w.beforeClose = slices.DeleteFunc(slices.Clone(w.beforeClose), func(other *closeHook) bool { return other == hook })
	})
}

func (w *World) runCloseHooks() {
	hooks := w.beforeClose
	w.beforeClose = nil
	for _, hook := range hooks {
		if hook.fn == nil {
			continue
		}
		if err := w.change(func() error { return w.rt.Try(hook.owner, "BeforeClose", hook.fn) }); err != nil {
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
		w.leave()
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
