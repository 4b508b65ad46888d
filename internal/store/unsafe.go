package store

import (
	"reflect"
	"unsafe"
)

// This file holds all of Orrery's pointer arithmetic. Pages are untyped so that
// Spawn can store a component that it knows only as an interface value.

// address is the place of a component, or of the first one in a page.
type address = unsafe.Pointer

// typeKey identifies a Go type. Type descriptors never move and are never
// freed, so their address will do.
type typeKey uintptr

type iface struct{ typ, data unsafe.Pointer }

// keyOf returns the key of v's dynamic type, read straight from the interface
// value so that the look-up needs neither reflect nor a Go map.
func keyOf(v any) typeKey { return typeKey((*iface)(unsafe.Pointer(&v)).typ) }

// Get returns e's component of type T, or nil.
func Get[T any](e Entity) *T { return (*T)(e.find((*T)(nil))) }

// At is Get for a caller that has the column, which must be T's. It is small
// enough to inline.
func At[T any](c *Column, e Entity) *T {
	if p := uint(e.slot >> pageBits); p < uint(len(c.pages)) && e.realm == c.realm && c.pages[p].owners[e.slot&pageMask] == e.gen {
		return (*T)(unsafe.Add(c.pages[p].data, uintptr(e.slot&pageMask)*c.size))
	}
	return nil
}

// Run is a typed view of a column from some slot to the end of its page.
type Run[T any] struct{ first *T }

// RunOf returns the view that starts at slot i. The column must be T's, and the
// page must exist.
func RunOf[T any](c *Column, i uint32) Run[T] {
	return Run[T]{(*T)(unsafe.Add(c.pages[i>>pageBits].data, uintptr(i&pageMask)*c.size))}
}

// At returns the component i slots on. It has no bounds check, which would
// stand in the innermost loop of every system.
func (r Run[T]) At(i uintptr) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(r.first), i*unsafe.Sizeof(*r.first)))
}

// Slice returns the first n components.
func (r Run[T]) Slice(n int) []T { return unsafe.Slice(r.first, n) }

func typed[T any](p address) *T { return (*T)(p) }

func (c *Column) at(i uint32) address {
	return unsafe.Add(c.pages[i>>pageBits].data, uintptr(i&pageMask)*c.size)
}

// write stores v, which has the column's type, in slot i. A value without
// pointers needs no write barriers, so it is copied as bytes.
//
// The reflect branch makes v escape to the heap, and that must stay so. A value
// of one pointer word, such as a struct that holds only a map, is not boxed but
// sits in the interface itself. If boxes could stay on the caller's stack, so
// could that map, and the column would keep a dangling pointer.
func (c *Column) write(i uint32, v any) {
	if c.pointers {
		c.value(i).Set(reflect.ValueOf(v))
	} else {
		c.pages[i>>pageBits].writeBytes(i, c.size, v)
	}
}

func (p *page) writeBytes(i uint32, size uintptr, v any) {
	dst, src := unsafe.Add(p.data, uintptr(i&pageMask)*size), (*iface)(unsafe.Pointer(&v)).data
	if size == 16 {
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	} else {
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
	}
}

// repeat copies the value in slot i to the rest of the n slots that start
// there, within one page. The type must hold no pointers.
func (c *Column) repeat(i uint32, n int) {
	run := unsafe.Slice((*byte)(c.at(i)), uintptr(n)*c.size)
	for done := int(c.size); done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}
