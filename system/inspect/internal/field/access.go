package field

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// access is what may be done with a value.
type access uint8

const (
	writable  access = iota
	transient        // read-only: it is some system's own
	hidden           // read-only, and no pointer below it is followed, since that may lead anywhere
)

// through returns the access to the field f of the struct type t, to which there is a.
func (a access) through(t reflect.Type, f reflect.StructField) access {
	switch {
	case !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct):
		return hidden
	case slices.ContainsFunc(fields.Of(t).TransientAt, func(at []int) bool { return slices.Equal(at, f.Index) }):
		return max(a, transient)
	}
	return a
}

// isSealed reports whether t is a struct that only its own package can fill in.
func isSealed(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && formOf(t).kind == Struct && fields.Of(t).Hidden != "" && len(fields.Of(t).Fields) == 0
}

// maxIndirections ends a pointer that leads to itself.
const maxIndirections = 8

// follow returns, addressable, what v holds behind its pointers and interfaces. It stops at one that
// is nil or is not to be followed.
func follow(v reflect.Value, a access) reflect.Value {
	for n := 0; n < maxIndirections && isIndirect(v) && !v.IsNil(); n++ {
		if v.Kind() == reflect.Interface {
			v = clone.Shallow(v.Elem())
		} else if a == hidden || formOf(v.Type().Elem()).shared {
			break
		} else {
			v = v.Elem()
		}
	}
	return v
}

func isIndirect(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
}
