package wasm

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// StepSystem names the system that calls the export step(dt f64) of each module that
// has one, in the order of loading. It runs in OnUpdate with priority -100, so before a
// game's systems. A scene's module rests while that scene is covered. [WithAutoStep]
// leaves a module out.
const StepSystem = "wasm.Step"

// Plugin returns the plugin "wasm", which provides [*Modules] and adds [StepSystem].
// It needs no other plugin.
func Plugin(opts ...Option) world.Plugin {
	plugin := world.Plugin{Name: "wasm", Mount: func(w *world.World) error {
		modules := &Modules{world: w, defaults: slices.Clone(opts)}
		if err := world.Provide(w, modules); err != nil {
			return err
		}
		w.Cleanup(modules.close)
		if err := save.KeepFunc(w, keptName, modules.capture, modules.putBack, save.NotSaved()); err != nil {
			return err
		}
		return w.AddSystem(&stepper{modules: modules}, world.Named(StepSystem), world.Priority(-100))
	}}
	if len(opts) > 0 {
		plugin.Settings = configure(opts)
	}
	return plugin
}

// Modules is the service that holds a world's modules by name.
type Modules struct {
	world    *world.World
	defaults []Option
	loaded   []*Module // removing makes a new list, so a loop over it may close modules
	closed   bool
	captured guests // whose slices the next capture uses again
}

// Load compiles a module and runs its export "_initialize", if it has one. A module
// loaded in a set-up function ends with that function's plugin, scene or system, and
// any other with the world.
//
// It fails, and leaves nothing behind, if the name is empty or taken, the code is not
// valid, an import is missing, "step" has the wrong signature, or the start-up fails.
func (ms *Modules) Load(name string, code []byte, opts ...Option) (*Module, error) {
	ms.world.Store().CheckSerial("wasm.Load")
	m := &Module{name: name, modules: ms, settings: configure(slices.Concat(ms.defaults, opts))}
	switch {
	case ms.closed:
		return nil, m.errorf("%w", world.ErrClosed)
	case name == "":
		return nil, errors.New("wasm: a module needs a name")
	case ms.find(name) != nil:
		return nil, m.errorf("one of that name is %w", world.ErrDuplicate)
	}
	err := m.open(code)
	if err == nil && m.step != nil && ms.world.OwnerScene() != "" {
		m.scene = &sceneTurn{}
		err = ms.world.AddSystem(m.scene, world.Named("wasm.Scene:"+name))
	}
	if err != nil {
		m.Close()
		return nil, err
	}
	ms.loaded = append(ms.loaded, m)
	m.disown = ms.world.Cleanup(m.Close)
	m.deliver()
	return m, nil
}

// LoadFS is [Modules.Load] for a file, of the operating system if files is nil. It gives
// the guest no access to files; see [WithFS].
func (ms *Modules) LoadFS(name string, files fs.FS, path string, opts ...Option) (*Module, error) {
	file := asset.Reader{Files: files, Name: path, Kind: "a module", Limit: asset.MaxMemory}
	code, err := file.Read()
	if err != nil {
		return nil, fmt.Errorf("wasm: module %q: file %q: %w", name, path, err)
	}
	return ms.Load(name, code, opts...)
}

// Get returns the module of that name, running or stopped. If there is none, the
// error is [world.ErrNotFound].
func (ms *Modules) Get(name string) (*Module, error) {
	if m := ms.find(name); m != nil {
		return m, nil
	}
	var known spelling.Index[*Module]
	for _, m := range ms.loaded {
		known.Add(m.name, m)
	}
	return nil, fmt.Errorf("wasm: module %q: %w%s", name, world.ErrNotFound, spelling.Hint(name, &known))
}

func (ms *Modules) find(name string) *Module {
	for _, m := range ms.loaded {
		if m.name == name {
			return m
		}
	}
	return nil
}

func (ms *Modules) close() {
	ms.closed = true
	for _, m := range ms.loaded {
		m.Close()
	}
}

type stepper struct {
	system.Base
	modules *Modules
}

func (s *stepper) OnUpdate(dt float64) {
	for _, m := range s.modules.loaded {
		if m.step != nil && (m.scene == nil || m.scene.frame == s.World().Frame()) {
			m.step(dt)
		}
	}
}

// sceneTurn is a system of a module's scene. It takes a turn unless the scene rests.
type sceneTurn struct {
	system.Base
	frame uint64
}

func (s *sceneTurn) OnBeforeUpdate(float64) { s.frame = s.World().Frame() }
