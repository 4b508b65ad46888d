package guest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// View returns b as values of T, without copying. T must have passed [Layout], so
// it holds no pointer and any bytes are a value of it; b must be aligned for it.
func View[T any](b []byte) []T {
	if len(b) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), uintptr(len(b))/unsafe.Sizeof(*new(T)))
}

// BytesOf is [View] the other way round, so that a run of values moves in one copy.
func BytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(*new(T)))
}

// Layout returns the size and alignment of t in a guest. It fails unless t is made
// of numbers that lie the same way on this machine.
func Layout(t reflect.Type) (size, align uint64, err error) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return 0, 0, errors.New("this machine is big-endian, and WebAssembly is not")
	}
	if t.Size() == 0 {
		return 0, 0, errors.New("it has no data")
	}
	align, err = alignment(t, t.String())
	return uint64(t.Size()), align, err
}

func alignment(t reflect.Type, path string) (uint64, error) {
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float32, reflect.Float64:
		return uint64(t.Size()), nil
	case reflect.Array:
		return alignment(t.Elem(), path+"[i]")
	case reflect.Struct:
		// A 32-bit machine aligns 8-byte numbers to 4, and a guest to 8.
		const fix = "on this machine and in a guest; pad it by hand with a field such as _ int32"
		widest := uint64(1)
		for field := range t.Fields() {
			align, err := alignment(field.Type, path+"."+field.Name)
			if err != nil {
				return 0, err
			}
			if uint64(field.Offset)%align != 0 {
				return 0, fmt.Errorf("%s.%s lies at different offsets %s", path, field.Name, fix)
			}
			widest = max(widest, align)
		}
		if uint64(t.Size())%widest != 0 {
			return 0, fmt.Errorf("%s has different sizes %s", path, fix)
		}
		return widest, nil
	}
	return 0, fmt.Errorf("%s is of kind %v; use numbers of a fixed size, such as uint8, int32 and float64, and arrays and structs of them", path, t.Kind())
}
