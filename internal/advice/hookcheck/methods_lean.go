//go:build gc && !go1.28

package hookcheck

import (
	"reflect"
	"unsafe"
)

// Once the linker sees a call of reflect.Type.Method, it keeps every exported method of every type, in
// case one is called: over 3 MB of the smallest game. This package only reads names and signatures, so it
// calls that function by its symbol, which Go keeps linkable (go.dev/issue/67401). To admit a newer Go,
// compare the types below with internal/abi's, and raise the build constraints of this package.

// Methods returns the methods of a pointer or interface type, less those whose signature the linker has
// dropped. A hook's signature is never dropped. Never call a Func, which may have been.
func Methods(t reflect.Type) []reflect.Method {
	if t.NumMethod() == 0 || t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface {
		return nil
	}
	rtype := reflect.ValueOf(t).UnsafePointer()
	var entries []entry
	if t.Kind() == reflect.Pointer {
		table := &(*pointerType)(rtype).table
		entries = unsafe.Slice((*entry)(unsafe.Add(unsafe.Pointer(table), table.offset)), t.NumMethod())
	}
	var methods []reflect.Method
	for i := range t.NumMethod() {
		if t.Kind() == reflect.Interface || entries[i].signature != dropped {
			methods = append(methods, methodAt(rtype, i))
		}
	}
	return methods
}

// pointerType is abi.PtrType, and the abi.UncommonType that follows it if it has methods.
type pointerType struct {
	_     [2]uintptr
	_     [2]uint32
	_     [2]uintptr
	_     [2]int32
	_     uintptr
	table struct{ _, _, offset uint32 }
}

// entry is abi.Method.
type entry struct{ _, signature, _, _ int32 }

const dropped = -1

//go:linkname methodAt reflect.(*rtype).Method
func methodAt(rtype unsafe.Pointer, i int) reflect.Method
