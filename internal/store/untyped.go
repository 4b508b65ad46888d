package store

import "reflect"

// nilPointerTo returns the nil *T by which a look-up knows the type T.
func nilPointerTo(t reflect.Type) any { return reflect.Zero(reflect.PointerTo(t)).Interface() }

// Pointer is Get for a type that is known only at run time. In place of nil it returns the zero Value.
func (e Entity) Pointer(t reflect.Type) reflect.Value {
	if p := e.find(nilPointerTo(t)); p != nil {
		return reflect.NewAt(t, p)
	}
	return reflect.Value{}
}

// RemoveType is Remove for a type that is known only at run time.
func (e Entity) RemoveType(t reflect.Type) bool { return e.Remove(nilPointerTo(t)) }
