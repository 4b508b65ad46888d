package shadow

import (
	"reflect"
	"unsafe"
)

// This file reads values as memory, and never writes. With == in its place, a frame of
// 100,000 still meshes takes 1.4 times as long, and reflection takes many times that.

// maxDepth ends the comparison of a value that contains itself, which then always differs.
const maxDepth = 1000

// same compares a copy with a value. A copy shares no slice or map with the value, so if
// their bytes are the same, there is nothing behind those to look at.
func same[T any](r *rule, copied, v *T) bool {
	a, b := unsafe.Pointer(copied), unsafe.Pointer(v)
	return sameBytes(a, b, unsafe.Sizeof(*v)) || !r.onlyBits() && r.same(a, b, 0)
}

func sameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}

func (r *rule) same(a, b unsafe.Pointer, depth int) bool {
	for _, s := range r.bits {
		if !sameBytes(unsafe.Add(a, s.offset), unsafe.Add(b, s.offset), s.size) {
			return false
		}
	}
	for _, p := range r.parts {
		if depth == maxDepth || !sameContent(p.typ, unsafe.Add(a, p.offset), unsafe.Add(b, p.offset), depth+1) {
			return false
		}
	}
	return true
}

// sameContent hands reflect only copies of the words at a and b, so that the caller's
// value need not move to the heap.
func sameContent(t reflect.Type, a, b unsafe.Pointer, depth int) bool {
	switch t.Kind() {
	case reflect.String:
		return *(*string)(a) == *(*string)(b)
	case reflect.Slice:
		return sameSlices(ruleOf(t.Elem()), *(*sliceHeader)(a), *(*sliceHeader)(b), depth)
	case reflect.Map:
		return sameMaps(valueOf(t, *(*unsafe.Pointer)(a)), valueOf(t, *(*unsafe.Pointer)(b)), depth)
	default:
		return sameValues(valueOf(t, *(*[2]unsafe.Pointer)(a)).Elem(), valueOf(t, *(*[2]unsafe.Pointer)(b)).Elem(), depth)
	}
}

func valueOf[Words any](t reflect.Type, words Words) reflect.Value {
	return reflect.NewAt(t, unsafe.Pointer(&words)).Elem()
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap uintptr
}

func sameSlices(item *rule, a, b sliceHeader, depth int) bool {
	if a.len != b.len || (a.data == nil) != (b.data == nil) {
		return false
	}
	if item.onlyBits() {
		return sameBytes(a.data, b.data, a.len*item.size)
	}
	for i := range a.len {
		if !item.same(unsafe.Add(a.data, i*item.size), unsafe.Add(b.data, i*item.size), depth) {
			return false
		}
	}
	return true
}

func sameMaps(a, b reflect.Value, depth int) bool {
	if a.Len() != b.Len() || a.IsNil() != b.IsNil() {
		return false
	}
	for it := a.MapRange(); it.Next(); {
		if !sameValues(it.Value(), b.MapIndex(it.Key()), depth) {
			return false
		}
	}
	return true
}

// sameValues compares two values that have no address. Either may be invalid.
func sameValues(a, b reflect.Value, depth int) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	x, y := reflect.New(a.Type()), reflect.New(a.Type())
	x.Elem().Set(a)
	y.Elem().Set(b)
	return ruleOf(a.Type()).same(x.UnsafePointer(), y.UnsafePointer(), depth)
}
