// Package binding joins a system to its world. Package world fills in a Binding,
// and system.Base reads it.
package binding

import (
	"reflect"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/store"
)

// IsAspect reports whether a component type has a hook of an aspect. Package system sets it, since
// without its Self no type has one.
var IsAspect = func(reflect.Type) bool { return false }

// Sealed is met only by types that embed an [Anchor], as system.Base does.
type Sealed interface{ embedsSystemBase() *Binding }

// Anchor holds a system's binding. It promotes no exported name to the system.
type Anchor struct{ binding Binding }

func (a *Anchor) embedsSystemBase() *Binding { return &a.binding }

// Of returns the binding of a system.
func Of(s Sealed) *Binding { return s.embedsSystemBase() }

// Binding is what a system has of its world. It outlasts the system's removal, so
// that a system which removes itself can finish its hook.
type Binding struct {
	// Aspect is the component type whose hooks the system drives, if any.
	Aspect reflect.Type

	// Idle has the bit 1<<phase for each in which the system does nothing, though it has the method.
	Idle uint8

	// InUse is true from AddSystem until OnShutdown has run.
	InUse    bool
	World    bridge.World
	Scope    *scope.Scope
	Entities *entity.Set
	Events   *eventbus.Bus
	// OnEntities, if set, is called when the system asks for Entities.
	OnEntities func()
	// Watch tracks a further set whose hooks pair like the system's own.
	Watch func(q entity.Query, added, removed func(entity.Entity)) *entity.Set
}

// Query converts q for the store.
func Query(q entity.Query) store.Query {
	convert := func(types []entity.Type) []reflect.Type {
		list := make([]reflect.Type, len(types))
		for i, t := range types {
			list[i] = store.Type(t).Go()
		}
		return list
	}
	return store.Query{
		Required: convert(q.Required), Excluded: convert(q.Excluded), AnyOf: convert(q.AnyOf),
		Tags: q.Tags, ExcludedTags: q.ExcludedTags,
	}
}
