package wasm

import (
	"errors"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/orrery-ecs/orrery/system/internal/kept"
	"github.com/orrery-ecs/orrery/system/wasm/internal/bounds"
	"github.com/orrery-ecs/orrery/system/wasm/internal/guest"
	"github.com/orrery-ecs/orrery/world"
)

const keptName = "wasm.Guests"

// rewinding is what a module has for [WithRewind].
type rewinding struct {
	code    uint64 // a hash, to tell another guest of the same name
	exports bounds.Exports
	machine guest.Machine
	// pages are those of the last capture or restore, for the next capture to share.
	pages guest.Pages
	// failure is likewise that of the last capture or restore.
	failure *failure
}

// guests is what a snapshot has of the modules with [WithRewind], in the order of loading.
type guests struct {
	modules []guestState
	// memory and globals have those of one module after the other.
	memory  guest.Pages
	globals []uint64
}

type guestState struct {
	name               string
	code               uint64
	pages, globals     int
	machine            guest.Machine
	buffer, bufferSize uint64
	// failure is nil while the module runs.
	failure *failure
	// busy is set if the guest was in the middle of a call, whose stack no snapshot has.
	busy bool
}

// failure is why a module has stopped. A checksum does not follow a pointer to it, and must
// not: the text of a panic may have addresses, and the stack of whoever called.
type failure struct{ err error }

// supply gives a new run a clock and random bytes that can be put back, unless the game has chosen others.
func (r *rewinding) supply(config wazero.ModuleConfig, set *settings) wazero.ModuleConfig {
	r.machine = guest.Machine{}
	if !set.realClock {
		const microsecond, nanosecond = 1000, 1
		config = config.WithWalltime(r.machine.Walltime, microsecond).WithNanotime(r.machine.Nanotime, nanosecond)
	}
	if !set.ownRandom {
		config = config.WithRandSource(&r.machine)
	}
	return config
}

func (r *rewinding) findVariables(instance api.Module) []api.MutableGlobal {
	variables := make([]api.MutableGlobal, r.exports.Variables)
	for i := range variables {
		variables[i] = instance.ExportedGlobal(bounds.Variable(i)).(api.MutableGlobal)
	}
	return variables
}

func (ms *Modules) capture() (state guests, needed bool) {
	g := &ms.captured
	clear(g.memory)
	g.modules, g.memory, g.globals = g.modules[:0], g.memory[:0], g.globals[:0]
	for _, m := range ms.loaded {
		if m.rewinding != nil {
			g.add(m)
		}
	}
	return guests{g.modules, kept.List(g.memory), kept.List(g.globals)}, len(g.modules) > 0
}

func (g *guests) add(m *Module) {
	r := m.rewinding
	r.pages.Update(m.memory.Bytes())
	g.memory = append(g.memory, r.pages...)
	state := guestState{name: m.name, code: r.code, pages: len(r.pages), busy: m.busy}
	if m.err != nil {
		if r.failure == nil || !errors.Is(m.err, r.failure.err) {
			r.failure = &failure{m.err}
		}
		state.failure = r.failure
	} else {
		state.machine, state.buffer, state.bufferSize, state.globals = r.machine, m.run.buffer, m.run.bufferSize, len(m.run.variables)
		for _, v := range m.run.variables {
			g.globals = append(g.globals, v.Get())
		}
	}
	g.modules = append(g.modules, state)
}

// putBack is called in every load and rewind. After either, a frame's number may come again.
func (ms *Modules) putBack(g guests) {
	for _, m := range ms.loaded {
		if m.scene != nil {
			m.scene.frame = 0
		}
	}
	if !ms.world.Rewinding() {
		return
	}
	const remedy = "a rewind neither loads nor closes a module, so load each in set-up or in a scene's Enter"
	for _, m := range ms.loaded {
		if m.rewinding != nil && !slices.ContainsFunc(g.modules, func(s guestState) bool { return s.name == m.name }) {
			ms.world.Report(world.LevelError, "wasm.rewind", "%w", m.errorf("it was loaded after the snapshot, and goes on as it is; %s", remedy))
		}
	}
	ms.orderAs(g.modules)
	for _, state := range g.modules {
		pages, globals := g.memory[:state.pages], g.globals[:state.globals]
		g.memory, g.globals = g.memory[state.pages:], g.globals[state.globals:]
		if m := ms.find(state.name); m == nil || m.rewinding == nil || m.rewinding.code != state.code {
			ms.world.Report(world.LevelError, "wasm.rewind", "wasm: module %q: it has been closed or replaced since the snapshot; %s", state.name, remedy)
		} else if err := m.putBack(&state, pages, globals); err != nil {
			ms.world.Report(world.LevelError, "wasm.rewind", "%w", err)
		}
	}
}

// orderAs has the modules of a snapshot step in its order again. That of a scene has been
// loaded anew, and so come last.
func (ms *Modules) orderAs(states []guestState) {
	next := len(ms.loaded)
	for _, state := range slices.Backward(states) {
		switch at := slices.IndexFunc(ms.loaded, func(m *Module) bool { return m.name == state.name }); {
		case at > next:
			ms.loaded = slices.Concat(ms.loaded[:next], ms.loaded[at:at+1], ms.loaded[next:at], ms.loaded[at+1:])
		case at >= 0:
			next = at
		}
	}
}

func (m *Module) putBack(state *guestState, pages guest.Pages, globals []uint64) error {
	if m.busy {
		return m.errorf("it was rewound from its own import, and goes on as it is; have the guest emit an event, and rewind in a listener")
	}
	if state.busy {
		return m.errorf("the snapshot was taken from its own import, so it goes on as it is; have the guest emit an event, and take it in a listener")
	}
	if pages.Size() > m.memory.Cap {
		return m.errorf("it has been loaded anew with a limit of %d bytes, and had %d in the snapshot", m.memory.Cap, pages.Size())
	}
	if state.failure != nil {
		m.endRun()
		m.memory.Resize(pages.Size())
		m.err, m.rewinding.failure = state.failure.err, state.failure
	} else if err := m.runWith(pages.Size()); err != nil {
		return err
	}
	pages.CopyTo(m.memory.Bytes())
	m.rewinding.pages = append(m.rewinding.pages[:0], pages...)
	if m.run == nil {
		return nil
	}
	m.rewinding.machine, m.run.buffer, m.run.bufferSize = state.machine, state.buffer, state.bufferSize
	for i, v := range m.run.variables {
		v.Set(globals[i])
	}
	return nil
}

// runWith has the module run with a memory of that size, of any content. wazero cannot
// shrink a memory, so that takes a new instance.
func (m *Module) runWith(size uint64) error {
	if m.run == nil || uint64(len(m.memory.Bytes())) > size {
		m.endRun()
		if err := m.instantiate(nil); err != nil {
			return err
		}
	}
	const wasmPage = 1 << 16
	if more := size - uint64(len(m.memory.Bytes())); more > 0 {
		m.run.instance.Memory().Grow(uint32(more / wasmPage)) // the same code has had as much, and the cap allows it
	}
	return nil
}
