package entity

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/store"
)

// goType returns the type of a component, and panics if t is none.
func (t Type) goType(op string) reflect.Type {
	typ := store.Type(t).Go()
	if typ == nil {
		panic("entity: " + op + " got the zero Type; take one from TypeOf, Entity.Types or Store.TypeNamed")
	}
	store.CheckType(op, typ)
	return typ
}

// Get is the function [Get] for a tool, which learns of types at run time. It returns a
// pointer to the stored component, such as a *Position, or nil.
func (e Entity) Get(t Type) any {
	if p := store.Entity(e).Pointer(t.goType("Get")); p.IsValid() {
		return p.Interface()
	}
	return nil
}

// Remove is the function [Remove] for a tool. To add a component, pass [Store.Default]
// to [Entity.Add].
func (e Entity) Remove(t Type) bool { return store.Entity(e).RemoveType(t.goType("Remove")) }

// Registered returns the types that [Register] has named, sorted by those names. A
// [Shorthand] is no component, and is not among them.
func (s *Store) Registered() []Type {
	var types []Type
	for _, entry := range (*store.Store)(s).Components().Entries() {
		if entry.Expand == nil {
			types = append(types, Type(store.TypeOf("Registered", entry.Type)))
		}
	}
	return types
}

// NameOf returns the name that t is registered under, or "".
func (s *Store) NameOf(t Type) string {
	if entry := (*store.Store)(s).Components().Of(store.Type(t).Go()); entry != nil {
		return entry.Name
	}
	return ""
}

// TypeNamed returns the one of [Store.Registered] that has exactly that name, or that
// [FormerName]. The error for any other names the nearest.
func (s *Store) TypeNamed(name string) (Type, error) {
	switch entry := (*store.Store)(s).Components().Named(name); {
	case entry == nil:
		return Type{}, fmt.Errorf("entity: unknown component %s%s", spelling.Quote(name), s.hint(name))
	case entry.Expand != nil:
		return Type{}, fmt.Errorf("entity: %q is a shorthand of scene files, not a component; name one that it gives", name)
	default:
		return Type(store.TypeOf("TypeNamed", entry.Type)), nil
	}
}

func (s *Store) hint(name string) string {
	var known spelling.Index[string]
	for _, entry := range (*store.Store)(s).Components().Entries() {
		switch {
		case entry.Expand != nil:
		case slices.Contains(entry.Aliases, name):
			return fmt.Sprintf(" (did you mean %q?)", entry.Name)
		default:
			known.Add(entry.Name, entry.Name)
		}
	}
	if remedy := stock.RemedyForName(name); remedy != "" {
		return "; first " + remedy
	}
	return spelling.Hint(name, &known)
}

// Default returns a new component of type t, as a value for [Entity.Add] or World.Spawn: a deep
// copy of its registered defaults, or the zero value if it has none.
func (s *Store) Default(t Type) any {
	typ := t.goType("Default")
	if entry := (*store.Store)(s).Components().Of(typ); entry != nil {
		return entry.New().Interface()
	}
	return reflect.Zero(typ).Interface()
}
