package shadow

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/spares"
)

// comparison is one walk through a copy and a value.
type comparison struct {
	depth int       // in slices and maps
	met   *verdicts // nil until the walk has been deep
}

// verdicts lets the walk of a value that contains itself end: a pair that is met again
// while it is being compared counts as the same.
type verdicts struct{ of map[pair]bool }

// pair is two slices or two maps.
type pair struct {
	part   *part
	a, b   uintptr
	length int
}

// rememberFrom is the depth from which pairs are remembered. Ordinary values never reach it.
const rememberFrom = 8

var spareVerdicts spares.Of[verdicts]

func sameByRule[T any](r *rule, copied, v *T) bool {
	var c comparison
	alike := c.same(r, address(copied), address(v))
	if c.met != nil {
		clear(c.met.of)
		spareVerdicts.Keep(c.met)
	}
	return alike
}

func (c *comparison) same(r *rule, a, b address) bool {
	for _, s := range r.bits {
		if !sameBytes(past(a, s.offset), past(b, s.offset), s.size) {
			return false
		}
	}
	for _, p := range r.parts {
		if !c.sameContent(p, past(a, p.offset), past(b, p.offset)) {
			return false
		}
	}
	return true
}

func (c *comparison) sameContent(p *part, a, b address) bool {
	switch p.kind {
	case reflect.String:
		return stringAt(a) == stringAt(b)
	case reflect.Interface:
		ruleA, heldA := unbox(p.typ, a)
		ruleB, heldB := unbox(p.typ, b)
		return ruleA == ruleB && (ruleA == nil || c.same(ruleA, heldA, heldB))
	case reflect.Slice:
		return lengthAt(a) == lengthAt(b) && c.sameContainers(p, pointerAt(a), pointerAt(b), lengthAt(a))
	default:
		return c.sameContainers(p, pointerAt(a), pointerAt(b), 0)
	}
}

// sameContainers compares two maps, or the items of two slices of the given length.
func (c *comparison) sameContainers(p *part, a, b address, length int) (alike bool) {
	if a == nil || b == nil {
		return a == b
	}
	both := pair{p, uintptr(a), uintptr(b), length}
	if c.met != nil {
		if verdict, met := c.met.of[both]; met {
			return verdict
		}
	}
	c.depth++
	c.remember(both, true)
	if p.kind == reflect.Slice {
		alike = c.sameItems(p.item(), a, b, uintptr(length))
	} else {
		alike = c.sameMaps(p, a, b)
	}
	c.remember(both, alike)
	c.depth--
	return alike
}

func (c *comparison) remember(both pair, verdict bool) {
	if c.depth < rememberFrom {
		return
	}
	if c.met == nil {
		if c.met = spareVerdicts.Take(); c.met.of == nil {
			c.met.of = map[pair]bool{}
		}
	}
	c.met.of[both] = verdict
}

func (c *comparison) sameItems(item *rule, a, b address, length uintptr) bool {
	if item.onlyBits() {
		return sameBytes(a, b, length*item.size)
	}
	for i := range length {
		if !c.same(item, past(a, i*item.size), past(b, i*item.size)) {
			return false
		}
	}
	return true
}

// holdsContainers reports whether v has a slice or a map that a plain copy would share.
func holdsContainers[T any](r *rule, v *T) bool { return r.holdsContainers(address(v)) }

func (r *rule) holdsContainers(v address) bool {
	for _, p := range r.parts {
		switch at := past(v, p.offset); p.kind {
		case reflect.Interface:
			if held, place := unbox(p.typ, at); held != nil && held.holdsContainers(place) {
				return true
			}
		case reflect.Slice, reflect.Map:
			if pointerAt(at) != nil {
				return true
			}
		}
	}
	return false
}
