package fields

import (
	"encoding"
	"encoding/json"
	"reflect"
)

// Marshaller is a pair of methods by which a struct with unexported fields writes and reads itself.
type Marshaller uint8

// They are in order of preference. A save holds the number, so they keep it.
const (
	binaryMethods Marshaller = iota
	textMethods
	jsonMethods
)

// MarshallerOf returns the pair that a save uses for the struct type t, if it does not go by t's fields.
func MarshallerOf(t reflect.Type) (m Marshaller, ok bool) {
	for m = binaryMethods; m <= jsonMethods && Of(t).Hidden != ""; m++ {
		if m.Fits(t) {
			return m, true
		}
	}
	return 0, false
}

// Fits reports whether the struct type t has both methods, and they speak for all of it.
func (m Marshaller) Fits(t reflect.Type) bool {
	var out, in reflect.Type
	switch m {
	case binaryMethods:
		out, in = reflect.TypeFor[encoding.BinaryMarshaler](), reflect.TypeFor[encoding.BinaryUnmarshaler]()
	case textMethods:
		out, in = reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler]()
	case jsonMethods:
		out, in = reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler]()
	default:
		return false
	}
	return HasOwn(t, out) && reflect.PointerTo(t).Implements(in)
}

// HasOwn reports whether *t has the methods of that interface. Those that come from one embedded
// field among several do not count, since they know nothing of the others.
func HasOwn(t, methods reflect.Type) bool {
	if t.Kind() == reflect.Struct && t.NumField() > 1 {
		for f := range t.Fields() {
			if f.Anonymous && (f.Type.Implements(methods) || reflect.PointerTo(f.Type).Implements(methods)) {
				return false
			}
		}
	}
	return reflect.PointerTo(t).Implements(methods)
}

// Write marshals what pointer points at, whose type m fits.
func (m Marshaller) Write(pointer any) ([]byte, error) {
	switch m {
	case binaryMethods:
		return pointer.(encoding.BinaryMarshaler).MarshalBinary()
	case textMethods:
		return pointer.(encoding.TextMarshaler).MarshalText()
	default:
		return pointer.(json.Marshaler).MarshalJSON()
	}
}

// Read unmarshals data into what pointer points at, whose type m fits.
func (m Marshaller) Read(pointer any, data []byte) error {
	switch m {
	case binaryMethods:
		return pointer.(encoding.BinaryUnmarshaler).UnmarshalBinary(data)
	case textMethods:
		return pointer.(encoding.TextUnmarshaler).UnmarshalText(data)
	default:
		return pointer.(json.Unmarshaler).UnmarshalJSON(data)
	}
}
