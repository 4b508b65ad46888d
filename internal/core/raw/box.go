// Package raw reaches into the interfaces and maps of a value that is known by its type and
// its address. It serves shadow and memento, for which reflection would copy to the heap.
package raw

import (
	"reflect"
	"unsafe"
)

// IsUnboxed reports whether an interface holds a value of type t in its second word, and not
// behind it. It asks the compiler's own layout: only such a type's zero value leaves that word nil.
func IsUnboxed(t reflect.Type) bool {
	if t.Size() != unsafe.Sizeof(uintptr(0)) {
		return false
	}
	zero := reflect.Zero(t).Interface()
	return *dataOf(unsafe.Pointer(&zero)) == nil
}

// TypeIn returns the type of what the interface of type t at that address holds, or nil.
func TypeIn(t reflect.Type, at unsafe.Pointer) reflect.Type {
	if t.NumMethod() == 0 {
		return reflect.TypeOf(*(*any)(at))
	}
	return reflect.TypeOf(*(*interface{ method() })(at)) // all interfaces with methods are laid out alike
}

// PlaceIn returns the address of what the interface at that address holds. unboxed is
// [IsUnboxed] of its type.
func PlaceIn(at unsafe.Pointer, unboxed bool) unsafe.Pointer {
	if unboxed {
		return unsafe.Pointer(dataOf(at))
	}
	return *dataOf(at)
}

func dataOf(box unsafe.Pointer) *unsafe.Pointer { return &(*[2]unsafe.Pointer)(box)[1] }
