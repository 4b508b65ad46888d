// Package warm reads and sets the impulses with which the solver starts on a contact.
// Without those of the step before, a stack of ten boxes falls even at 30 iterations.
// The engine does not export them, so they are reached by their offsets, which are
// looked up by name and type.
package warm

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/jakecoffman/cp/v2"
)

// Point is what the solver has found for one point of a contact.
type Point struct {
	// Corners is the engine's name for the corners that meet there.
	Corners uint64
	// Normal and Tangent are the impulses along the contact's normal and across it.
	Normal, Tangent float64
}

// field is an unexported field of type F in a T.
type field[T, F any] struct {
	offset uintptr
	err    error
}

func find[T, F any](name string) field[T, F] {
	owner, want := reflect.TypeFor[T](), reflect.TypeFor[F]()
	if f, ok := owner.FieldByName(name); ok && f.Type == want && len(f.Index) == 1 {
		return field[T, F]{offset: f.Offset}
	}
	return field[T, F]{err: fmt.Errorf("%v has no field %s of type %v", owner, name, want)}
}

func (f *field[T, F]) of(v *T) *F { return (*F)(unsafe.Add(unsafe.Pointer(v), f.offset)) }

var (
	contacts = find[cp.Arbiter, []cp.Contact]("contacts")
	corners  = find[cp.Contact, cp.HashValue]("hash")
	normal   = find[cp.Contact, float64]("jnAcc")
	tangent  = find[cp.Contact, float64]("jtAcc")
)

// Check fails if the program was built with an engine that lacks the fields. [Get] and
// [Set] must not be called then.
func Check() error { return errors.Join(contacts.err, corners.err, normal.err, tangent.err) }

// Get returns the impulses of a contact's point i.
func Get(arb *cp.Arbiter, i int) Point {
	c := &(*contacts.of(arb))[i]
	return Point{uint64(*corners.of(c)), *normal.of(c), *tangent.of(c)}
}

// Set gives an impulse to those points of a contact that have its corners. Only the low
// half of their name counts, since a save may come from a machine with another size of word.
func Set(arb *cp.Arbiter, p Point) {
	points := *contacts.of(arb)
	for i := range points {
		if c := &points[i]; uint32(*corners.of(c)) == uint32(p.Corners) {
			*normal.of(c), *tangent.of(c) = p.Normal, p.Tangent
		}
	}
}
