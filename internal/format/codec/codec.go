// Package codec writes Go values as bytes that name their fields, and reads them back
// exactly. What it cannot bring back exactly, it refuses. docs/saves.md has the format.
package codec

import (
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
