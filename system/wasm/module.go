package wasm

import (
	"context"
	"errors"
	"fmt"
	"hash/crc64"
	"log/slog"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/orrery-ecs/orrery/system/wasm/internal/bounds"
	"github.com/orrery-ecs/orrery/system/wasm/internal/guest"
)

// The errors of a module that does not run, for errors.Is.
var (
	// ErrTrap means that the guest trapped, panicked or exited.
	ErrTrap = errors.New("trap")
	// ErrTimeLimit means that a call ran past [WithTimeLimit].
	ErrTimeLimit = errors.New("over the time limit")
	// ErrMemoryLimit means that the guest asked for more than [WithMemoryLimit].
	ErrMemoryLimit = errors.New("over the memory limit")
	// ErrClosed means that the module has been closed, or its owner has ended.
	ErrClosed = errors.New("the module is closed")
)

// startUpFactor is how many time limits a guest has to start in.
const startUpFactor = 10

// Module is a loaded guest. It runs until a call fails, and is then stopped until
// [Module.Restart].
type Module struct {
	name     string
	modules  *Modules
	settings settings
	disown   func() // cancels the clean-up that closes it with its owner; nil until it is loaded
	step     func(dt float64)
	advised  bool       // that the game calls step too
	scene    *sceneTurn // nil unless the module steps and belongs to a scene

	runtime        wazero.Runtime
	compiled       wazero.CompiledModule
	memory         *guest.Memory
	log            guest.Log
	stdout, stderr guest.Stream

	// rewinding is nil without [WithRewind].
	rewinding *rewinding

	run    *run
	err    error
	busy   bool // the guest is on the stack
	closed bool
	events []event
}

// run is what lasts from one start of a module to the next.
type run struct {
	instance api.Module
	ctx      context.Context
	timer    *time.Timer // cancels ctx; nil with no time limit
	// buffer is the part of the memory that the guest has set aside for [Batch].
	buffer, bufferSize uint64
	// variables are the guest's mutable globals, under [WithRewind].
	variables []api.MutableGlobal
}

// Name returns the name that the module was loaded under.
func (m *Module) Name() string { return m.name }

// Err returns nil while the module runs, and otherwise why it does not.
func (m *Module) Err() error { return m.err }

// Restart starts the module again from its first state, without compiling it again.
// Functions from [Func] and [Batch] go on working, and a [Slice] shows the new memory at
// the same address. If the start-up fails, the module is stopped with that error.
func (m *Module) Restart() error {
	if m.closed {
		return m.err
	}
	m.checkIdle()
	m.endRun()
	if err := m.start(); err != nil {
		return err
	}
	m.deliver()
	return nil
}

// Close ends the module for good and frees its name. Calling it twice is safe.
func (m *Module) Close() {
	if m.closed {
		return
	}
	ms := m.modules
	ms.world.Store().CheckSerial("wasm.Close")
	m.closed, m.err = true, m.errorf("%w", ErrClosed)
	if m.disown != nil {
		m.disown()
	}
	ms.loaded = slices.DeleteFunc(slices.Clone(ms.loaded), func(other *Module) bool { return other == m })
	if !m.busy {
		m.release()
	}
	if m.scene != nil {
		ms.world.RemoveSystem(m.scene)
	}
}

func (m *Module) errorf(format string, args ...any) error {
	return fmt.Errorf("wasm: module %q: %w", m.name, fmt.Errorf(format, args...))
}

func (m *Module) open(code []byte) (err error) {
	ctx := context.Background()
	m.memory = &guest.Memory{Cap: uint64(m.settings.memoryLimit)}
	m.log = guest.Log{Logger: m.settings.logger, Module: m.name}
	m.stdout, m.stderr = guest.Stream{Log: &m.log, Level: slog.LevelInfo}, guest.Stream{Log: &m.log, Level: slog.LevelWarn}
	// DWARF is not read, since Go's reader of it allocates the counts that it declares.
	config := wazero.NewRuntimeConfig().WithCloseOnContextDone(m.settings.timeLimit > 0).WithDebugInfoEnabled(false)
	m.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	if err := m.provideImports(ctx); err != nil {
		return m.errorf("%w", err)
	}
	if err := m.compile(ctx, code); errors.Is(err, bounds.ErrTables) {
		return m.errorf("%w: %w", ErrMemoryLimit, err)
	} else if errors.Is(err, bounds.ErrHiddenState) {
		return m.errorf("%w; load it without wasm.WithRewind", err)
	} else if err != nil {
		return m.errorf("not valid WebAssembly: %w", err)
	}
	if err := m.checkImports(); err != nil {
		return err
	}
	exports := m.compiled.ExportedFunctions()
	if exports["_start"] != nil && exports["_initialize"] == nil {
		return m.errorf("it is a command, which exits when it has run; build it as a library, in Go with -buildmode=c-shared")
	}
	if exports["step"] != nil && !m.settings.manualStep {
		step, err := m.export("step", signature{params: []api.ValueType{api.ValueTypeF64}})
		if err != nil {
			return err
		}
		m.step = func(dt float64) {
			step.stack[0] = api.EncodeF64(dt)
			_ = m.turn(step.call) // reported
		}
	}
	return m.start()
}

// compile hands wazero a copy of the code, since it keeps parts and the caller may reuse them.
func (m *Module) compile(ctx context.Context, code []byte) (err error) {
	if code, err = bounds.Check(code, m.settings.tableEntries()); err != nil {
		return err
	}
	if m.settings.rewind {
		m.rewinding = &rewinding{code: crc64.Checksum(code, crc64.MakeTable(crc64.ECMA))}
		if code, m.rewinding.exports, err = bounds.Expose(code); err != nil {
			return err
		}
	}
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("the compiler failed on it: %v", v)
		}
	}()
	m.compiled, err = m.runtime.CompileModule(ctx, code)
	return err
}

func (m *Module) start() error {
	var setUp []*export
	if m.rewinding != nil && m.rewinding.exports.Start {
		setUp = append(setUp, &export{module: m, name: bounds.Start})
	}
	if m.compiled.ExportedFunctions()["_initialize"] != nil {
		initialize, err := m.export("_initialize", signature{})
		if err != nil {
			return err
		}
		setUp = append(setUp, initialize)
	}
	return m.instantiate(setUp)
}

// instantiate begins a run, and calls the given exports.
func (m *Module) instantiate(setUp []*export) error {
	r := &run{ctx: context.Background()}
	if m.settings.timeLimit > 0 {
		var cancel context.CancelFunc
		r.ctx, cancel = context.WithCancel(r.ctx)
		r.timer = time.AfterFunc(time.Hour, cancel)
	}
	m.run, m.err, m.memory.Refused = r, nil, 0
	config := m.settings.system.WithName("").WithStartFunctions().WithStdout(&m.stdout).WithStderr(&m.stderr)
	if m.rewinding != nil {
		config = m.rewinding.supply(config, &m.settings)
	}
	return m.guard("start-up", startUpFactor*m.settings.timeLimit, func() (err error) {
		defer func() {
			if v := recover(); v != nil { // the memory's refusal
				err = fmt.Errorf("%v", v)
			}
		}()
		r.instance, err = m.runtime.InstantiateModule(experimental.WithMemoryAllocator(r.ctx, m.memory), m.compiled, config)
		if err == nil && m.rewinding != nil {
			r.variables = m.rewinding.findVariables(r.instance)
		}
		for _, fn := range setUp {
			if err == nil {
				err = fn.unguarded()
			}
		}
		return err
	})
}

// endRun closes the guest's files. Its memory stays, for the slices over it.
func (m *Module) endRun() {
	if m.run != nil && m.run.instance != nil {
		_ = m.run.instance.Close(context.Background()) // they were only read
	}
	m.run, m.events = nil, nil
}

func (m *Module) release() {
	m.endRun()
	if m.runtime != nil {
		_ = m.runtime.Close(context.Background()) // nothing can be done about code that stays mapped
	}
	m.runtime, m.compiled, m.memory, m.rewinding = nil, nil, nil, nil
}
