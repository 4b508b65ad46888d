package shadow

import "reflect"

// Rule does what [Of] does, for a caller that keeps many copies side by side.
type Rule[T any] struct{ rule *rule }

// RuleFor returns the rule of T.
func RuleFor[T any]() Rule[T] { return Rule[T]{ruleOf(reflect.TypeFor[T]())} }

// Take copies v, with its slices and maps.
func (r Rule[T]) Take(copied, v *T) {
	copyWhole(copied, v)
	if r.rule.deep {
		detach(r.rule, copied)
	}
}

// Alike returns how many of values, from the first on, are the same as their copies.
func (r Rule[T]) Alike(copies, values []T) int {
	for i := 0; ; i++ {
		i += sameBytesUpTo(copies[i:], values[i:])
		if i == len(values) || r.rule.onlyBits() || !sameByRule(r.rule, &copies[i], &values[i]) {
			return i
		}
		if !r.rule.deep {
			copyWhole(&copies[i], &values[i]) // next time the bytes will do
		}
	}
}

// Differs reports whether v is not what was taken into copied.
func (r Rule[T]) Differs(copied, v *T) bool { return !same(r.rule, copied, v) }
