package world

import (
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
)

// exam tells a bridge.Examiner what the trace sees in a frame, and plays the frame again for it.
type exam struct {
	*rewinder
	by bridge.Examiner

	following, replaying bool

	// As the frame began:
	devices           devices
	strangers, faults int

	running bridge.Code
	askers  []bridge.Code // of the changes of scene that wait
}

func (r *rewinder) Examine(by bridge.Examiner) {
	if x, ok := r.w.exam.(*exam); ok {
		x.by, x.following = by, false
		return
	}
	r.w.exam = &exam{rewinder: r, by: by}
}

func (r *rewinder) Replaying() bool {
	x, ok := r.w.exam.(*exam)
	return ok && x.replaying
}

// tell runs a method of the examiner. What that sets off, such as the get of a KeepFunc, is not followed.
func (x *exam) tell(fn func()) {
	if !x.following || x.w.peeking {
		return
	}
	x.noteAskers()
	x.w.peeking = true
	defer func() { x.w.peeking = false }()
	fn()
}

func (x *exam) noteAskers() {
	for len(x.askers) < len(x.w.deferred) {
		x.askers = append(x.askers, x.running)
	}
}

func (x *exam) begins() {
	w := x.w
	w.traced()
	x.strangers, x.faults = w.hub.StrangersHeard, len(w.faults.collected)
	if x.devices.set(&w.input.devices); w.input.parted {
		x.devices.set(&w.input.real)
	}
	x.following = true
	x.tell(func() { x.following = x.by.Begin() })
	x.hand(opening)
}

func (x *exam) beforeTurn() {
	if x.replaying && x.w.phase == Render {
		x.w.simulating = false // so that the renderer catches up with what going back has undone
	}
}

func (x *exam) hand(to bridge.Code) {
	x.tell(func() { x.by.Turn(to) })
	x.running = to
}

func (x *exam) call(code bridge.Code, fn func()) {
	caller := x.running
	x.tell(func() { x.by.Call(code) })
	x.running = code
	defer func() {
		x.tell(x.by.Return)
		x.running = caller
	}()
	fn()
}

func (x *exam) played(dt float64) {
	if !x.following {
		return
	}
	w := x.w
	x.finish()

	// Saves, loads and rewinds reach beyond the frame, so they wait until it has been judged.
	defer func(later, moves []func() error) { w.deferredLast, w.deferredMoves = later, moves }(w.deferredLast, w.deferredMoves)
	w.deferredLast, w.deferredMoves = nil, nil

	// Neither another goroutine's post nor, as a rule, what caused an error comes a second time.
	if w.life == open && len(w.deferred) == 0 && w.hub.StrangersHeard == x.strangers && len(w.faults.collected) == x.faults {
		x.by.Judge(func(goBack func() error) error { return x.replay(dt, goBack) })
	}
}

// finish makes the changes of scene that the frame has asked for.
func (x *exam) finish() {
	w := x.w
	for done := 0; len(w.deferred) > 0 && done < maxChanges; done++ {
		x.noteAskers()
		x.hand(bridge.Code{Doing: "a change of scene, with its Leave and Enter, asked for by " + x.askers[0].String()})
		next := w.deferred[0]
		w.deferred, x.askers = withoutFirst(w.deferred), x.askers[1:]
		if err := w.change(next); err != nil {
			w.report(err)
		}
	}
	x.tell(x.by.End)
	x.following, x.askers = false, nil
}

func (x *exam) replay(dt float64, goBack func() error) error {
	w, f := x.w, &x.w.faults
	input, handle, collected, fatal := slices.Clone(w.input.events), f.handle, f.collected, f.fatal
	x.replaying, f.handle, f.collected, w.meter.on = true, func(error) {}, nil, false
	defer func() {
		x.replaying, x.following, f.handle, f.collected, f.fatal = false, false, handle, collected, fatal
		w.simulating, w.life, w.meter.on = false, min(w.life, open), w.meter.enabled || w.meter.watchers > 0
		w.input.rejoin()
	}()
	return x.LookAhead(func() error {
		if err := goBack(); err != nil {
			return err
		}
		w.input.set(&x.devices)
		x.following, w.simulating = true, true
		x.hand(opening)
		w.play(dt, false, input)
		x.finish()
		return errors.Join(f.collected...)
	})
}
