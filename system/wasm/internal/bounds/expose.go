package bounds

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// ErrHiddenState means that a module has state which no export can reach.
var ErrHiddenState = errors.New("it cannot be rewound")

const changesTable = "it changes a table"

// Start is the name under which [Expose] exports the start function.
const Start = "\x00orrery.start"

// Variable returns the name under which [Expose] exports the i-th mutable global.
func Variable(i int) string { return "\x00orrery.global" + strconv.Itoa(i) }

// Expose returns code whose whole state can be read and set from outside, and how many
// mutable globals it has. It exports those: Go and C keep their stack pointer in one, and
// do not. It also exports the start function and no longer runs it, so that an instance
// can be made with no effect on the game.
func Expose(code []byte) (exposed []byte, variables int, err error) {
	m, err := read(code)
	if err != nil {
		return nil, 0, err
	}
	if m.hidden != "" {
		return nil, 0, fmt.Errorf("%w: %s", ErrHiddenState, m.hidden)
	}
	exports, start := m.find(exportSection), m.find(startSection)
	if start.from < exports.to {
		return nil, 0, errors.New("its sections are out of order")
	}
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
	return slices.Concat(code[:exports.from], head, section, code[exports.to:start.from], code[start.to:]), len(m.variables), nil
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
