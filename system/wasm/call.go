package wasm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tetratelabs/wazero/api"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/system/wasm/internal/bounds"
	"github.com/orrery-ecs/orrery/world"
)

// export is a guest function whose signature has been checked. It outlasts restarts.
type export struct {
	module *Module
	name   string
	stack  []uint64 // the arguments before a call, and the results after

	fn    api.Function
	fnRun *run
}

func (m *Module) export(name string, want signature) (*export, error) {
	if m.closed {
		return nil, m.err
	}
	exports := m.compiled.ExportedFunctions()
	def := exports[name]
	if def == nil {
		return nil, m.errorf("export %q: %w%s", name, world.ErrNotFound, hint(name, exports))
	}
	if got := signatureOf(def); got.String() != want.String() {
		return nil, m.errorf("export %q has the signature %v, not %v", name, got, want)
	}
	return &export{module: m, name: name, stack: make([]uint64, max(len(want.params), len(want.results)))}, nil
}

func hint(name string, functions map[string]api.FunctionDefinition) string {
	var known spelling.Index[string]
	for _, other := range slices.Sorted(maps.Keys(functions)) {
		if !strings.HasPrefix(other, bounds.Prefix) {
			known.Add(other, other)
		}
	}
	return spelling.Hint(name, &known)
}

// call runs the function on its stack. It must be inside a [Module.turn].
func (e *export) call() error {
	return e.module.guard(e.name, e.module.settings.timeLimit, e.unguarded)
}

func (e *export) unguarded() error {
	r := e.module.run
	if e.fnRun != r {
		e.fn, e.fnRun = r.instance.ExportedFunction(e.name), r
	}
	return e.fn.CallWithStack(r.ctx, e.stack)
}

// turn runs calls, and only then lets the game hear of their events or their failure,
// so that listeners find the module idle and the results in place.
func (m *Module) turn(calls func() error) error {
	m.checkIdle()
	if m.err != nil {
		return m.err
	}
	err := calls()
	switch {
	case err == nil:
		m.deliver()
	case errors.Is(err, ErrTimeLimit):
		m.modules.world.Report(world.LevelError, "wasm.time", "%w", err)
	case errors.Is(err, ErrMemoryLimit):
		m.modules.world.Report(world.LevelError, "wasm.memory", "%w", err)
	case errors.Is(err, ErrTrap):
		m.modules.world.Report(world.LevelError, "wasm.trap", "%w", err)
	}
	return err
}

// guard runs guest code within the limits, and stops the module if it fails.
func (m *Module) guard(doing string, limit time.Duration, code func() error) error {
	timer := m.run.timer
	if timer != nil {
		timer.Reset(limit)
	}
	m.busy = true
	err := code()
	m.busy = false
	late := timer != nil && !timer.Stop()
	m.stdout.Flush()

	switch {
	case m.closed: // by an import
		m.release()
		return m.err
	case m.memory.Refused != 0:
		err = fmt.Errorf("%w of %d bytes: it asked for %d", ErrMemoryLimit, m.memory.Cap, m.memory.Refused)
	case late:
		err = fmt.Errorf("%w of %v", ErrTimeLimit, limit)
	case err != nil:
		err = fmt.Errorf("%w: %w", ErrTrap, err)
	default:
		m.stderr.Flush()
		return nil
	}
	if words := m.stderr.LastWords(); words != "" && errors.Is(err, ErrTrap) {
		err = fmt.Errorf("%w: %s", ErrTrap, words) // the guest's own stack is in the log
	}
	return m.stop(doing, err)
}

func (m *Module) stop(doing string, cause error) error {
	m.endRun()
	m.err = m.errorf("%s: %w", doing, cause)
	return m.err
}

func (m *Module) checkIdle() {
	m.modules.world.Store().CheckSerial("A call of a wasm module")
	if m.busy {
		panic(fmt.Sprintf("wasm: module %q was called or restarted from its own import; have the guest emit an event, and do it in a listener", m.name))
	}
}

type signature struct{ params, results []api.ValueType }

func signatureOf(def api.FunctionDefinition) signature {
	return signature{def.ParamTypes(), def.ResultTypes()}
}

func (s signature) String() string {
	list := func(types []api.ValueType) string {
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = api.ValueTypeName(t)
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	return list(s.params) + " -> " + list(s.results)
}
