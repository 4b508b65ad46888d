package world

import (
	"reflect"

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
	unpausable bool
}

// Named names the system. The default is the name of its type, such as "Movement",
// so a second system of a type needs this.
func Named(name string) SystemOption { return func(s *settings) { s.Name = name } }

// Priority makes the system run before those of a higher number. The default is 0.
func Priority(n int) SystemOption { return func(s *settings) { s.Priority = n } }

// After makes the system run after the one of that name, whenever there is one.
func After(name string) SystemOption {
	return func(s *settings) { s.After = append(s.After, schedule.Ref{Name: name}) }
}

// Before makes the system run before the one of that name, whenever there is one.
func Before(name string) SystemOption {
	return func(s *settings) { s.Before = append(s.Before, schedule.Ref{Name: name}) }
}

// AfterType makes the system run after all systems of type T, or after the aspect
// T. Movement and *Movement mean the same, and an interface means all that meet it.
func AfterType[T any]() SystemOption {
	return func(s *settings) { s.After = append(s.After, typeRef[T]()) }
}

// BeforeType is [AfterType] the other way round.
func BeforeType[T any]() SystemOption {
	return func(s *settings) { s.Before = append(s.Before, typeRef[T]()) }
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

// settingsOf applies the system's own options, and then those of the caller.
func settingsOf(sys System, opts []SystemOption) settings {
	var s settings
	if s.Type = binding.Of(sys).Aspect; s.Type == nil {
		s.Type = pointee(reflect.TypeOf(sys))
	}
	s.Name = s.Type.Name()
	for _, opt := range sys.Options() {
		opt(&s)
	}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}
