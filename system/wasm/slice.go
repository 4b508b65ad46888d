package wasm

import (
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/system/wasm/internal/guest"
)

// Slice returns n values of T at an address in the guest's memory, in place: each side
// sees at once what the other writes. It fails if they lie outside the memory as it is
// now, or the address is not aligned for T.
//
// The slice stays true however the memory grows, so keep it. After a failure it holds
// what the guest left, and after [Module.Close] it is an ordinary Go slice.
//
// It panics unless T is made of integers and floats of a fixed size, in arrays and
// structs: no pointer, string, bool or int.
func Slice[T any](m *Module, address uint32, n int) ([]T, error) {
	size, align := layout[T]("Slice")
	if m.closed {
		return nil, m.err
	}
	memory, from := m.memory.Bytes(), uint64(address)
	if have := uint64(len(memory)); n < 0 || from > have || uint64(n) > (have-from)/size {
		return nil, m.errorf("%d of %v at address %d lie outside its memory of %d bytes", n, reflect.TypeFor[T](), address, have)
	}
	if from%align != 0 {
		return nil, m.errorf("address %d is not a multiple of %d, as %v needs", address, align, reflect.TypeFor[T]())
	}
	return guest.View[T](memory[from : from+uint64(n)*size]), nil
}

func layout[T any](caller string) (size, align uint64) {
	size, align, err := guest.Layout(reflect.TypeFor[T]())
	if err != nil {
		panic(fmt.Sprintf("wasm: %s cannot share %v with a guest: %v", caller, reflect.TypeFor[T](), err))
	}
	return size, align
}
