package memento

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// This file reads and writes values as memory. Whatever may be a pointer is written as one,
// so that the collector hears of it; only numbers are moved as bytes.

// address is the place of a value.
type address = unsafe.Pointer

// header is a slice of any type.
type header struct {
	items    address
	len, cap int
}

// box is an interface of any type.
type box struct{ typ, data address }

func past(at address, offset uintptr) address { return unsafe.Add(at, offset) }

// nth returns the place of one of the items that p is the plan of.
func (p *Plan) nth(items address, i int) address { return past(items, uintptr(i)*p.size) }

func bytesAt(at address, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func sameBytes(a, b address, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}

func stringAt(at address) *string { return (*string)(at) }

// wordAt views a pointer, a map, a func or a channel.
func wordAt(at address) *address { return (*address)(at) }

func sliceAt(at address) *header { return (*header)(at) }

func boxAt(at address) *box { return (*box)(at) }

func (p *Plan) valueAt(at address) reflect.Value { return reflect.NewAt(p.typ, at).Elem() }

func (p *Plan) newValue() address { return reflect.New(p.typ).UnsafePointer() }

// unbox returns the plan and the place of what an interface holds, or nils.
func (p *Plan) unbox(at address) (*Plan, address) {
	t := raw.TypeIn(p.typ, at)
	if t == nil {
		return nil, nil
	}
	held := p.planOfHeld(t)
	return held, raw.PlaceIn(at, held.unboxed)
}

// origin is the live items that a saved slice is a copy of, or nil. The saved items lie after it, in
// one block. It keeps that array alive, or else another could come to have its address.
// On 32 bits it has a second word, so that items of any alignment follow at once.
type origin [8 / unsafe.Sizeof(address(nil))]address

const originSize = unsafe.Sizeof(origin{})

func originOf(savedItems address) *address { return wordAt(unsafe.Add(savedItems, -int(originSize))) }

func numberOf(at address) uint64 { return uint64(uintptr(at)) }

// newBlock returns a saved slice of n items, which is more than 0, that p is the plan of.
func (p *Plan) newBlock(n int) header {
	step := 1 << max(0, bits.Len(uint(n))-3) // Few sizes make few types, and leave room to grow.
	room := (n + step - 1) / step * step
	known, ok := p.blocks.Load(room)
	if !ok {
		known, _ = p.blocks.LoadOrStore(room, reflect.StructOf([]reflect.StructField{
			{Name: "Origin", Type: reflect.TypeFor[origin]()},
			{Name: "Items", Type: reflect.ArrayOf(room, p.typ)},
		}))
	}
	block, _ := known.(reflect.Type)
	return header{past(reflect.New(block).UnsafePointer(), originSize), n, room}
}

// noItems is a slice that is empty and not nil. Nothing can be written through it.
var (
	noItems = header{items: address(&nothing)}
	nothing uint64
)
