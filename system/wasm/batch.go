package wasm

import (
	"fmt"
	"math"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/wasm/internal/guest"
)

// Column is one component type that [Batch] hands to a guest. Make it with [In] or [InOut].
type Column struct {
	size    uint64
	written bool
	bytes   func(entity.Chunk) []byte
}

// In is a column that the guest only reads. It panics unless [Slice] can share T.
func In[T any]() Column { return column[T]("In", false) }

// InOut is a column whose changes are copied back. It panics unless [Slice] can share T.
func InOut[T any]() Column { return column[T]("InOut", true) }

func column[T any](caller string, written bool) Column {
	size, _ := layout[T](caller)
	return Column{size, written, func(c entity.Chunk) []byte { return guest.BytesOf(entity.Slice[T](c)) }}
}

// Batch returns a function that runs the export of that name over a set. It copies the
// members' components into the guest, an array for each column, calls the export once,
// and copies back the [InOut] columns. If the call fails, no component changes.
//
// The export takes the address of each array, the number of members and dt. The guest
// must also export "buffer", which returns the address of that many bytes for the host
// to use until it asks again:
//
//	func move(positions *Position, velocities *Velocity, n int32, dt float64)
//	func buffer(size int32) *byte
//
// The function makes no call for an empty set, and panics unless the set's query requires
// each column's type. An import must not take those components away during the call.
func Batch(m *Module, name string, columns ...Column) (func(set *entity.Set, dt float64) error, error) {
	if len(columns) == 0 || slices.ContainsFunc(columns, func(c Column) bool { return c.bytes == nil }) {
		panic("wasm: Batch needs one or more columns, each from wasm.In or wasm.InOut")
	}
	i32 := []api.ValueType{api.ValueTypeI32}
	fn, err := m.export(name, signature{params: append(slices.Repeat(i32, len(columns)+1), api.ValueTypeF64)})
	if err != nil {
		return nil, err
	}
	buffer, err := m.export("buffer", signature{i32, i32})
	if err != nil {
		return nil, fmt.Errorf("%w; wasm.Batch needs it", err)
	}
	b := &batch{module: m, fn: fn, buffer: buffer, columns: slices.Clone(columns)}
	return func(set *entity.Set, dt float64) error {
		return m.turn(func() error { return b.run(set, dt) })
	}, nil
}

type batch struct {
	module     *Module
	fn, buffer *export
	columns    []Column
	back       []piece
}

// piece is a run of components, and its copy in the guest.
type piece struct{ host, guest []byte }

func aligned(n uint64) uint64 { return (n + 7) &^ 7 }

func (b *batch) run(set *entity.Set, dt float64) error {
	if err := b.reserve(set); err != nil || set.Len() == 0 {
		return err
	}
	n, memory, address := uint64(set.Len()), b.module.memory.Bytes(), b.module.run.buffer
	b.back = b.back[:0]
	for i, c := range b.columns {
		b.fn.stack[i] = address
		free := memory[address:]
		for chunk := range set.Chunks() {
			host := c.bytes(chunk)
			copy(free, host)
			if c.written {
				b.back = append(b.back, piece{host, free})
			}
			free = free[len(host):]
		}
		address += aligned(n * c.size)
	}
	b.fn.stack[len(b.columns)], b.fn.stack[len(b.columns)+1] = n, api.EncodeF64(dt)
	if err := b.fn.call(); err != nil {
		return err
	}
	for _, p := range b.back {
		copy(p.host, p.guest)
	}
	return nil
}

// reserve sees that the guest's buffer holds the set.
func (b *batch) reserve(set *entity.Set) error {
	m := b.module
	var need uint64
	for _, c := range b.columns {
		need += aligned(uint64(set.Len()) * c.size)
	}
	if need <= m.run.bufferSize {
		return nil
	}
	if need > min(m.memory.Cap, math.MaxInt32-8) {
		return m.stop(b.fn.name, fmt.Errorf("%w of %d bytes: %d entities need %d", ErrMemoryLimit, m.memory.Cap, set.Len(), need))
	}
	// A growing set gets room to spare, so that it seldom asks again.
	size := min(max(need, m.run.bufferSize+m.run.bufferSize/2), math.MaxInt32-8)
	b.buffer.stack[0] = size + 7 // to align it
	if err := b.buffer.call(); err != nil {
		return err
	}
	address := uint64(uint32(b.buffer.stack[0]))
	if have := uint64(len(m.memory.Bytes())); address == 0 || aligned(address)+size > have {
		return m.stop("buffer", fmt.Errorf("%w: it returned address %d for %d bytes, in a memory of %d", ErrTrap, address, size+7, have))
	}
	m.run.buffer, m.run.bufferSize = aligned(address), size
	return b.reserve(set) // an import may have spawned
}
