package refs

import (
	"reflect"
	"sync"
)

// form says where values of a type may hold IDs.
type form struct {
	mayHoldID bool
	fields    []field // of a struct, those that may
}

type field struct {
	index  int
	hidden bool
}

var forms sync.Map // of reflect.Type to *form

// MayHold reports whether a value of type t can have an ID in it.
func MayHold(t reflect.Type) bool { return formOf(t).mayHoldID }

func formOf(t reflect.Type) *form {
	known, ok := forms.Load(t)
	if !ok {
		known, _ = forms.LoadOrStore(t, newForm(t))
	}
	f, _ := known.(*form)
	return f
}

func newForm(t reflect.Type) *form {
	f := &form{mayHoldID: reachesID(t, map[reflect.Type]bool{})}
	if f.mayHoldID && t.Kind() == reflect.Struct {
		for each := range t.Fields() {
			if reachesID(each.Type, map[reflect.Type]bool{}) {
				f.fields = append(f.fields, field{each.Index[0], !each.IsExported() && !each.Anonymous})
			}
		}
	}
	return f
}

func reachesID(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if reachesID(f.Type, seen) {
				return true
			}
		}
		return false
	case reflect.Map:
		return reachesID(t.Key(), seen) || reachesID(t.Elem(), seen)
	case reflect.Array, reflect.Slice, reflect.Pointer:
		return reachesID(t.Elem(), seen)
	}
	return t.Kind() == reflect.Interface || isID(t)
}

// isID goes by name, since package entity imports this one.
func isID(t reflect.Type) bool {
	return t.Name() == "ID" && t.PkgPath() == "github.com/orrery-ecs/orrery/entity"
}
