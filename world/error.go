package world

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/orrery-ecs/orrery/internal/core/errlog"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/schedule"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Errors that the world returns or reports, for errors.Is.
var (
	// ErrClosed means that the world has been closed.
	ErrClosed = errors.New("the world is closed")
	// ErrNotFound means that there is no such system, service, plugin or scene.
	ErrNotFound = errors.New("not found")
	// ErrDuplicate means that a name or a service's type is taken.
	ErrDuplicate = errors.New("already there")
	// ErrOrderCycle means that no order of systems meets every After and Before.
	ErrOrderCycle = schedule.ErrCycle
	// ErrEndlessChain means that hooks kept causing more hooks: 100,000 of them over 8
	// links from the first change, or 4,000,000 in all. Each limit grows by 16 for
	// every hook of the first change. The hooks then queued still run, but all
	// they may change is to destroy entities. For emits, see [eventbus.ErrEndlessChain].
	ErrEndlessChain = store.ErrEndlessChain
)

// Level is how grave an [Error] is.
type Level int8

const (
	// LevelWarning reaches the handler and the bus, but Update does not return it.
	LevelWarning Level = iota - 1
	// LevelError is also returned by Update, and Run goes on. A panic has this level.
	LevelError
	// LevelFatal ends Run when the frame does.
	LevelFatal
)

// String returns "warning", "error" or "fatal".
func (l Level) String() string {
	switch {
	case l < LevelError:
		return "warning"
	case l > LevelError:
		return "fatal"
	default:
		return "error"
	}
}

// Error is something that went wrong with nobody to return an error to.
type Error struct {
	Level Level
	// Code is the reporter's name for the kind of error. A recovered panic has "panic".
	Code string
	// Owner is the system, scene, plugin or entity whose code ran, if any.
	Owner string
	// Phase is the phase that was running; 0 outside the five.
	Phase Phase
	// Frame is [World.Frame] at the time.
	Frame uint64
	// Stack is where a panic began.
	Stack string
	// Err is the cause, with the message.
	Err error
	// Advice marks a warning from [World.Advise], which fails no test of package worldtest.
	Advice bool
}

// Error returns the owner, the frame and phase, the code and the message.
func (e *Error) Error() string {
	var b strings.Builder
	if e.Owner != "" {
		b.WriteString(e.Owner + ", ")
	}
	fmt.Fprintf(&b, "frame %d", e.Frame)
	if e.Phase != 0 {
		fmt.Fprintf(&b, ", %v", e.Phase)
	}
	if e.Code != "" && e.Code != panicCode {
		b.WriteString(": " + e.Code)
	}
	fmt.Fprintf(&b, ": %v", e.Err)
	return b.String()
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

const panicCode = "panic"

// faults is the world's record of errors.
type faults struct {
	handle     func(error)
	overhear   func(error) // nil without an inspector
	sink       errlog.Sink
	collecting bool
	collected  []error // for Update or Close to return
	fatal      error   // for Run to return
	announcing bool    // ErrorReported is being emitted
}

// Report sends an error to the handler and to [ErrorReported]. The code names its
// kind, such as "level.missing"; format and args are as for [fmt.Errorf].
func (w *World) Report(level Level, code, format string, args ...any) {
	w.store.CheckSerial("Report")
	w.report(&Error{Level: level, Code: code, Err: fmt.Errorf(format, args...)})
}

// Advise is [World.Report] of a warning about something that may be meant, such as a part
// of a file that is left out. A test of package worldtest logs it, and does not fail.
func (w *World) Advise(code, format string, args ...any) {
	w.store.CheckSerial("Advise")
	w.report(&Error{Level: LevelWarning, Advice: true, Code: code, Err: fmt.Errorf(format, args...)})
}

func (w *World) report(err error) {
	e, own := err.(*Error) //nolint:errorlint // a wrapped one is somebody's cause
	if !own {
		e = &Error{Err: err}
	}
	e.Owner, e.Phase, e.Frame = w.rt.Current.Name, w.phase, w.clock.Frame
	if p, ok := errors.AsType[*scope.Panic](err); ok {
		e.Stack = p.Stack
		if !own { // a reporter who wraps a panic keeps their own code
			e.Code, e.Owner = panicCode, p.Owner
		}
	}
	f := &w.faults
	if f.collecting && e.Level >= LevelError {
		f.collected = append(f.collected, e)
	}
	if e.Level >= LevelFatal && f.fatal == nil {
		f.fatal = e
	}
	if f.overhear != nil {
		f.overhear(e)
	}
	if !f.sink.Hand(w.rt, f.handle, e) {
		f.write(e)
	}
	if !f.announcing {
		f.announcing = true
		defer func() { f.announcing = false }()
		ErrorReported.Emit(w.events, e)
	}
}

func (f *faults) write(e *Error) {
	level := slog.LevelError
	if e.Level < LevelError {
		level = slog.LevelWarn
	}
	attrs := []slog.Attr{slog.Uint64("frame", e.Frame)}
	for _, a := range [...][2]string{{"owner", e.Owner}, {"phase", e.Phase.String()}, {"code", e.Code}} {
		if a[1] != "" {
			attrs = append(attrs, slog.String(a[0], a[1]))
		}
	}
	owner := e.Owner
	if strings.HasPrefix(owner, "entity ") {
		owner = "entity" // or a listener on every bullet would be a new source each time
	}
	from := fmt.Sprint(owner, "|", e.Phase, "|", e.Code, "|", e.Level)
	f.sink.Write(level, from, e.Err.Error(), e.Stack, attrs...)
}

// collect runs fn, and returns the errors that were reported meanwhile.
func (f *faults) collect(fn func()) error {
	outer, from := f.collecting, len(f.collected)
	f.collecting = true
	defer func() {
		if f.collecting = outer; !outer {
			f.collected = nil
		}
	}()
	fn()
	return errors.Join(f.collected[from:]...)
}
