package watch

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

// What stands for a value that is not there.
const (
	dead   = "(dead)"
	absent = "(absent)"
)

// value tells when a field has changed.
type value struct {
	entity uint64
	ref    *field.Ref

	text string
	plan *memento.Plan // nil while the value is not there
	seen reflect.Value // a pointer to a copy of it
	// byText says that the text may show more than the copy holds.
	byText bool

	held   reflect.Type // of the last pointer, or content of an interface, that was found at ref
	opaque bool         // that is not to be followed: other goroutines may be using what it leads to
}

// read returns the value, addressable, or else what stands for it.
func (val *value) read(s *store.Store) (v reflect.Value, missing string) {
	e := s.Lookup(val.entity)
	if !e.Alive() {
		return v, dead
	}
	v, ok := val.ref.Read(e)
	if !ok {
		return v, absent
	}
	if !isIndirect(v) || v.IsNil() {
		val.held, val.opaque = nil, false
		return v, ""
	}
	held := v.Type()
	if v.Kind() == reflect.Interface {
		held = v.Elem().Type()
	}
	if held != val.held {
		val.held, val.opaque = held, val.ref.Show(e, 0).Kind == field.Opaque
	}
	if v.Kind() == reflect.Pointer && !val.opaque {
		v = v.Elem()
	}
	return v, ""
}

func isIndirect(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
}

// look takes in the value, and reports whether that has changed.
func (val *value) look(s *store.Store) (changed bool) {
	v, missing := val.read(s)
	if missing != "" {
		changed, val.text, val.plan = val.text != missing, missing, nil
		return changed
	}
	at := v.Addr().UnsafePointer()
	if t := v.Type(); val.plan == nil || val.seen.Type().Elem() != t {
		val.plan, val.seen, val.byText = memento.PlanOf(t, memento.AsPrefab), reflect.New(t), showsMore(t, map[reflect.Type]bool{})
	} else if val.plan.Same(val.seen.UnsafePointer(), at) && (!val.byText || val.describe(s, v) == val.text) {
		return false
	}
	val.plan.Capture(val.seen.UnsafePointer(), at, nil)
	val.text = val.describe(s, v)
	return true
}

func (val *value) describe(s *store.Store, v reflect.Value) string {
	if val.opaque {
		return val.held.String()
	}
	return field.Text(s, v)
}

// showsMore reports whether the text of a t may have what a copy leaves out: what a pointer leads
// to, or a field that is transient or shared.
func showsMore(t reflect.Type, met map[reflect.Type]bool) bool {
	if met[t] {
		return false
	}
	switch met[t] = true; t.Kind() {
	case reflect.Pointer, reflect.Interface:
		return true
	case reflect.Array, reflect.Slice, reflect.Map:
		return showsMore(t.Elem(), met)
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Tag.Get("orrery") != "" || (f.IsExported() || f.Anonymous) && showsMore(f.Type, met) {
				return true
			}
		}
	default:
	}
	return false
}
