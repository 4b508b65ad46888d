// Package refs finds the entity.ID values in a component, at any depth, and points them
// elsewhere in a copy of it.
//
// Below an unexported field it follows no pointer, since that may lead anywhere.
package refs

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Each calls fn with each ID in v.
func Each(v reflect.Value, fn func(id uint64)) {
	r := Rewriter{Map: func(id uint64) uint64 { fn(id); return id }}
	r.changes(v, way{})
}

// Rewriter replaces IDs. It writes to nothing that a value may share with another: a value
// that changes gets its own slices and maps, and a copy of what a pointer points at if that
// changes too. Pointers to one thing stay so, among all the values of one Rewriter.
type Rewriter struct {
	// Map returns the ID that takes the place of one, or the same. It must leave
	// alone the IDs that it gives.
	Map func(id uint64) uint64

	targets map[place]*target
	seen    map[visit]bool
}

// place is what a pointer, slice or map refers to.
type place struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func placeOf(v reflect.Value) place {
	at := place{typ: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		at.length = v.Len()
	}
	return at
}

// target is what a pointer points at.
type target struct {
	original reflect.Value // held, so that no other value gets its address
	copy     reflect.Value
	changes  bool
	holders  []*target // those that point at it, while that is in doubt
}

// change marks t and all that leads to it, which a cycle may have hidden.
func (t *target) change() {
	if t != nil && !t.changes {
		t.changes = true
		for _, holder := range t.holders {
			holder.change()
		}
	}
}

// way is how a walk came to a value.
type way struct {
	within *target // behind the latest pointer, or nil
	depth  int     // in slices and maps since then
	hidden bool    // by an unexported field
}

type visit struct {
	place
	within *target
}

// trackFrom is the depth from which slices and maps are remembered, so that the walk of one
// that contains itself ends. Ordinary values never reach it.
const trackFrom = 8

// enter steps into a slice or map, unless the walk has been there.
func (r *Rewriter) enter(v reflect.Value, w *way) bool {
	if w.depth++; w.depth < trackFrom {
		return true
	}
	at := visit{placeOf(v), w.within}
	if r.seen[at] {
		return false
	}
	if r.seen == nil {
		r.seen = map[visit]bool{}
	}
	r.seen[at] = true
	return true
}

// Rewrite replaces the IDs in v, which must be settable.
func (r *Rewriter) Rewrite(v reflect.Value) {
	changes := r.changes(v, way{})
	if r.seen = nil; changes {
		clone.Detach(v)
		r.write(v, way{})
		r.seen = nil
	}
}

// changes reports whether v holds an ID to replace, and marks the targets that do.
func (r *Rewriter) changes(v reflect.Value, w way) (found bool) {
	form := formOf(v.Type())
	if !form.mayHoldID {
		return false
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range form.fields {
			found = r.changes(v.Field(f.index), way{w.within, w.depth, w.hidden || f.hidden}) || found
		}
	case reflect.Array, reflect.Slice:
		if v.Kind() == reflect.Array || r.enter(v, &w) {
			for i := range v.Len() {
				found = r.changes(v.Index(i), w) || found
			}
		}
	case reflect.Map:
		if r.enter(v, &w) {
			for it := v.MapRange(); it.Next(); {
				inKey, inValue := r.changes(it.Key(), w), r.changes(it.Value(), w)
				found = found || inKey || inValue
			}
		}
	case reflect.Interface:
		return !v.IsNil() && r.changes(v.Elem(), w)
	case reflect.Pointer:
		return !v.IsNil() && !w.hidden && r.targetChanges(v, w.within)
	default:
		return r.Map(v.Uint()) != v.Uint()
	}
	return found
}

func (r *Rewriter) targetChanges(pointer reflect.Value, holder *target) bool {
	t := r.targets[placeOf(pointer)]
	if t == nil {
		if r.targets == nil {
			r.targets = map[place]*target{}
		}
		t = &target{original: pointer.Elem()}
		r.targets[placeOf(pointer)] = t
		if r.changes(t.original, way{within: t}) {
			t.change()
		}
	}
	if !t.changes {
		t.holders = append(t.holders, holder)
	}
	return t.changes
}

// write replaces the IDs in v, whose slices and maps are its own.
func (r *Rewriter) write(v reflect.Value, w way) {
	form := formOf(v.Type())
	if !form.mayHoldID {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range form.fields {
			r.write(clone.Settable(v.Field(f.index)), way{w.within, w.depth, w.hidden || f.hidden})
		}
	case reflect.Array, reflect.Slice:
		if v.Kind() == reflect.Array || r.enter(v, &w) {
			for i := range v.Len() {
				r.write(v.Index(i), w)
			}
		}
	case reflect.Map:
		if r.enter(v, &w) {
			r.writeMap(v, w)
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(r.written(v.Elem(), w))
		}
	case reflect.Pointer:
		if t := r.targets[placeOf(v)]; t != nil && t.changes && !w.hidden {
			v.Set(r.copyOf(t))
		}
	default:
		v.SetUint(r.Map(v.Uint()))
	}
}

func (r *Rewriter) written(v reflect.Value, w way) reflect.Value {
	fresh := clone.Shallow(v)
	r.write(fresh, w)
	return fresh
}

func (r *Rewriter) writeMap(v reflect.Value, w way) {
	rows := make([][2]reflect.Value, 0, v.Len())
	for it := v.MapRange(); it.Next(); {
		rows = append(rows, [2]reflect.Value{it.Key(), it.Value()})
	}
	v.Clear()
	for _, row := range rows {
		v.SetMapIndex(r.written(row[0], w), r.written(row[1], w))
	}
}

// copyOf returns a pointer to the one copy of t.
func (r *Rewriter) copyOf(t *target) reflect.Value {
	if !t.copy.IsValid() {
		t.copy = clone.Shallow(t.original)
		clone.Detach(t.copy)
		r.write(t.copy, way{within: t})
	}
	return t.copy.Addr()
}
