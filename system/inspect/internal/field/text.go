package field

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Is returns a test of whether a value with one control reads as text, in any letter case. For a
// string, a bool, an enum or a reference, the test allocates nothing.
func Is(s *store.Store, text string) func(reflect.Value) bool {
	id, isID := ParseID(text)
	return func(v reflect.Value) bool {
		v = follow(v, writable)
		switch f := formOf(v.Type()); {
		case f.kind == String:
			return strings.EqualFold(v.String(), text)
		case f.kind == Bool:
			return strings.EqualFold(strconv.FormatBool(v.Bool()), text)
		case f.kind == Enum:
			at := slices.Index(f.values, bitsOf(v))
			return at >= 0 && strings.EqualFold(f.options[at], text)
		case f.kind == Reference && idIn(v) == 0:
			return strings.EqualFold(text, "none")
		case f.kind == Reference:
			return isID && idIn(v) == id
		}
		return strings.EqualFold(Text(s, v), text)
	}
}

// Text returns any value as one short line.
func Text(s *store.Store, v reflect.Value) string { return Short(Show(s, v).text()) }

func (n Node) text() string {
	var parts []string
	for _, part := range n.Fields {
		if n.Kind == List {
			parts = append(parts, part.text())
		} else {
			parts = append(parts, part.Name+": "+part.text())
		}
	}
	if n.Cut {
		parts = append(parts, "…")
	}
	numbers, _ := n.Value.([]any)
	for _, number := range numbers {
		parts = append(parts, fmt.Sprint(number))
	}
	switch {
	case n.Kind == Struct || n.Kind == Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == List || numbers != nil:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == String:
		return fmt.Sprintf("%q", n.Value)
	case n.Kind == Nil:
		return "nil"
	case n.Value == nil:
		return "none"
	}
	return fmt.Sprint(n.Value)
}
