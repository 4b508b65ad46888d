package shadow

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// This file reads values as memory. With == in its place, a frame of 100,000
// still meshes takes 1.4 times as long, and reflection takes many times that.

// address is the place of a value.
type address = unsafe.Pointer

func past(p address, offset uintptr) address { return unsafe.Add(p, offset) }

func bytesAt(p address, size uintptr) string { return unsafe.String((*byte)(p), size) }

func stringAt(p address) string { return *(*string)(p) }

// pointerAt reads a pointer, or the one that a map or a slice starts with.
func pointerAt(p address) address { return *(*address)(p) }

func lengthAt(slice address) int { return len(*(*[]struct{})(slice)) }

func sameBytes(a, b address, size uintptr) bool { return bytesAt(a, size) == bytesAt(b, size) }

// same compares a copy with a value. A copy shares no slice or map with the value, so if
// their bytes are the same, there is nothing behind those to look at.
func same[T any](r *rule, copied, v *T) bool {
	return sameBytes(address(copied), address(v), unsafe.Sizeof(*v)) || !r.onlyBits() && sameByRule(r, copied, v)
}

// copyWhole, unlike an assignment, takes the padding too, so that the bytes are the same.
func copyWhole[T any](copied, v *T) { copy(unsafe.Slice(copied, 1), unsafe.Slice(v, 1)) }

// stride is how many bytes sameBytesUpTo compares at once. A longer one is faster over
// what is the same, and slower to search.
const stride = 256

// sameBytesUpTo returns how many of values, from the first on, have the bytes of their copies.
func sameBytesUpTo[T any](copies, values []T) int {
	size := int(unsafe.Sizeof(values[0]))
	if size == 0 {
		return len(values)
	}
	a := unsafe.Slice((*byte)(address(unsafe.SliceData(copies[:len(values)]))), size*len(values))
	b := unsafe.Slice((*byte)(address(unsafe.SliceData(values))), size*len(values))
	return commonPrefix(a, b) / size
}

// SkipUntouched clears the low bits of mask for as long as they are also in steady, and the
// value at that index has the bytes of its copy. Such a value has not changed; the next may have.
func SkipUntouched[T any](copies, values []T, mask, steady uint64) uint64 {
	n := bits.Len64(mask)
	a, b := unsafe.SliceData(copies[:n]), unsafe.SliceData(values[:n])
	return skipUntouched(address(a), address(b), unsafe.Sizeof(*a), mask, steady)
}

// skipUntouched is not generic, since in another package's instance its calls would not inline.
func skipUntouched(copies, values address, size uintptr, mask, steady uint64) uint64 {
	if isSmall := size >= 8 && size <= 64; !isSmall {
		for ; mask&-mask&steady != 0; mask &= mask - 1 {
			if at := uintptr(bits.TrailingZeros64(mask)) * size; !sameBytes(past(copies, at), past(values, at), size) {
				break
			}
		}
		return mask
	}
	xorAt := func(at uintptr) uint64 { return xor((*[8]byte)(past(copies, at))[:], (*[8]byte)(past(values, at))[:]) }
	for ; mask&-mask&steady != 0; mask &= mask - 1 {
		at := uintptr(bits.TrailingZeros64(mask)) * size
		last := at + size - 8 // it may overlap the word before
		differing := xorAt(at) | xorAt(last)
		for at += 8; at < last; at += 8 {
			differing |= xorAt(at)
		}
		if differing != 0 {
			break
		}
	}
	return mask
}

func commonPrefix(a, b []byte) int {
	all := len(a)
	for len(a) >= stride && len(b) >= stride && string(a[:stride]) == string(b[:stride]) {
		a, b = a[stride:], b[stride:]
	}
	for len(a) > 32 && len(b) > 32 && xor(a, b)|xor(a[8:], b[8:])|xor(a[16:], b[16:])|xor(a[24:], b[24:]) == 0 {
		a, b = a[32:], b[32:]
	}
	for ; len(a) >= 8 && len(b) >= 8; a, b = a[8:], b[8:] {
		if differing := xor(a, b); differing != 0 {
			return all - len(a) + bits.TrailingZeros64(differing)/8
		}
	}
	for len(a) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return all - len(a)
}

// xor returns the bits that differ in the first eight bytes.
func xor(a, b []byte) uint64 { return binary.LittleEndian.Uint64(a) ^ binary.LittleEndian.Uint64(b) }

// unbox returns the rule and the place of what the interface of type t at p holds, or nils.
func unbox(t reflect.Type, p address) (*rule, address) {
	held := raw.TypeIn(t, p)
	if held == nil {
		return nil, nil
	}
	r := ruleOf(held)
	return r, raw.PlaceIn(p, r.unboxed)
}
