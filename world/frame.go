package world

import (
	"errors"
	"fmt"
	"math"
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
	err := w.advance(dt, false, nil)
	if w.afterUpdate != nil && w.life == open {
		w.rt.Guard(w.rt.Root, "the inspector", w.afterUpdate)
	}
	return err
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
		if w.pilot != nil && !simulated {
			dt, still = w.pace(dt, still)
		}
		w.stillNext = w.stillNext && w.lookingAhead
		pilot := w.pilot
		piloted := pilot != nil && !still && !w.lookingAhead
		if piloted {
			pilot.Begins()
		}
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
		if piloted {
			pilot.Played()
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
	case w.life >= closing, w.life == closeAsked && w.nested > 0:
		return fmt.Errorf("world: %s: %w", op, ErrClosed)
	case w.busy() || w.asides > 0 && op != "Simulate":
		return fmt.Errorf("world: nested %s: it was called from one of the world's own systems, hooks or listeners", op)
	default:
		return nil
	}
}

// play runs one frame. Only a simulated one is given its input.
func (w *World) play(dt float64, still bool, input []renderer.Event) {
	if w.trace != nil {
		defer w.trace.enter(opening)()
	}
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
	if w.phase = 0; w.trace != nil {
		w.trace.draws()
	}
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
		if w.trace != nil {
			w.trace.turn(m)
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
