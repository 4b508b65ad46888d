package clone

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// Fresh is Detach that also resets the transient fields of v as a load would: to their values
// in defaults, and inside slices, arrays and maps to zero. Without valid defaults all become zero.
func Fresh(v, defaults reflect.Value) {
	(&copier{visit: clearTransient}).detach(v)
	if defaults.IsValid() {
		restoreTransient(v, defaults)
	}
}

func clearTransient(v reflect.Value) {
	for _, index := range fields.Of(v.Type()).TransientAt {
		Settable(v.FieldByIndex(index)).SetZero()
	}
}

func restoreTransient(v, defaults reflect.Value) {
	if v.Kind() != reflect.Struct {
		return
	}
	described := fields.Of(v.Type())
	for _, index := range described.TransientAt {
		field := Settable(v.FieldByIndex(index))
		field.Set(Settable(defaults.FieldByIndex(index)))
		Deep(field)
	}
	for _, f := range described.Fields {
		restoreTransient(v.FieldByIndex(f.Index), defaults.FieldByIndex(f.Index))
	}
}
