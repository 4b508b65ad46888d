package renderer

import (
	"fmt"
	"strings"
)

// enum gives the values of E, which count from 0, their names in text.
type enum[E ~uint8] struct {
	kind  string
	names []string
}

func (e enum[E]) name(v E) string {
	if int(v) < len(e.names) {
		return e.names[v]
	}
	return fmt.Sprintf("%s(%d)", e.kind, uint8(v))
}

func (e enum[E]) marshal(v E) ([]byte, error) {
	if int(v) >= len(e.names) {
		return nil, fmt.Errorf("renderer: there is no %s", e.name(v))
	}
	return []byte(e.names[v]), nil
}

func (e enum[E]) unmarshal(v *E, text []byte) error {
	for i, name := range e.names {
		if strings.EqualFold(name, string(text)) {
			*v = E(i)
			return nil
		}
	}
	return fmt.Errorf("renderer: unknown %s %q (want one of %s)", e.kind, text, strings.Join(e.names, ", "))
}
