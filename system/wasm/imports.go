package wasm

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/orrery-ecs/orrery/eventbus"
)

const (
	maxEvents    = 1 << 16 // in one call
	maxEventName = 128     // bytes
)

type event struct {
	name  string
	value float64
}

func (m *Module) provideImports(ctx context.Context) error {
	const i32, f64 = api.ValueTypeI32, api.ValueTypeF64
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, m.runtime); err != nil {
		return err
	}
	_, err := m.runtime.NewHostModuleBuilder("orrery").
		NewFunctionBuilder().WithGoFunction(api.GoFunc(m.guestLog), []api.ValueType{i32, i32}, nil).Export("log").
		NewFunctionBuilder().WithGoFunction(api.GoFunc(m.guestEmit), []api.ValueType{i32, i32, f64}, nil).Export("emit").
		Instantiate(ctx)
	if err != nil {
		return err
	}
	game := m.runtime.NewHostModuleBuilder("game")
	for _, name := range m.settings.importNames() {
		game.NewFunctionBuilder().WithFunc(m.settings.imports[name]).Export(name)
	}
	_, err = game.Instantiate(ctx)
	return err
}

// checkImports says what wazero would on starting, but with the remedy.
func (m *Module) checkImports() error {
	for _, wanted := range m.compiled.ImportedFunctions() {
		from, name, _ := wanted.Import()
		var offered map[string]api.FunctionDefinition
		if host := m.runtime.Module(from); host != nil {
			offered = host.ExportedFunctionDefinitions()
		}
		if offered[name] == nil {
			return m.errorf("it imports %q from %q, which is not there%s; wasm.WithImport adds functions to \"game\"", name, from, hint(name, offered))
		}
		if got, want := signatureOf(wanted), signatureOf(offered[name]); got.String() != want.String() {
			return m.errorf("it imports %q from %q with the signature %v, not %v", name, from, got, want)
		}
	}
	return nil
}

// text returns the string that the first two arguments of an import stand for. A
// panic in an import becomes a trap.
func (m *Module) text(function string, args []uint64) []byte {
	memory, address, size := m.memory.Bytes(), uint64(uint32(args[0])), uint64(uint32(args[1]))
	if address+size > uint64(len(memory)) {
		panic(fmt.Errorf("%s got %d bytes at address %d, outside the memory of %d", function, size, address, len(memory)))
	}
	return memory[address : address+size]
}

func (m *Module) guestLog(_ context.Context, args []uint64) {
	m.log.Print(slog.LevelInfo, m.text("log", args))
}

func (m *Module) guestEmit(_ context.Context, args []uint64) {
	name := m.text("emit", args)
	if len(name) == 0 || len(name) > maxEventName {
		panic(fmt.Errorf("emit got a name of %d bytes, and takes from 1 to %d", len(name), maxEventName))
	}
	if len(m.events) == maxEvents {
		panic(fmt.Errorf("emit was called more than %d times in one call", maxEvents))
	}
	m.events = append(m.events, event{m.name + "." + string(name), api.DecodeF64(args[2])})
}

// deliver emits the guest's events. Those of a call that a listener makes are
// delivered within that call, as the bus does.
func (m *Module) deliver() {
	events := m.events
	m.events = nil
	for _, e := range events {
		eventbus.NewTopic[float64](e.name).Emit(m.modules.world.Events(), e.value)
	}
}
