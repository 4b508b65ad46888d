// Package guest is the host's side of a WebAssembly module's memory and output.
package guest

import "github.com/tetratelabs/wazero/experimental"

// Memory is a linear memory that never moves: all of its cap is reserved at once.
// It lies in Go's heap, so a slice of it stays valid for as long as it is held.
type Memory struct {
	// Cap is the most bytes that the guest may have.
	Cap uint64
	// Refused is the size that was asked for beyond Cap, or 0.
	Refused uint64

	bytes []byte
	dirty int // how much has ever been handed out
}

// Bytes returns the memory at its present size.
func (m *Memory) Bytes() []byte { return m.bytes[:len(m.bytes):len(m.bytes)] }

// Allocate starts the memory afresh, at the address it had. If the first size is
// over the cap it panics, as wazero leaves no other way to refuse.
func (m *Memory) Allocate(first, most uint64) experimental.LinearMemory {
	if first > m.Cap {
		m.Refused = first
		panic("the memory is over its cap")
	}
	if m.bytes == nil {
		m.bytes = make([]byte, 0, min(most, m.Cap))
	}
	m.bytes = m.bytes[:0]
	return m
}

// Reallocate grows the memory in place, or returns nil.
func (m *Memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		m.Refused = size
		return nil
	}
	from := len(m.bytes)
	m.bytes = m.bytes[:size]
	// Pages that no earlier run had are zero already, and cost nothing while untouched.
	clear(m.bytes[from:min(m.dirty, len(m.bytes))])
	m.dirty = max(m.dirty, len(m.bytes))
	return m.Bytes()
}

// Resize sets the size of a memory that no guest runs on, within what it has reserved.
func (m *Memory) Resize(size uint64) {
	m.bytes = m.bytes[:min(uint64(len(m.bytes)), size)]
	m.Reallocate(size)
}

// Free leaves the memory to the collector.
func (*Memory) Free() {}
