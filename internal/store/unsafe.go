package store

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// This file holds nearly all of Orrery's pointer arithmetic. Pages are untyped so that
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

// inline returns what body does. The compiler inlines only a small function, but it counts a
// function literal as small, and inlines one that is called once even if it is large. So a function
// that is one call of inline goes into its callers whole, which halves the time of a Get.
// It does not work within another such body.
func inline[R any](body func() R) R { return body() }

func sizeOf[T any]() uintptr { return unsafe.Sizeof(*(*T)(nil)) }

func offset(p address, bytes uintptr) address { return unsafe.Add(p, bytes) }

// Get returns e's component of type T, or nil.
func Get[T any](e Entity) *T {
	return inline(func() *T {
		if e.realm == nil {
			return nil
		}
		c := e.realm.byPointer.find(keyOf((*T)(nil)))
		if c == nil {
			checkLookup((*T)(nil))
			return nil
		}
		if p := uint(e.slot >> pageBits); p < uint(len(c.pages)) && c.pages[p].owners[e.slot&pageMask] == e.gen {
			if sizeOf[T]() > largestSmall {
				return largeIn[T](c.pages[p].data, e.slot)
			}
			return smallIn[T](c.pages[p].data, e.slot)
		}
		return nil
	})
}

// At is Get for a caller that has the column, which must be T's.
func At[T any](c *Column, e Entity) *T {
	return inline(func() *T {
		if p := uint(e.slot >> pageBits); p < uint(len(c.pages)) && e.realm == c.realm && c.pages[p].owners[e.slot&pageMask] == e.gen {
			if sizeOf[T]() > largestSmall {
				return largeIn[T](c.pages[p].data, e.slot)
			}
			return smallIn[T](c.pages[p].data, e.slot)
		}
		return nil
	})
}

// smallIn is inPage for the type T. It is written out, as is largeIn, since into a package that
// does not import this one the compiler inlines only generic functions and methods.
func smallIn[T any](data address, i uint32) (v *T) {
	return (*T)(unsafe.Add(data, uintptr(i&pageMask)*unsafe.Sizeof(*v)))
}

// largeIn is inBlock for the type T.
func largeIn[T any](table address, i uint32) (v *T) {
	shift := max(0, blockLimit-bits.Len(uint(unsafe.Sizeof(*v)-1)))
	block := *(*address)(unsafe.Add(table, uintptr(i&pageMask>>shift)*unsafe.Sizeof(table)))
	return (*T)(unsafe.Add(block, uintptr(i&(1<<shift-1))*unsafe.Sizeof(*v)))
}

// inPage returns the address of slot i's value, from the data of its page, for a small type.
func inPage(data address, i uint32, size uintptr) address {
	return unsafe.Add(data, uintptr(i&pageMask)*size)
}

// inBlock is inPage for a large type.
func inBlock(table address, i uint32, size uintptr) address {
	return unsafe.Add(*blockOf(table, i, size), uintptr(i&(1<<blockBits(size)-1))*size)
}

// blockOf returns the entry for slot i in a page's table of blocks.
func blockOf(table address, i uint32, size uintptr) *address {
	return (*address)(unsafe.Add(table, uintptr(i&pageMask>>blockBits(size))*unsafe.Sizeof(table)))
}

// Run is a typed view of a column from some slot to the end of its block.
type Run[T any] struct{ First *T }

// RunOf returns the view that starts at slot i. The column must be T's, and the
// block must exist.
func RunOf[T any](c *Column, i uint32) Run[T] {
	return inline(func() Run[T] {
		if sizeOf[T]() > largestSmall {
			return Run[T]{largeIn[T](c.pages[i>>pageBits].data, i)}
		}
		return Run[T]{smallIn[T](c.pages[i>>pageBits].data, i)}
	})
}

// At returns the component i slots on. It has no bounds check, which would
// stand in the innermost loop of every system.
func (r Run[T]) At(i uintptr) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(r.First), i*unsafe.Sizeof(*r.First)))
}

// At returns the member i slots on. A slot starts with its generation.
func (h Handles[G]) At(i uintptr) Entity {
	return Entity{h.realm, h.first + uint32(i), *(*uint32)(unsafe.Add(unsafe.Pointer(h.gens), i*unsafe.Sizeof(*h.gens)))}
}

// values returns the components of n slots from i on, as far as they lie in its block.
func values[T any](c *Column, i, n uint32) []T {
	if sizeOf[T]() > largestSmall {
		n = min(n, leftInBlock(i, c.blockLen()))
	}
	return unsafe.Slice(RunOf[T](c, i).First, n)
}

func typed[T any](p address) *T { return (*T)(p) }

func (c *Column) at(i uint32) address {
	return inline(func() address {
		if c.isLarge() {
			return inBlock(c.pages[i>>pageBits].data, i, c.size)
		}
		return inPage(c.pages[i>>pageBits].data, i, c.size)
	})
}

// value returns the component in slot i as a settable value.
func (c *Column) value(i uint32) reflect.Value {
	pointer := c.nilPointer
	*dataOf(&pointer) = c.at(i)
	return reflect.ValueOf(pointer).Elem()
}

// dataOf returns the place of v's data word: the address of its value, or the value if that is one pointer.
func dataOf(v *any) *address { return &(*iface)(unsafe.Pointer(v)).data }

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
		copy(bytesAt(c.at(i), c.size), bytesAt(*dataOf(&v), c.size))
	}
}

func bytesAt(p address, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// copySmall copies a small value with no call. It moves eight bytes at a time, as the value was
// likely just written: a wider read would have to wait for those writes.
func copySmall(dst, src address, size uintptr) {
	inline(func() (none struct{}) {
		if size == 16 { // the commonest
			copyWord(dst, src, 0)
			copyWord(dst, src, 8)
			return none
		}
		left := size
		for ; left >= 8; left -= 8 {
			copyWord(dst, src, left-8)
		}
		for ; left > 0; left-- {
			*(*byte)(unsafe.Add(dst, left-1)) = *(*byte)(unsafe.Add(src, left-1))
		}
		return none
	})
}

func copyWord(dst, src address, at uintptr) {
	*(*[8]byte)(unsafe.Add(dst, at)) = *(*[8]byte)(unsafe.Add(src, at))
}

// repeat writes the value at src to n slots from i on, within one block. The type must hold no pointers.
// Slots that are blank hold zeros already.
func (c *Column) repeat(src address, i, n uint32, blank bool) {
	run, value := bytesAt(c.at(i), uintptr(n)*c.size), bytesAt(src, c.size)
	if isZero(value) {
		if !blank {
			clear(run)
		}
		return
	}
	for done := copy(run, value); done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}

func isZero(value []byte) bool {
	var zeros [largestSmall]byte
	return len(value) <= len(zeros) && string(value) == string(zeros[:len(value)])
}
