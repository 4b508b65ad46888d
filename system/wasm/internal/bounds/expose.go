package bounds

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// ErrHiddenState means that a module has state which no export can reach.
var ErrHiddenState = errors.New("it cannot be rewound")

const changesTable = "it changes a table"

// Prefix begins the names that [Expose] adds.
const Prefix = "\x00orrery."

// Start is the name under which [Expose] exports the start function.
const Start = Prefix + "start"

// Exports says what [Expose] has exported.
type Exports struct {
	Variables int
	Start     bool
}

// Variable returns the name under which [Expose] exports the i-th mutable global.
func Variable(i int) string { return Prefix + "global" + strconv.Itoa(i) }

// Expose returns code whose whole state can be read and set from outside. It exports the
// mutable globals: Go and C keep their stack pointer in one, and do not. It also exports
// the start function and no longer runs it, so that an instance can be made with no effect
// on the game.
func Expose(code []byte) (exposed []byte, added Exports, err error) {
	m, err := read(code)
	if err != nil {
		return nil, added, err
	}
	if m.hidden != "" {
		return nil, added, fmt.Errorf("%w: %s", ErrHiddenState, m.hidden)
	}
	if err := m.checkStart(); err != nil {
		return nil, added, err
	}
	exports, start := m.find(exportSection), m.find(startSection)
	var count uint64
	var entries []byte
	if exports.to > exports.from {
		old := reader{code: code, at: exports.from + 1, end: exports.to}
		old.skipNumber()
		count, entries = old.number(), slices.Clone(old.take(old.left()))
	}
	add := func(name string, kind byte, index uint64) {
		entries = append(binary.AppendUvarint(entries, uint64(len(name))), name...)
		entries, count = binary.AppendUvarint(append(entries, kind), index), count+1
	}
	const function, global = 0, 3
	for i, index := range m.variables {
		add(Variable(i), global, index)
	}
	for _, index := range m.start {
		add(Start, function, index)
	}
	section := append(binary.AppendUvarint(nil, count), entries...)
	head := binary.AppendUvarint([]byte{exportSection}, uint64(len(section)))
	exposed = slices.Concat(code[:exports.from], head, section, code[exports.to:start.from], code[start.to:])
	return exposed, Exports{len(m.variables), len(m.start) > 0}, nil
}

// checkStart says what the compiler cannot, once the start section is gone.
func (m *module) checkStart() error {
	// Those after the start section have an order of their own.
	if !slices.IsSortedFunc(m.parts, func(a, b part) int { return cmp.Compare(min(a.id, startSection+1), min(b.id, startSection+1)) }) {
		return errors.New("its sections are out of order")
	}
	for _, index := range m.start {
		if index >= uint64(len(m.functions)) || m.functions[index] != (arity{}) {
			return fmt.Errorf("its start is function %d, and it has no such function without parameters and results", index)
		}
	}
	return nil
}

// find returns a section, or the empty place where it belongs.
func (m *module) find(id byte) part {
	if i := slices.IndexFunc(m.parts, func(p part) bool { return p.id == id }); i >= 0 {
		return m.parts[i]
	}
	if i := slices.IndexFunc(m.parts, func(p part) bool { return p.id > id }); i >= 0 {
		return part{id, m.parts[i].from, m.parts[i].from}
	}
	return part{id, len(m.code), len(m.code)}
}
