// Package bounds checks what a WebAssembly module declares against what it holds. wazero
// allocates a declared count before it reads the items, and Go cannot recover from
// running out of memory. Whether a module is valid in other ways is left to wazero.
package bounds

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// ErrTables means that a module's tables start with more entries than they may have.
var ErrTables = errors.New("its tables are too large")

const (
	header = "\x00asm\x01\x00\x00\x00"
	// maxArity is the most parameters, and the most results, of a function, as in browsers.
	maxArity = 1000
	// A module may have freeValues values, and valuesPerByte more for each of its bytes.
	freeValues, valuesPerByte = 1 << 18, 2
)

// module is what has been read of a module so far.
type module struct {
	reader
	types     []arity
	functions []arity // the imported ones first
	bodies    int     // the index of the function whose body comes next
	labels    []int   // for each open block, the values that a branch to it carries
	values    uint64  // how many more there may be

	tables               []table
	tablesFrom, tablesTo int // the table section, from its size on

	globals   uint64
	variables []uint64 // the globals that are mutable
	start     []uint64 // the start function, if there is one
	hidden    string   // why its state is more than its memory and variables, if it is
	parts     []part
}

type arity struct{ params, results int }

// part is where a section lies, from its ID on.
type part struct {
	id       byte
	from, to int
}

// table is an entry of the table section, split around its limits.
type table struct {
	before, after []byte
	least, most   uint64
}

// Check returns a copy of code whose tables cannot grow beyond so many entries
// together, or the reason why code is not safe to compile.
func Check(code []byte, entries uint64) ([]byte, error) {
	m, err := read(code)
	if err != nil {
		return nil, err
	}
	return m.withTablesCapped(entries)
}

func read(code []byte) (*module, error) {
	m := &module{reader: reader{code: code, end: len(code)}, values: freeValues + valuesPerByte*uint64(len(code))}
	if string(m.take(len(header))) != header {
		return nil, fmt.Errorf("it begins %.8q, and a binary module begins %q", code, header)
	}
	var seen [len(sections)]bool
	for m.left() > 0 {
		id := m.byte()
		if int(id) >= len(sections) {
			return nil, fmt.Errorf("at byte %d: WebAssembly 2.0 has no section %d", m.at-1, id)
		}
		s, from := sections[id], m.at
		if seen[id] && id != customSection {
			m.fail("it comes twice")
		}
		seen[id] = true
		if m.sized("the section", func() { s.read(m) }); m.err != nil {
			return nil, fmt.Errorf("%s section: %w", s.name, m.err)
		}
		if id == tableSection {
			m.tablesFrom, m.tablesTo = from, m.at
		}
		if id != customSection {
			m.parts = append(m.parts, part{id, from - 1, m.at})
		}
	}
	return m, nil
}

// spend counts values that the compiler will make and that take no bytes of their own:
// five bytes can declare a billion locals, and two can call for a thousand results.
func (m *module) spend(values uint64) {
	if values > m.values {
		m.fail("it declares more locals, parameters and results than a module of %d bytes can use", len(m.code))
		return
	}
	m.values -= values
}

// withTablesCapped shares the spare entries evenly among the tables that may grow. A
// table's declared maximum is the only limit that wazero puts on table.grow.
func (m *module) withTablesCapped(entries uint64) ([]byte, error) {
	var taken, growing uint64
	for _, t := range m.tables {
		if taken += t.least; t.most > t.least {
			growing++
		}
	}
	if taken > entries {
		return nil, fmt.Errorf("%w: they have %d entries, and may have %d", ErrTables, taken, entries)
	}
	if growing == 0 {
		return slices.Clone(m.code), nil
	}
	section := binary.AppendUvarint(nil, uint64(len(m.tables)))
	for _, t := range m.tables {
		const hasMost = 1
		section = binary.AppendUvarint(append(append(section, t.before...), hasMost), t.least)
		section = append(binary.AppendUvarint(section, min(t.most, t.least+(entries-taken)/growing)), t.after...)
	}
	return slices.Concat(m.code[:m.tablesFrom], binary.AppendUvarint(nil, uint64(len(section))), section, m.code[m.tablesTo:]), nil
}
