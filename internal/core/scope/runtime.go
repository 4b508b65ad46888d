package scope

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// Runtime is what the store, the bus and the frame of one world share.
type Runtime struct {
	// Root closes when the world does.
	Root *Scope
	// Current is the owner of the code that is running; Root if nobody's is.
	Current *Scope
	// Emits is how many emits are under way, one inside another.
	Emits int
	// Parallel is true while Set.Parallel has workers out.
	Parallel bool
	// WorkerEnds, if set, is called by each goroutine of Set.Parallel as it ends.
	WorkerEnds func()
	// Report takes errors that have no caller to return to.
	Report func(error)
}

// NewRuntime returns a runtime with an open root.
func NewRuntime(report func(error)) *Runtime {
	root := &Scope{}
	return &Runtime{Root: root, Current: root, Report: report}
}

// Try runs fn as owner's code, and turns a panic into a *Panic. The word doing
// names the hook for the report.
func (r *Runtime) Try(owner *Scope, doing string, fn func() error) (err error) {
	outer := r.Current
	r.Current = owner
	defer func() {
		r.Current = outer
		if v := recover(); v != nil {
			err = Recovered(v, owner, doing)
		}
	}()
	return fn()
}

// Guard is Try for code that returns nothing: a panic is reported.
func (r *Runtime) Guard(owner *Scope, doing string, fn func()) {
	if err := r.Try(owner, doing, func() error { fn(); return nil }); err != nil {
		r.Report(err)
	}
}

// SetUp is Try for a set-up function, which owns what it asks the world for.
func (r *Runtime) SetUp(owner *Scope, doing string, fn func() error) error {
	owner.SettingUp = true
	defer func() { owner.SettingUp = false }()
	return r.Try(owner, doing, fn)
}

// Owner returns the scope whose set-up function is running, or else Root.
func (r *Runtime) Owner() *Scope {
	if r.Current.SettingUp {
		return r.Current
	}
	return r.Root
}

// Panic is a recovered panic.
type Panic struct {
	Owner string
	Doing string
	Value any
	Stack string
}

// Recovered describes the panic v. Call it from the deferred function that
// recovered v, so that the stack is the one that panicked. A *Panic, handed on
// from another goroutine, keeps its own stack.
func Recovered(v any, owner *Scope, doing string) *Panic {
	p, ok := v.(*Panic)
	if !ok {
		p = &Panic{Value: v, Stack: string(debug.Stack())}
	}
	p.Owner, p.Doing = owner.Name, doing
	return p
}

func (p *Panic) Error() string {
	message := fmt.Sprintf("panic in %s: %v", p.Doing, p.Value)
	if err, ok := p.Value.(runtime.Error); ok && strings.Contains(err.Error(), "nil pointer") {
		message += " (entity.Get gives nil if the component is absent or the handle is dead, as all are after a load)"
	}
	return message
}

// Unwrap returns the panic's value if that is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}
