// Package enum gives a type's constants their names in text.
package enum

import (
	"fmt"
	"reflect"
	"strings"
)

// Names has the words for the constants of E, which count from 0.
type Names[E ~uint8] []string

// Name returns the word for v, or a text such as "Shape(12)" if it has none.
func (n Names[E]) Name(v E) string {
	if int(v) < len(n) {
		return n[v]
	}
	return fmt.Sprintf("%s(%d)", reflect.TypeFor[E]().Name(), uint8(v))
}

// Marshal returns the word for v, and fails if it has none.
func (n Names[E]) Marshal(v E) ([]byte, error) {
	if int(v) >= len(n) {
		return nil, fmt.Errorf("there is no %v(%d)", reflect.TypeFor[E](), uint8(v))
	}
	return []byte(n[v]), nil
}

// Unmarshal sets v from a word in upper or lower case.
func (n Names[E]) Unmarshal(v *E, text []byte) error {
	for i, name := range n {
		if strings.EqualFold(name, string(text)) {
			*v = E(i)
			return nil
		}
	}
	return fmt.Errorf("unknown %s %q; use one of %s", reflect.TypeFor[E]().Name(), text, strings.Join(n, ", "))
}
