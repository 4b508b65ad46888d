package world

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/renderer"
)

// Update plays one frame of dt seconds: it polls input, delivers posted events,
// runs the five phases and draws. Then it makes the changes that were waiting for
// the frame to end, such as a switch of scene.
//
// A panic in a system is reported and the others still run. Update returns the
// frame's errors, joined, each an [*Error] that the handler has had too. It plays
// no frame if dt is negative, infinite or NaN, if the world is closed, or if it
// is called from one of the world's own hooks.
func (w *World) Update(dt float64) error {
	if err := w.checkFrame("Update", dt); err != nil {
		return err
	}
	return w.advance(dt, false, nil)
}

// advance plays a frame, with the changes that wait before and after it.
func (w *World) advance(dt float64, simulated bool, input []renderer.Event) error {
	return w.faults.collect(func() {
		if w.catchUp(); w.life != open {
			return
		}
		defer func(playing, simulating bool) { w.playing, w.simulating = playing, simulating }(w.playing, w.simulating)
		w.playing, w.simulating = true, simulated
		still := (w.stillNext || w.held) && !simulated
		w.stillNext = w.stillNext && w.lookingAhead
		witness := w.witness // the frame may end the last history
		witnessed, examined := witness != nil && !still && !w.lookingAhead, w.exam != nil && !still && !simulated
		if witnessed {
			witness.FrameBegins()
		}
		if w.leapt = w.leapt && !witnessed || still; examined {
			w.exam.begins()
		}
		if w.play(dt, still, input); witnessed {
			witness.FramePlayed(dt, w.input.events)
		}
		if examined {
			w.exam.played(dt)
		}
		if w.catchUp(); witnessed {
			witness.FrameSettled()
		}
	})
}

func (w *World) checkFrame(op string, dt float64) error {
	if !(dt >= 0) || math.IsInf(dt, 0) {
		return fmt.Errorf("world: %s got a dt of %v; pass a finite number of seconds, 0 or more", op, dt)
	}
	return w.checkOutside(op)
}

func (w *World) checkOutside(op string) error {
	switch {
	case w.life >= closing:
		return fmt.Errorf("world: %s: %w", op, ErrClosed)
	case w.busy() || w.asides > 0 && op != "Simulate":
		return fmt.Errorf("world: nested %s: it was called from one of the world's own systems, hooks or listeners", op)
	default:
		return nil
	}
}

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
	return fn()
}

// maxChanges bounds changes that keep asking for more, such as two scenes that
// each switch to the other on entering.
const maxChanges = 1000

// catchUp makes the changes that are waiting, and closes the world if that was asked for.
func (w *World) catchUp() {
	if w.makeChanges(); w.life == closeAsked {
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

// play runs one frame. Only a simulated one is given its input.
func (w *World) play(dt float64, still bool, input []renderer.Event) {
	w.epoch++
	w.inFrame, w.still = true, still
	w.chooseSenders()
	w.store.BeginFrame()
	defer func() {
		w.inFrame, w.phase, w.input.inStep, w.rt.Current = false, 0, false, w.rt.Root
		w.still = false
		w.chooseSenders()
		w.store.EndFrame()
	}()
	systems, tick := w.running(), w.tick(dt)
	if !w.simulating {
		w.meter.begin(dt)
	}

	if w.simulating {
		w.input.feed(input)
	} else {
		w.rt.Guard(w.rt.Root, "the renderer's Poll", w.poll)
	}
	w.handOutInput(systems, tick.Dt == 0 && w.clock.Scale == 0)
	w.tellFrameListeners(dt)
	w.events.Flush()
	w.runPhase(systems, BeforeUpdate, tick.Dt)
	w.input.inStep = true
	for range tick.Steps {
		w.runPhase(systems, FixedUpdate, w.clock.Step)
	}
	w.input.inStep = false
	w.runPhase(systems, Update, tick.Dt)
	w.runPhase(systems, AfterUpdate, tick.Dt)
	w.runPhase(systems, Render, tick.Alpha)
	w.phase = 0
	if !w.simulating {
		w.draw()
		w.meter.end(systems)
	}
	w.aspects.check(w)
	w.hub.ClaimPosts(true)
}

func (w *World) poll() {
	if w.input.read(w.renderer) {
		w.Quit()
	}
}

func (w *World) draw() {
	err := w.rt.Try(w.rt.Root, "the renderer's Draw", w.renderer.Draw)
	if err == nil {
		return
	}
	switch _, panicked := errors.AsType[*scope.Panic](err); {
	case panicked:
		w.report(err)
	case errors.Is(err, renderer.ErrClosed):
		w.report(&Error{Level: LevelFatal, Code: "draw", Err: err})
	default:
		w.report(&Error{Code: "draw", Err: err})
	}
}

func (w *World) runPhase(systems []*member, phase Phase, arg float64) {
	w.phase = phase
	for next := 0; next < len(systems); {
		w.takeTurns(systems, &next, arg)
	}
}

// takeTurns runs systems from *next on, until the last or a panic.
func (w *World) takeTurns(systems []*member, next *int, arg float64) {
	defer func() {
		if v := recover(); v != nil {
			w.report(scope.Recovered(v, w.rt.Current, hookNames[w.phase]))
		}
		w.rt.Current = w.rt.Root
	}()
	for *next < len(systems) {
		m := systems[*next]
		*next++
		if m.state != running || m.disabled || w.phase != Render && m.rests(w.pause) {
			continue
		}
		if w.phase == FixedUpdate {
			w.input.step, m.unseen = m.unseen, w.input.step.emptied()
		}
		if w.exam != nil {
			w.exam.turn(m)
		}
		w.rt.Current = m.scope
		if !w.meter.on || w.simulating {
			m.call(w.phase, arg)
			continue
		}
		start := time.Now()
		m.call(w.phase, arg)
		m.spent[w.phase] += time.Since(start)
	}
}

func (m *member) call(phase Phase, arg float64) {
	switch phase {
	case BeforeUpdate:
		m.system.OnBeforeUpdate(arg)
	case FixedUpdate:
		m.system.OnFixedUpdate(arg)
	case Update:
		m.system.OnUpdate(arg)
	case AfterUpdate:
		m.system.OnAfterUpdate(arg)
	case Render:
		m.system.OnRender(arg)
	}
}
