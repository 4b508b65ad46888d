package system

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/world"
)

// Aspect returns the system that drives the aspect T. An aspect is the behaviour of
// one entity, such as a door: an ordinary component with any of these methods on *T.
//
//	OnStart(self system.Self)
//	OnEnd(self system.Self)
//	OnReconfigure(self system.Self)
//	OnBeforeUpdate(self system.Self, dt float64)
//	OnFixedUpdate(self system.Self, dt float64)
//	OnUpdate(self system.Self, dt float64)
//	OnAfterUpdate(self system.Self, dt float64)
//	OnRender(self system.Self, alpha float64)
//
// OnStart and OnEnd pair as OnEntityAdded and OnEntityRemoved do, so they also run
// when the entity is deactivated and activated, or a save is loaded. OnReconfigure runs
// for each entity after the system has been reconfigured. A panic in one entity's hook
// is reported, and the other entities still run.
//
// The system has T's name, and world.AfterType[T] refers to it. T may declare its
// order with a method Options() []world.SystemOption. Adding the system fails if T
// has no hook, or one with the wrong signature.
func Aspect[T any](opts ...world.SystemOption) world.System {
	d := &driver[T]{options: opts}
	binding.Of(d).Aspect = reflect.TypeFor[T]()
	return d
}

// Aspects yields the running aspects of type T with their entities; nothing if the
// world has no system for T. For the aspect of one entity, use [entity.Get].
func Aspects[T any](w *world.World) iter.Seq2[entity.Entity, *T] {
	return func(yield func(entity.Entity, *T) bool) {
		if d, err := world.SystemOf[*driver[T]](w); err == nil {
			entity.Each[T](d.Entities())(yield)
		}
	}
}

// host is the part of a driver that does not depend on the aspect's type.
type host struct {
	Base
	listening map[entity.Entity]*listeners // a key for each running aspect; nil until asked for
}

type driver[T any] struct {
	host
	options                 []world.SystemOption
	start, end, reconfigure func(*T, Self)
	phases                  [world.Render + 1]func(*T, Self, float64)
}

func (*driver[T]) Query() entity.Query {
	return entity.Query{Required: []entity.Type{entity.TypeOf[T]()}}
}

func (d *driver[T]) Options() []world.SystemOption {
	if own, ok := any(new(T)).(interface{ Options() []world.SystemOption }); ok {
		return slices.Concat(own.Options(), d.options)
	}
	return d.options
}

func (d *driver[T]) OnInitialize() error {
	if first, _ := world.SystemOf[*driver[T]](d.World()); first != d {
		return fmt.Errorf("a system for the aspect %v is %w", reflect.TypeFor[T](), world.ErrDuplicate)
	}
	d.listening = map[entity.Entity]*listeners{}
	t := reflect.TypeFor[*T]()
	var found hookSearch
	findHook(&found, &d.start)(t.MethodByName("OnStart"))
	findHook(&found, &d.end)(t.MethodByName("OnEnd"))
	findHook(&found, &d.phases[world.BeforeUpdate])(t.MethodByName("OnBeforeUpdate"))
	findHook(&found, &d.phases[world.FixedUpdate])(t.MethodByName("OnFixedUpdate"))
	findHook(&found, &d.phases[world.Update])(t.MethodByName("OnUpdate"))
	findHook(&found, &d.phases[world.AfterUpdate])(t.MethodByName("OnAfterUpdate"))
	findHook(&found, &d.phases[world.Render])(t.MethodByName("OnRender"))
	if method, ok := t.MethodByName("OnReconfigure"); ok { // with another signature it may be a helper
		d.reconfigure, ok = method.Func.Interface().(func(*T, Self))
		found.some = found.some || ok
	}
	if !found.some {
		return fmt.Errorf("the aspect %v has no hook; give it one such as OnUpdate(self system.Self, dt float64)", t.Elem())
	}
	for _, err := range hookcheck.Misspelt(t, reflect.TypeFor[aspectHooks]()) {
		d.Report(world.LevelWarning, "hook.misspelt", "%w", err)
	}
	if found.err == nil {
		d.adviseOfDeadHooks(t)
	}
	return found.err
}

// adviseOfDeadHooks warns of the methods of an aspect that only a system could have as hooks.
func (d *driver[T]) adviseOfDeadHooks(t reflect.Type) {
	for _, method := range hookcheck.Methods(t) {
		var instead string
		switch name := method.Name; {
		case name == "OnInitialize", name == "OnEntityAdded":
			instead = "OnStart"
		case name == "OnShutdown", name == "OnEntityRemoved":
			instead = "OnEnd"
		case name == "OnReconfigure" && d.reconfigure == nil:
			instead = name
		default:
			continue
		}
		d.World().Advise("hook.misspelt", "the %s of the aspect %v never runs; make it %s(self system.Self), or unexport it if it is a helper",
			method.Name, t.Elem(), instead)
	}
}

// aspectHooks are those that an aspect is likely to misspell.
type aspectHooks interface {
	OnStart(Self)
	OnEnd(Self)
	OnBeforeUpdate(Self, float64)
	OnFixedUpdate(Self, float64)
	OnUpdate(Self, float64)
	OnAfterUpdate(Self, float64)
	OnRender(Self, float64)
}

type hookSearch struct {
	some bool
	err  error
}

// findHook returns a function that stores a method in hook, if there is one.
func findHook[F any](search *hookSearch, hook *F) func(reflect.Method, bool) {
	return func(m reflect.Method, exists bool) {
		if !exists {
			return
		}
		search.some = true
		var ok bool
		if *hook, ok = m.Func.Interface().(F); !ok {
			search.err = errors.Join(search.err, fmt.Errorf("its %s is a %v, but must be a %T", m.Name, m.Type, *hook))
		}
	}
}

func (d *driver[T]) OnEntityAdded(e entity.Entity) {
	d.listening[e] = nil
	if d.start != nil {
		d.start(entity.Get[T](e), Self{e, &d.host})
	}
}

func (d *driver[T]) OnEntityRemoved(e entity.Entity) {
	defer func() {
		if l := d.listening[e]; l != nil {
			l.owner.Close()
		}
		delete(d.listening, e)
	}()
	if d.end != nil {
		d.end(entity.Get[T](e), Self{e, &d.host})
	}
}

func (d *driver[T]) OnReconfigure() {
	if d.reconfigure == nil {
		return
	}
	for e, aspect := range entity.Each[T](d.Entities()) {
		d.store().Runtime().Guard(d.bound().Scope, fmt.Sprintf("OnReconfigure of entity %v", e), func() {
			d.reconfigure(aspect, Self{e, &d.host})
		})
	}
}

func (d *driver[T]) run(phase world.Phase, arg float64) {
	if d.phases[phase] == nil {
		return
	}
	for e, aspect := range entity.Each[T](d.Entities()) {
		d.call(phase, e, aspect, arg)
	}
}

func (d *driver[T]) call(phase world.Phase, e entity.Entity, aspect *T, arg float64) {
	defer func() {
		if v := recover(); v != nil {
			d.store().Runtime().Report(scope.Recovered(v, d.bound().Scope, fmt.Sprintf("On%v of entity %v", phase, e)))
		}
	}()
	d.phases[phase](aspect, Self{e, &d.host}, arg)
}

func (d *driver[T]) OnBeforeUpdate(dt float64) { d.run(world.BeforeUpdate, dt) }
func (d *driver[T]) OnFixedUpdate(dt float64)  { d.run(world.FixedUpdate, dt) }
func (d *driver[T]) OnUpdate(dt float64)       { d.run(world.Update, dt) }
func (d *driver[T]) OnAfterUpdate(dt float64)  { d.run(world.AfterUpdate, dt) }
func (d *driver[T]) OnRender(alpha float64)    { d.run(world.Render, alpha) }
