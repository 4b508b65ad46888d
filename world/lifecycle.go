package world

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/store"
)

// AddSystem starts a system: OnInitialize runs, and then OnEntityAdded for the
// entities that already match. A system added during a frame first updates in the
// next. One added by a scene's code ends with the scene.
//
// It fails if the name is taken, the order would have a cycle, or OnInitialize
// fails or panics. Then no name, set or subscription is left, nor any system that
// its OnInitialize added, and OnShutdown does not run. A method that looks like a
// misspelt hook is reported as a warning.
func (w *World) AddSystem(sys System, opts ...SystemOption) error {
	w.store.CheckSerial("AddSystem")
	if err := w.checkSystem(sys); err != nil {
		return err
	}
	given := settings{}.with(opts)
	m := &member{system: sys, addedBy: w.rt.Current, addedIn: w.epoch, given: given, settings: settingsOf(sys, given)}
	if err := w.start(m); err != nil {
		return fmt.Errorf("world: adding system %q: %w", m.Name, err)
	}
	w.warnOfDeadHooks(m)
	return nil
}

func (w *World) checkSystem(sys System) error {
	v := reflect.ValueOf(sys)
	if sys == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return errors.New("world: AddSystem got nil; pass a system, such as &Movement{}")
	}
	// Reaching the binding through a nil *system.Base panics.
	unbound := w.rt.Try(w.rt.Current, "AddSystem", func() error { binding.Of(sys); return nil })
	if v.Kind() != reflect.Pointer || unbound != nil {
		return fmt.Errorf("world: AddSystem got a %T; pass a pointer to a struct that embeds system.Base by value", sys)
	}
	return nil
}

func (w *World) admit(m *member) error {
	switch {
	case w.life >= closing:
		return ErrClosed
	case w.store.Frozen():
		return ErrEndlessChain
	case binding.Of(m.system).InUse:
		return fmt.Errorf("this very system is %w, in this world or another, and has not shut down", ErrDuplicate)
	case w.sceneOfCaller() != nil && w.sceneOfCaller().leaving:
		return errors.New("its scene is being left")
	default:
		return w.systems.add(m)
	}
}

func (w *World) start(m *member) error {
	if err := w.admit(m); err != nil {
		return err
	}
	b, sys := w.bind(m), m.system
	w.watchForEntities(m)
	err := w.rt.SetUp(m.scope, "OnInitialize", func() error {
		m.query = copyOfQuery(m.system.Query())
		b.Entities = w.watch(m, m.query, &store.Hooks{
			Added:   func(e store.Entity) { sys.OnEntityAdded(entity.Entity(e)) },
			Removed: func(e store.Entity) { sys.OnEntityRemoved(entity.Entity(e)) },
		})
		return m.system.OnInitialize()
	})
	switch {
	case err != nil:
		b.InUse = false
		w.systems.remove(m)
		w.endSystems(func(other *member) bool { return other.addedBy == m.scope })
		m.scope.Close()
	case m.state == removed: // by its own OnInitialize
		w.stop(m, false)
	default:
		m.state = running
		w.store.Batch(func() {
			for _, wt := range m.watches {
				wt.set.Watch(wt.hooks)
			}
			w.store.Later(func() { SystemAdded.Emit(w.events, m.Name) })
		})
	}
	return err
}

func (w *World) bind(m *member) *binding.Binding {
	w.systems.ranks++
	m.rank, m.scope = w.systems.ranks, w.rt.Root.Child(m.Name)
	if m.scene = w.sceneOfCaller(); m.scene != nil {
		m.scope.Layer = m.scene.scope.Layer
	}
	m.passing, m.since = m.scene != nil || w.inPlay(), w.systems.edits
	m.declared = w.rt.Current.SettingUp && (m.scene != nil || !w.playing)
	b := binding.Of(m.system)
	b.InUse, b.World, b.Scope, b.Events = true, w, m.scope, w.eventsOf(m.scope)
	b.Watch = func(q entity.Query, added, removed func(entity.Entity)) *entity.Set {
		return w.watch(m, q, &store.Hooks{Added: hook(added), Removed: hook(removed)})
	}
	return b
}

func hook(fn func(entity.Entity)) func(store.Entity) {
	if fn == nil {
		return func(store.Entity) {}
	}
	return func(e store.Entity) { fn(entity.Entity(e)) }
}

// watch gives m a set with hooks, which start once m has.
func (w *World) watch(m *member, q entity.Query, hooks *store.Hooks) *entity.Set {
	w.warnOfBareRelations(q)
	hooks.Owner = m.scope
	set := w.store.Track(binding.Query(q), m.scope, m.rank)
	m.watches = append(m.watches, watch{set: set, hooks: hooks})
	if w.trace != nil {
		w.trace.cover(m, len(m.watches)-1)
	}
	if m.state == running {
		set.Watch(hooks)
	}
	return (*entity.Set)(set)
}

// RemoveSystem ends a system, and reports whether the world had it. It takes no
// further turn. OnEntityRemoved runs for each of its entities, then OnShutdown,
// and then its sets and subscriptions end. From a hook, these calls queue like
// any others.
func (w *World) RemoveSystem(sys System) bool {
	w.store.CheckSerial("RemoveSystem")
	m := w.systems.of(sys)
	if m == nil {
		return false
	}
	started := m.state == running
	m.firstSelf().dismissed = !w.inPlay() && (m.scene == nil || !m.scene.leaving)
	w.systems.remove(m)
	if started {
		w.stop(m, true)
	}
	return true
}

func (w *World) stop(m *member, announce bool) {
	w.store.Batch(func() {
		for _, wt := range m.watches {
			wt.set.End()
		}
		w.store.Later(func() {
			w.rt.Guard(m.scope, "OnShutdown", m.system.OnShutdown)
			m.scope.Close()
			binding.Of(m.system).InUse = false
			if announce {
				SystemRemoved.Emit(w.events, m.Name)
			}
		})
	})
}

// endSystems removes the systems that match: aspects, then the rest, last-added first.
func (w *World) endSystems(match func(*member) bool) {
	for _, aspects := range [...]bool{true, false} {
		for _, m := range slices.Backward(w.systems.added) {
			if m.state != removed && m.isAspect() == aspects && match(m) {
				w.RemoveSystem(m.system)
			}
		}
	}
}
