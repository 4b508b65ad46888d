// Package codec writes Go values as bytes that name their fields, and reads them back
// exactly. What it cannot bring back exactly, it refuses. docs/saves.md has the format.
package codec

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// Each value starts with one of these. The numbers are part of the format.
const (
	tagNil = iota
	tagFalse
	tagTrue
	tagInt
	tagUint
	tagFloat32
	tagFloat64
	tagString
	tagBytes
	tagList
	tagMap
	tagStruct
	tagShared // a pointer's target or a map, met for the first time
	tagAgain  // the number of an earlier tagShared
)

var tagNames = [...]string{
	"nil", "a bool", "a bool", "an integer", "an integer", "a float32", "a float64", "a string", "bytes",
	"a list", "a map", "a struct", "a pointer or map", "a pointer or map",
}

const maxDepth = 10_000

var errTooDeep = fmt.Errorf("it is nested more than %d deep", maxDepth)

// pathError is an error inside a value.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return e.path + ": " + e.err.Error() }
func (e *pathError) Unwrap() error { return e.err }

// Within adds to err, if it is not nil, one more step on the way to its place.
func Within(step string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := err.(*pathError); ok { //nolint:errorlint // only the outermost is extended
		if len(e.path) > 200 {
			e.path = "…" + e.path[len(e.path)-150:]
		}
		e.path = step + e.path
		return e
	}
	return &pathError{step, err}
}

// marshaller is how a struct with unexported fields writes and reads itself.
type marshaller struct {
	in, out reflect.Type
	write   func(pointer any) ([]byte, error)
	read    func(pointer any, data []byte) error
}

func marshallerFor[Out, In any](write func(Out) ([]byte, error), read func(In, []byte) error) marshaller {
	return marshaller{
		reflect.TypeFor[In](), reflect.TypeFor[Out](),
		func(p any) ([]byte, error) { return write(p.(Out)) },
		func(p any, data []byte) error { return read(p.(In), data) },
	}
}

// marshallers are in order of preference. A save holds the index, so they keep it.
var marshallers = []marshaller{
	marshallerFor(encoding.BinaryMarshaler.MarshalBinary, encoding.BinaryUnmarshaler.UnmarshalBinary),
	marshallerFor(encoding.TextMarshaler.MarshalText, encoding.TextUnmarshaler.UnmarshalText),
	marshallerFor(json.Marshaler.MarshalJSON, json.Unmarshaler.UnmarshalJSON),
}

func (m marshaller) fits(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	for f := range t.Fields() {
		// Methods that come from an embedded field know nothing of the other fields.
		if f.Anonymous && t.NumField() > 1 && (f.Type.Implements(m.out) || reflect.PointerTo(f.Type).Implements(m.out)) {
			return false
		}
	}
	return p.Implements(m.in) && p.Implements(m.out)
}

// Marshalling returns the methods by which a save writes and reads the struct type t. Both
// take a pointer to it. They are nil if a save goes by t's fields, or refuses it.
func Marshalling(t reflect.Type) (write func(any) ([]byte, error), read func(any, []byte) error) {
	for _, m := range marshallers {
		if fields.Of(t).Hidden != "" && m.fits(t) {
			return m.write, m.read
		}
	}
	return nil, nil
}

const markIt = "mark it `orrery:\"transient\"`"

func hiddenFieldError(t reflect.Type) error {
	if t.PkgPath() == "github.com/orrery-ecs/orrery/entity" && t.Name() == "Entity" {
		return errors.New("an entity.Entity does not survive a load; keep its entity.ID")
	}
	return fmt.Errorf("%v has the unexported field %s; export it, %s, or give the type MarshalBinary and UnmarshalBinary",
		t, fields.Of(t).Hidden, markIt)
}

// pointerTo returns v's address as a *T, where T is v's underlying type. Going by
// pointer keeps a float32 from passing through a float64, which would change a NaN.
func pointerTo[T any](v reflect.Value) *T {
	p, _ := reflect.TypeAssert[*T](v.Addr().Convert(reflect.TypeFor[*T]()))
	return p
}
