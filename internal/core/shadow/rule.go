package shadow

import (
	"reflect"
	"sync"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// rule says how two values of a type are compared. It leaves out padding.
type rule struct {
	size  uintptr
	bits  []span
	parts []*part // what is compared by its content
	deep  bool    // a copy may need slices and maps of its own

	unboxed bool // an interface holds the value itself, and not its address
}

type span struct{ offset, size uintptr }

type part struct {
	offset uintptr
	typ    reflect.Type
	kind   reflect.Kind

	// For a slice or a map. They are found on first use, since a type may contain itself.
	item, key func() *rule
	listings  raw.Lister
}

func newPart(t reflect.Type, offset uintptr) *part {
	return &part{
		offset: offset, typ: t, kind: t.Kind(),
		item: sync.OnceValue(func() *rule { return ruleOf(t.Elem()) }),
		key:  sync.OnceValue(func() *rule { return ruleOf(t.Key()) }),
	}
}

var rules sync.Map // of reflect.Type to *rule

func ruleOf(t reflect.Type) *rule {
	known, ok := rules.Load(t)
	if !ok {
		r := &rule{size: t.Size(), unboxed: raw.IsUnboxed(t)}
		r.add(t, 0)
		known, _ = rules.LoadOrStore(t, r)
	}
	r, _ := known.(*rule)
	return r
}

func (r *rule) add(t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				r.add(f.Type, offset+f.Offset)
			}
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			r.add(t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.String, reflect.Slice, reflect.Map, reflect.Interface:
		r.parts = append(r.parts, newPart(t, offset))
		r.deep = r.deep || t.Kind() != reflect.String
	default:
		if last := len(r.bits) - 1; last >= 0 && r.bits[last].offset+r.bits[last].size == offset {
			r.bits[last].size += t.Size()
		} else {
			r.bits = append(r.bits, span{offset, t.Size()})
		}
	}
}

// onlyBits reports whether the bytes of a value are all there is to it.
func (r *rule) onlyBits() bool { return len(r.bits) == 1 && r.bits[0].size == r.size }
