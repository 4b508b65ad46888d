package world

import (
	"errors"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
)

// rewinder is the side of a world that bridge.Rewinder describes. Only package rewind makes one.
type rewinder struct {
	w         *World
	companion any
	inputs    inputShelf

	taken, fitted casting                      // the last cast that a moment took, and the last that one was found to fit
	spare         [maxNested][2][]func() error // the memory of the queues of nested asides
}

func (r *rewinder) Attach(h bridge.Host) { r.w = h.(host).World }

func (r *rewinder) Companion() *any { return &r.companion }

func (r *rewinder) Loads() uint64 { return r.w.loads }

func (r *rewinder) NewMoment() bridge.Moment { return &moment{r: r} }

func (r *rewinder) Watch(witness bridge.Witness) { r.w.witness = witness }

func (r *rewinder) LookingAhead() bool { return r.w.lookingAhead }

func (r *rewinder) Last(fn func() error) error { return r.w.wait(&r.w.deferredMoves, fn) }

func (r *rewinder) Rest(op string) (atRest bool, err error) {
	w := r.w
	if w.store.CheckSerial(op); w.peeking {
		return true, nil
	}
	if atRest = !w.busy(); atRest {
		w.catchUp() // this may close the world
	}
	if w.life >= closing {
		return false, ErrClosed
	}
	return atRest, nil
}

// maxNested lets a frame that a rollback repeats plan ahead, and no more.
const maxNested = 2

func (r *rewinder) Aside(fn func() error) error {
	w := r.w
	if w.changing {
		if w.nested == maxNested {
			return errors.New("the frames that it simulates keep asking for more; do not ask while World.Simulating")
		}
		defer r.suspendChanges()()
	}
	w.asides++
	defer func() { w.asides-- }()
	return w.rt.Try(w.rt.Root, "a function given to package rewind", fn)
}

// suspendChanges brings the world to rest inside a waiting change. The later ones go on waiting.
func (r *rewinder) suspendChanges() (resume func()) {
	w := r.w
	later, moves, life := w.deferredLast, w.deferredMoves, w.life
	w.deferredLast, w.deferredMoves, w.life, w.changing = r.spare[w.nested][0], r.spare[w.nested][1], open, false
	w.nested++
	return func() {
		w.nested--
		w.life, w.changing = max(w.life, life), true
		r.spare[w.nested] = [...][]func() error{w.deferredLast[:0], w.deferredMoves[:0]}
		w.deferredLast, w.deferredMoves = append(later, w.deferredLast...), append(moves, w.deferredMoves...)
	}
}

func (r *rewinder) LookAhead(fn func() error) error {
	w := r.w
	defer func(ahead, repeating, still bool) {
		w.lookingAhead, w.repeating, w.stillNext = ahead, repeating, still
		w.quit.setOnTrial(ahead)
		w.chooseSenders()
	}(w.lookingAhead, w.repeating, w.stillNext)
	w.lookingAhead, w.repeating = true, true
	w.quit.setOnTrial(true)
	return fn()
}

func (r *rewinder) Rewind(fn func() error) error {
	w := r.w
	w.noteSteering()
	w.epoch++
	waited := w.changing
	w.changing, w.loading, w.rewinding, w.stillNext = true, true, true, false
	defer func() {
		if w.changing, w.loading, w.rewinding = waited, false, false; !waited {
			w.catchUp()
		}
	}()
	if w.trace != nil {
		defer w.trace.enter(bridge.Code{Doing: "a rewind", Kind: bridge.Rewind})()
	}
	return fn()
}

func (r *rewinder) HoldStill() { r.w.stillNext = true }

func (r *rewinder) Hold(on bool) {
	if r.w.held != on {
		r.w.noteSteering()
	}
	r.w.held = on
}

func (r *rewinder) CallerRests() string {
	w := r.w
	for m := range w.systems.all {
		if inOwnTurn := m.scope == w.rt.Current && w.rt.Emits == 0 && !w.store.Busy(); inOwnTurn && w.phase != Render && !m.unpausable {
			return m.Name
		}
	}
	return ""
}
