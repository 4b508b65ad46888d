package memento

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What is printed is cut to these sizes.
const (
	maxSteps  = 16 // of a path
	maxRunes  = 60 // of a string
	maxItems  = 4  // of a list or a struct
	maxLevels = 3  // of nesting
)

// path leads to a part of a value. nil is the whole.
type path struct {
	before *path
	step   string
}

func (p *path) field(name string) *path {
	if name == "" {
		return p
	}
	return &path{p, "." + name}
}

func (p *path) index(i int) *path { return p.key(strconv.Itoa(i)) }

func (p *path) key(label string) *path { return &path{p, "[" + label + "]"} }

func (p *path) String() string {
	var steps []string
	for ; p != nil && len(steps) < maxSteps; p = p.before {
		steps = append(steps, p.step)
	}
	slices.Reverse(steps)
	all := strings.TrimPrefix(strings.Join(steps, ""), ".")
	if p != nil {
		return "…" + all
	}
	return all
}

// describe prints a saved value in short, with no address.
func describe(p *Plan, at address, h *Heap) string {
	if at == nil {
		return "missing"
	}
	return printer{h, maxLevels}.value(p, at)
}

type printer struct {
	heap   *Heap
	levels int // that are left
}

func (w printer) value(p *Plan, at address) string {
	switch p.kind {
	case plain:
		return number(p, at)
	case text:
		return strconv.Quote(shorten(*stringAt(at)))
	case marshalled:
		return w.marshalled(p, at)
	case structure:
		return w.list("{", "}", len(p.members), func(w printer, i int) string {
			m := p.members[i]
			return strings.TrimPrefix(m.name+": ", ": ") + w.value(m.Plan, past(at, m.offset))
		})
	case array:
		return w.items(p.item, at, p.typ.Len())
	}
	if *wordAt(at) == nil {
		return "nil"
	}
	switch p.kind {
	case dynamic:
		held, place := p.unbox(at)
		return held.typ.String() + w.list("(", ")", 1, func(w printer, _ int) string { return w.value(held, place) })
	case pointer:
		return w.list("&", "", 1, func(w printer, _ int) string { return w.value(p.item, w.heap.itemsOf(p.nodeAt(at))) })
	case slice:
		return fmt.Sprintf("%s (len %d)", w.items(p.item, sliceAt(at).items, sliceAt(at).len), sliceAt(at).len)
	case sharedSlice:
		return fmt.Sprintf("a %v (len %d)", p.typ, sliceAt(at).len)
	case ownMap, heapMap:
		entries, l := w.heap.entriesOf(p.nodeAt(at))
		defer p.close(l)
		return fmt.Sprintf("a map (len %d)", len(entries))
	}
	return "a " + p.typ.String()
}

func (w printer) items(p *Plan, at address, count int) string {
	return w.list("[", "]", count, func(w printer, i int) string { return w.value(p, p.nth(at, i)) })
}

func (w printer) list(start, end string, count int, item func(printer, int) string) string {
	var shown []string
	for i := 0; w.levels > 0 && i < min(count, maxItems); i++ {
		shown = append(shown, item(printer{w.heap, w.levels - 1}, i))
	}
	if len(shown) < count {
		shown = append(shown, "…")
	}
	return start + strings.Join(shown, ", ") + end
}

func (w printer) marshalled(p *Plan, at address) string {
	form, ok := p.marshal(nil, at)
	if !ok {
		return w.value(p.item, at)
	}
	if v, can := reflect.NewAt(p.typ, at).Interface().(fmt.Stringer); can {
		return shorten(fmt.Sprint(v))
	}
	if s := string(form); utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl) {
		return shorten(s)
	}
	return shorten(fmt.Sprintf("%#x", form))
}

// number prints the bits of a NaN too, since two may differ.
func number(p *Plan, at address) string {
	v := p.valueAt(at)
	if v.CanFloat() && math.IsNaN(v.Float()) {
		bits := slices.Clone(bytesAt(at, p.size))
		slices.Reverse(bits)
		return fmt.Sprintf("NaN(%#x)", bits)
	}
	return shorten(fmt.Sprint(v.Interface()))
}

func shorten(s string) string {
	runes := 0
	for i := range s {
		if runes++; runes > maxRunes {
			return s[:i] + "…"
		}
	}
	return s
}
