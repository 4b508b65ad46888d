// Package shadow notices that a value has changed. Components are written through plain
// pointers, so a write leaves no trace; it is found by comparing with a copy.
//
//	if seen.Differs(body) {
//		seen.Take(body)
//		tellEngine(body)
//	}
//
// Numbers are compared bit for bit, so a NaN is itself and -0 is not 0. Strings, slices,
// maps and interfaces go by their content, and pointers, channels and funcs by their
// address. Padding does not count.
package shadow

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Of is a copy of a T as it was last seen. The zero value has seen nothing.
type Of[T any] struct {
	rule  *rule // nil until the first Take
	value T
}

// Differs reports whether v is not what was last taken, or nothing has been.
func (s *Of[T]) Differs(v *T) bool { return s.rule == nil || !same(s.rule, &s.value, v) }

// Take copies v, with its slices and maps.
func (s *Of[T]) Take(v *T) {
	if s.value = *v; s.rule == nil || s.rule.deep {
		s.detach()
	}
}

func (s *Of[T]) detach() {
	if s.rule == nil {
		s.rule = ruleOf(reflect.TypeFor[T]())
	}
	if s.rule.deep {
		detach(s.rule, &s.value)
	}
}

func detach[T any](r *rule, copied *T) {
	if holdsContainers(r, copied) {
		clone.Detach(reflect.ValueOf(copied).Elem())
	}
}

// Value returns the copy, at first the zero T, to ask which part has changed. Do not
// change it.
func (s *Of[T]) Value() *T { return &s.value }

// Update takes v if it differs, and reports whether that is worth passing on to a
// renderer. A 0 that became -0 is not, since both draw alike.
func Update[T comparable](s *Of[T], v *T) bool {
	if !s.Differs(v) {
		return false
	}
	worthIt := s.rule == nil || *v != s.value
	s.Take(v)
	return worthIt
}
