package world

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/schedule"
)

// System is a pointer to a struct that embeds system.Base, which documents each
// hook and has a default for it. Nothing else can be a System, so later releases
// may add hooks.
type System interface {
	binding.Sealed

	Query() entity.Query
	Options() []SystemOption

	OnInitialize() error
	OnReconfigure()
	OnShutdown()

	OnEntityAdded(e entity.Entity)
	OnEntityRemoved(e entity.Entity)

	OnBeforeUpdate(dt float64)
	OnFixedUpdate(dt float64)
	OnUpdate(dt float64)
	OnAfterUpdate(dt float64)
	OnRender(alpha float64)
}

// SystemOption sets a system's name or its place in the frame. Pass it to
// [World.AddSystem], or return it from the system's Options.
//
// Every phase has the same order: again and again, of the systems that no After
// or Before holds back, the one of lowest [Priority], and of those the first added.
type SystemOption func(*settings)

type settings struct {
	schedule.Node
	unpausable         bool
	named, prioritised bool // whether an option has set those
}

// Named names the system. The default is the name of its type, such as "Movement",
// so a second system of a type needs this.
func Named(name string) SystemOption { return func(s *settings) { s.Name, s.named = name, true } }

// Priority makes the system run before those of a higher number. The default is 0.
func Priority(n int) SystemOption { return func(s *settings) { s.Priority, s.prioritised = n, true } }

// After makes the system run after the one of that name, whenever there is one.
func After(name string) SystemOption {
	return func(s *settings) { s.After = withRefs(s.After, schedule.Ref{Name: name}) }
}

// Before makes the system run before the one of that name, whenever there is one.
func Before(name string) SystemOption {
	return func(s *settings) { s.Before = withRefs(s.Before, schedule.Ref{Name: name}) }
}

// AfterType makes the system run after all systems of type T, or after the aspect
// T. Movement and *Movement mean the same, and an interface means all that meet it.
func AfterType[T any]() SystemOption {
	return func(s *settings) { s.After = withRefs(s.After, typeRef[T]()) }
}

// BeforeType is [AfterType] the other way round.
func BeforeType[T any]() SystemOption {
	return func(s *settings) { s.Before = withRefs(s.Before, typeRef[T]()) }
}

// Unpausable keeps the system's update phases running while the world is paused or
// its scene is covered, as a menu or a camera needs.
func Unpausable() SystemOption { return func(s *settings) { s.unpausable = true } }

func typeRef[T any]() schedule.Ref { return schedule.Ref{Type: pointee(reflect.TypeFor[T]())} }

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// withRefs returns list with those of refs that it lacks. It leaves list as it was.
func withRefs(list []schedule.Ref, refs ...schedule.Ref) []schedule.Ref {
	list = slices.Clip(list)
	for _, ref := range refs {
		if !slices.Contains(list, ref) {
			list = append(list, ref)
		}
	}
	return list
}

// with returns s after the options, so that they need not be kept.
func (s settings) with(opts []SystemOption) settings {
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// settingsOf applies the system's own options, and then what its callers gave.
func settingsOf(sys System, given settings) settings {
	var s settings
	if s.Type = binding.Of(sys).Aspect; s.Type == nil {
		s.Type = pointee(reflect.TypeOf(sys))
	}
	s.Name = s.Type.Name()
	s = s.with(sys.Options())
	if given.named {
		s.Name = given.Name
	}
	if given.prioritised {
		s.Priority = given.Priority
	}
	s.After, s.Before = withRefs(s.After, given.After...), withRefs(s.Before, given.Before...)
	s.unpausable = s.unpausable || given.unpausable
	return s
}
