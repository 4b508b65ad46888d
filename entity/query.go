package entity

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Type is a component type. It is comparable, and the same in every world.
type Type store.Type

// TypeOf returns the component type T.
func TypeOf[T any]() Type { return Type(store.TypeOf("TypeOf", reflect.TypeFor[T]())) }

// Types returns the types of the samples, whose values do not matter:
// entity.Types(Position{}, Velocity{}). A [Type] among them stands for itself.
func Types(samples ...any) []Type {
	types := make([]Type, len(samples))
	for i, sample := range samples {
		t, ok := sample.(Type)
		if !ok {
			t = Type(store.TypeOf("Types", reflect.TypeOf(sample)))
		}
		types[i] = t
	}
	return types
}

// String returns the Go name of the type, such as "game.Position".
func (t Type) String() string { return store.Type(t).String() }

// Query selects the active entities that meet all its clauses. The empty Query
// matches every active entity.
type Query struct {
	// Required are components that an entity must have, all of them.
	Required []Type
	// Excluded are components that it must not have, any of them.
	Excluded []Type
	// AnyOf, unless empty, are components of which it must have at least one.
	AnyOf []Type
	// Tags are tags that it must have, all of them.
	Tags []string
	// ExcludedTags are tags that it must not have, any of them.
	ExcludedTags []string
}

// nothing is a component that no entity can be given.
type nothing struct{}

// None returns a query that matches nothing.
func None() Query { return Query{Required: Types(nothing{})} }
