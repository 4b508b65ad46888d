package system

import (
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Func returns a system that needs no type. Its setup runs once, as OnInitialize
// would: it asks for sets and services, and registers callbacks.
func Func(name string, setup func(s *Setup) error, opts ...world.SystemOption) world.System {
	checkFunc("Func", setup == nil)
	return newFunc(name, entity.None(), setup, opts)
}

// ForEach returns a system that calls fn for each entity of q in one phase. In
// [world.Render], dt is the alpha of OnRender.
func ForEach(name string, q entity.Query, phase world.Phase, fn func(e entity.Entity, dt float64), opts ...world.SystemOption) world.System {
	checkFunc("ForEach", fn == nil)
	return newFunc(name, q, func(s *Setup) error {
		set := s.system.Entities()
		s.On(phase, func(dt float64) { visit(set, fn, dt) })
		return nil
	}, opts)
}

// visit is the loop of ForEach. Inside a closure that is inlined into ForEach's
// caller, the compiler would leave the iterator on the heap.
//
//go:noinline
func visit(set *entity.Set, fn func(entity.Entity, float64), dt float64) {
	for e := range set.All() {
		fn(e, dt)
	}
}

func checkFunc(op string, isNil bool) {
	if isNil {
		panic("system: " + op + " got a nil function; pass one")
	}
}

// Setup is what a function system has in place of [Base]. Callbacks may keep it.
type Setup struct{ system *funcSystem }

// On has fn run in each turn of a phase, after the callbacks registered before it.
// In [world.Render], dt is the alpha of OnRender.
func (s *Setup) On(phase world.Phase, fn func(dt float64)) {
	if phase < world.BeforeUpdate || phase > world.Render {
		panic(fmt.Sprintf("system: %d is no phase; use world.Update or one of its kin", phase))
	}
	checkFunc("On", fn == nil)
	s.system.phases[phase] = append(s.system.phases[phase], fn)
	s.system.bound().Idle &^= 1 << phase
}

// OnReconfigure has fn run after [world.World.Reconfigure].
func (s *Setup) OnReconfigure(fn func()) {
	checkFunc("OnReconfigure", fn == nil)
	s.system.reconfigure = append(s.system.reconfigure, fn)
}

// OnShutdown has fn run when the system ends, before those registered earlier.
func (s *Setup) OnShutdown(fn func()) {
	checkFunc("OnShutdown", fn == nil)
	s.system.shutdown = append(s.system.shutdown, fn)
}

// World is [Base.World].
func (s *Setup) World() *world.World { return s.system.World() }

// Renderer is [Base.Renderer].
func (s *Setup) Renderer() renderer.RendererAdapter { return s.system.Renderer() }

// Input is [Base.Input].
func (s *Setup) Input() *world.Input { return s.system.Input() }

// Events is [Base.Events].
func (s *Setup) Events() *eventbus.Bus { return s.system.Events() }

// Track is [Base.Track].
func (s *Setup) Track(q entity.Query) *entity.Set { return s.system.Track(q) }

// Watch is [Base.Watch].
func (s *Setup) Watch(q entity.Query, added, removed func(entity.Entity)) *entity.Set {
	return s.system.Watch(q, added, removed)
}

// Cause is [Base.Cause].
func (s *Setup) Cause() entity.Cause { return s.system.Cause() }

// Report is [Base.Report].
func (s *Setup) Report(level world.Level, code, format string, args ...any) {
	s.system.Report(level, code, format, args...)
}

type funcSystem struct {
	Base
	query   entity.Query
	options []world.SystemOption
	setup   func(*Setup) error

	phases                [world.Render + 1][]func(float64)
	reconfigure, shutdown []func()
}

func newFunc(name string, q entity.Query, setup func(*Setup) error, opts []world.SystemOption) *funcSystem {
	return &funcSystem{query: q, setup: setup, options: append([]world.SystemOption{world.Named(name)}, opts...)}
}

func (f *funcSystem) Query() entity.Query           { return f.query }
func (f *funcSystem) Options() []world.SystemOption { return f.options }

func (f *funcSystem) OnInitialize() error {
	clear(f.phases[:])
	f.bound().Idle = ^uint8(0)
	f.reconfigure, f.shutdown = nil, nil
	return f.setup(&Setup{f})
}

func (f *funcSystem) OnReconfigure() {
	life := f.bound().Scope
	for _, fn := range f.reconfigure {
		if !life.Closed() {
			fn()
		}
	}
}

func (f *funcSystem) OnShutdown() {
	for _, fn := range slices.Backward(f.shutdown) {
		f.store().Runtime().Guard(f.bound().Scope, "OnShutdown", fn)
	}
}

func (f *funcSystem) run(phase world.Phase, arg float64) {
	if len(f.phases[phase]) == 0 {
		return
	}
	life := f.bound().Scope // closed once a callback has removed the system
	for _, fn := range f.phases[phase] {
		if !life.Closed() {
			fn(arg)
		}
	}
}

func (f *funcSystem) OnBeforeUpdate(dt float64) { f.run(world.BeforeUpdate, dt) }
func (f *funcSystem) OnFixedUpdate(dt float64)  { f.run(world.FixedUpdate, dt) }
func (f *funcSystem) OnUpdate(dt float64)       { f.run(world.Update, dt) }
func (f *funcSystem) OnAfterUpdate(dt float64)  { f.run(world.AfterUpdate, dt) }
func (f *funcSystem) OnRender(alpha float64)    { f.run(world.Render, alpha) }
