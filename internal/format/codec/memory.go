package codec

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
)

// Memory finds the pointers that would come back pointing at a copy: those to a part of
// other data that is written, and those whose target two Encoders write.
//
// Write everything, and ask Tangled. If it says so, write everything again: an Encoder
// then fails at such a pointer, with the path to it. The zero value is ready.
type Memory struct {
	spans      []span
	references int
	tangled    map[target]bool
}

type span struct {
	target // its typ is nil unless a pointer or a map led here
	end    uintptr
}

// AddVariable notes an addressable value that is written as a whole.
func (m *Memory) AddVariable(v reflect.Value) {
	m.add(target{address: v.Addr().Pointer()}, v.Type().Size())
}

func (m *Memory) addSlice(v reflect.Value) {
	m.add(target{address: v.Pointer()}, uintptr(v.Len())*v.Type().Elem().Size())
}

func (m *Memory) addReference(v reflect.Value, at target) error {
	if m == nil {
		return nil
	}
	if m.tangled[at] {
		return errors.New("it points into other saved data, and would come back as a copy; keep an index or a key, or " + markIt)
	}
	m.references++
	if v.Kind() == reflect.Map {
		m.add(at, 1)
	} else {
		m.add(at, v.Type().Elem().Size())
	}
	return nil
}

func (m *Memory) add(at target, size uintptr) {
	if m != nil && size > 0 {
		m.spans = append(m.spans, span{at, at.address + size})
	}
}

// Tangled reports whether any pointer or map so far would come back as a copy.
func (m *Memory) Tangled() bool {
	if m.references == 0 {
		return false
	}
	// What holds a span comes before it.
	slices.SortFunc(m.spans, func(a, b span) int {
		if order := cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(b.end, a.end)); order != 0 {
			return order
		}
		return cmp.Compare(a.rank(), b.rank())
	})
	m.tangled = map[target]bool{}
	var reach uintptr
	for _, s := range m.spans {
		if s.typ != nil && s.end <= reach {
			m.tangled[s.target] = true
		}
		reach = max(reach, s.end)
	}
	return len(m.tangled) > 0
}

// rank puts a slice or a variable before a pointer to all of it.
func (s span) rank() int {
	if s.typ == nil {
		return 0
	}
	return 1
}
