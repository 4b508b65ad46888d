package store

import (
	"fmt"
	"reflect"
)

// Column holds every component of one type.
type Column struct {
	pages []page
	size  uintptr
	realm *realm

	id         int
	pointerKey typeKey
	pointers   bool // whether a value can hold on to memory
	marker     bool // whether it is the marker of a relation, and so no component
	typ        reflect.Type
	nilPointer any // of the type *T

	slabs
	rewriteWatchers []*func(Entity)
}

// Type returns the component type.
func (c *Column) Type() Type { return Type{c.typ} }

// Used reports whether any entity has ever had such a component.
func (c *Column) Used() bool { return c.made > 0 }

// Type is a type that can be a component.
type Type struct{ typ reflect.Type }

// TypeOf checks t and wraps it.
func TypeOf(op string, t reflect.Type) Type {
	CheckType(op, t)
	return Type{t}
}

// Go returns the Go type, or nil for the zero Type.
func (t Type) Go() reflect.Type { return t.typ }

func (t Type) String() string {
	if relation := RelationOf(t.typ); relation != nil {
		return fmt.Sprintf("Related[%v]", relation)
	}
	return fmt.Sprint(t.typ)
}

// CheckType panics unless t can be a component. The word op names the caller.
func CheckType(op string, t reflect.Type) {
	var problem string
	switch {
	case t == nil:
		problem = "nil; pass a component value, such as Position{}"
	case t == reflect.TypeFor[*Prefab]():
		problem = "a prefab, which is not a component; pass it to Spawn or Entity.Add"
	case t.Kind() == reflect.Pointer:
		problem = fmt.Sprintf("a %v; pass the value, %v{...}", t, t.Elem())
	case t.Kind() == reflect.Interface:
		problem = fmt.Sprintf("the interface type %v; use a concrete type, or a struct that holds the interface", t)
	case RelationOf(t) != nil:
		problem = fmt.Sprintf("%v, which is not a component; put it in a Query, and use Relate and Targets", Type{t})
	case t == reflect.TypeFor[[]any]():
		problem = "a []any; spread it with ..."
	case t == reflect.TypeFor[Tag]():
		problem = "a Tag, which is not a component; use AddTag, HasTag or Query.Tags"
	case t.ConvertibleTo(reflect.TypeFor[Entity]()) && (t.Name() == "Entity" || t.Name() == "ChildOf"):
		problem = "an entity, which is not a component; use SetParent, entity.ChildOf(e) in Spawn, or keep e.ID() in a struct"
	default:
		return
	}
	panic(fmt.Sprintf("entity: %s got %s", op, problem))
}

// Column returns the column of t, which it makes on first use.
func (s *Store) Column(op string, t reflect.Type) *Column {
	if c := s.byType[t]; c != nil && (!c.marker || op == inQuery) {
		return c
	}
	marker := op == inQuery && RelationOf(t) != nil
	if !marker {
		CheckType(op, t)
	}
	s.CheckSerial("the first use of " + t.String())
	c := &Column{
		size: t.Size(), realm: s.realm, id: len(s.columns), typ: t, pointers: holdsPointers(t), marker: marker,
		nilPointer: reflect.Zero(reflect.PointerTo(t)).Interface(),
	}
	c.pointerKey = keyOf(c.nilPointer)
	s.columns = append(s.columns, c)
	if !marker {
		s.shown = append(s.shown, c)
	}
	s.byType[t] = c
	s.realm.byPointer.insert(c.pointerKey, c)
	s.byValue.insert(keyOf(reflect.Zero(t).Interface()), c)
	return c
}

func holdsPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && holdsPointers(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if holdsPointers(f.Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128
	}
}
