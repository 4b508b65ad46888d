package memento

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// This file says what belongs to a value, and what it only refers to.

func kindOf(s subject) kind {
	switch t := s.typ; t.Kind() {
	case reflect.String:
		return text
	case reflect.Interface:
		return dynamic
	case reflect.Array:
		return array
	case reflect.Struct:
		if s.depth == AsSave && methodsOf(t) != nil {
			return marshalled
		}
		return structure
	case reflect.Slice:
		if s.depth == asAssigned || t.Elem().Size() == 0 {
			return sharedSlice
		}
		return slice
	case reflect.Map:
		return [...]kind{AsPrefab: ownMap, AsSave: heapMap, asAssigned: sharedWord}[s.depth]
	case reflect.Pointer:
		if s.depth == AsSave && isData(t.Elem(), s.home) {
			return pointer
		}
		return sharedWord
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return sharedWord
	default:
		return plain
	}
}

func isTransient(f reflect.StructField, d Depth) bool {
	return d != asAssigned && f.Tag.Get("orrery") == "transient" || d == AsSave && f.Tag.Get("json") == "-"
}

// depthOf returns the depth for a field of a struct that is taken at d.
func depthOf(f reflect.StructField, d Depth) Depth {
	promotes := f.Anonymous && f.Type.Kind() == reflect.Struct
	switch {
	case f.Tag.Get("orrery") == "shared":
		return asAssigned
	case d == AsSave && !f.IsExported() && !promotes:
		return AsPrefab
	}
	return d
}

// isData reports whether a pointer to t, in a struct of the package home, is followed. The
// unexported fields of another package, such as a world's or a file's, are not ours to put back.
func isData(t reflect.Type, home string) bool {
	if t.Size() == 0 || isBulk(t) {
		return false
	}
	return !isClosed(t) || t.PkgPath() == home && !holdsLock(t)
}

// isClosed reports whether t is a struct that a save refuses for its unexported fields.
func isClosed(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || fields.Of(t).Hidden == "" {
		return false
	}
	_, marshals := fields.MarshallerOf(t)
	return !marshals
}

// dependsOnHome reports whether t may hold a pointer to a closed struct, outside any struct.
func dependsOnHome(t reflect.Type) bool {
	met := map[reflect.Type]bool{}
	var leads func(reflect.Type) bool
	leads = func(t reflect.Type) bool {
		if met[t] {
			return false
		}
		met[t] = true
		switch t.Kind() {
		case reflect.Pointer:
			return isClosed(t.Elem()) || leads(t.Elem())
		case reflect.Map:
			return leads(t.Key()) || leads(t.Elem())
		case reflect.Slice, reflect.Array:
			return leads(t.Elem())
		}
		return t.Kind() == reflect.Interface
	}
	return leads(t)
}

// isBulk goes by name, so that a program that draws nothing need not link the renderer.
func isBulk(t reflect.Type) bool {
	return t.PkgPath() == "github.com/orrery-ecs/orrery/renderer" && (t.Name() == "Geometry" || t.Name() == "Picture")
}

// isLock reports whether t's state is that of goroutines. A Once's is that of its owner.
func isLock(t reflect.Type) bool { return t.PkgPath() == "sync" && t.Name() != "Once" }

func holdsLock(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if holdsLock(f.Type) {
			return true
		}
	}
	return isLock(t)
}

// hidesPointers reports whether copying the struct t would miss what an unexported pointer leads to.
func hidesPointers(t reflect.Type) bool {
	met := map[subject]bool{}
	var hides func(reflect.Type, Depth) bool
	hides = func(t reflect.Type, d Depth) bool {
		if d == asAssigned || isLock(t) || met[subject{typ: t, depth: d}] {
			return false
		}
		met[subject{typ: t, depth: d}] = true
		switch t.Kind() {
		case reflect.Pointer:
			return d == AsPrefab || !isData(t.Elem(), "")
		case reflect.Map:
			return hides(t.Key(), d) || hides(t.Elem(), d)
		case reflect.Slice, reflect.Array:
			return hides(t.Elem(), d)
		case reflect.Struct:
			for f := range t.Fields() {
				if f.Name != "_" && !isTransient(f, AsPrefab) && (isTransient(f, d) || hides(f.Type, depthOf(f, d))) {
					return true
				}
			}
		}
		return t.Kind() == reflect.Interface || t.Kind() == reflect.UnsafePointer
	}
	return hides(t, AsSave)
}
