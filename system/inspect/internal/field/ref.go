package field

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Error is why a path leads nowhere, or a value does not fit there.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Ref is a path that has been read. It can be followed from any entity, at any time.
type Ref struct {
	// Path is as a [Node] spells it.
	Path string
	// Component is the type of the component or the relation.
	Component reflect.Type

	store  *store.Store
	target uint64 // of a pair
	steps  []step
	access access
}

// step leads from a struct, list or map to a part of it.
type step struct {
	from   reflect.Type // behind an interface, this may change
	access access       // to that
	index  int
	key    reflect.Value
}

// Find reads a path, which must lead to a value of e. Names may be in any letter case, a component's
// may lack its package, and a vector has x, y, z and w. The error is an [*Error].
func Find(s *store.Store, e store.Entity, path string) (*Ref, error) {
	r, err := find(s, e, path)
	if err != nil {
		return nil, &Error{path, err}
	}
	return r, nil
}

func find(s *store.Store, e store.Entity, path string) (*Ref, error) {
	types := s.Relations()
	for _, c := range e.Columns() {
		if !slices.Contains(types, c.Type().Go()) {
			types = append(types, c.Type().Go())
		}
	}
	t, rest, err := CatalogOf(s, types).SplitPath(path)
	if err != nil {
		if t, rest, err = CatalogOf(s, Types(s)).SplitPath(path); err != nil {
			return nil, err
		}
	}
	r := &Ref{Path: NameOf(s, t), Component: t, store: s}
	if inside, isPair := strings.CutPrefix(rest, "("); isPair {
		inside, rest, _ = strings.Cut(inside, ")")
		target, err := Entity(s, inside)
		if err != nil {
			return nil, err
		}
		r.target, r.Path = target.ID(), pairPath(r.Path, target)
	}
	v := r.root(e)
	if !v.IsValid() {
		if target, ok := FirstTarget(e, t); ok && r.target == 0 {
			return nil, fmt.Errorf("%s is a relation of %v; name the target, as in %s", r.Path, e, pairPath(r.Path, target)+rest)
		}
		return nil, fmt.Errorf("%v has no %s", e, r.Path)
	}
	for rest != "" && err == nil {
		var name string
		if name, rest, err = cutStep(rest); err == nil {
			v, err = r.extend(follow(v, r.access), name)
		}
	}
	return r, err
}

// FirstTarget returns the target of e's oldest pair of a relation.
func FirstTarget(e store.Entity, relation reflect.Type) (store.Entity, bool) {
	return e.AnyPair(relation, func(reflect.Value) bool { return true })
}

func pairPath(relation string, target store.Entity) string {
	return relation + "(" + store.FormatID(target.ID()) + ")"
}

// cutStep takes .name, [name] or ["name"] off a path.
func cutStep(path string) (name, rest string, err error) {
	inside := path[1:]
	switch quoted, notQuoted := strconv.QuotedPrefix(inside); {
	case path[0] == '.':
		end := strings.IndexAny(inside+".", ".[")
		return inside[:end], inside[end:], nil
	case path[0] == '[' && notQuoted == nil && strings.HasPrefix(inside[len(quoted):], "]"):
		name, err = strconv.Unquote(quoted)
		return name, inside[len(quoted)+1:], err
	case path[0] == '[' && strings.Contains(inside, "]"):
		name, rest, _ = strings.Cut(inside, "]")
		return name, rest, nil
	}
	return "", "", fmt.Errorf(`expected .field, [index] or ["key"] at %s`, spelling.Quote(path))
}

// extend adds the step to the part of v that has the name, and returns that.
func (r *Ref) extend(v reflect.Value, name string) (reflect.Value, error) {
	f := formOf(v.Type())
	index, notNumber := strconv.Atoi(name)
	if at := strings.Index("xyzw"[:f.axes], strings.ToLower(name)); len(name) == 1 && at >= 0 {
		index, notNumber = at, nil
	}
	switch {
	case isIndirect(v) && v.IsNil():
		return v, fmt.Errorf("%s is nil", r.Path)
	case v.Kind() == reflect.Struct && notNumber == nil && index >= 0 && index < f.axes:
		return r.take(v, step{index: index}), nil
	case v.Kind() == reflect.Struct && f.kind != Reference:
		return r.extendByField(v, name)
	case v.Kind() == reflect.Map:
		if key := findKey(r.store, v, name); key.IsValid() {
			return r.take(v, step{key: key}), nil
		}
		return v, fmt.Errorf("%s has no key %s", r.Path, spelling.Quote(name))
	case v.Kind() != reflect.Array && v.Kind() != reflect.Slice:
		return v, fmt.Errorf("%s is a %v, and shows no parts", r.Path, v.Type())
	case notNumber != nil || index < 0 || index >= v.Len():
		return v, fmt.Errorf("%s has %d elements, and none is %s", r.Path, v.Len(), spelling.Quote(name))
	}
	return r.take(v, step{index: index}), nil
}

func (r *Ref) extendByField(v reflect.Value, name string) (reflect.Value, error) {
	var known spelling.Index[int]
	visible := reflect.VisibleFields(v.Type())
	for i, f := range visible {
		known.Add(f.Name, i)
	}
	for i, f := range visible {
		if inFiles, _, _ := strings.Cut(f.Tag.Get("json"), ","); inFiles != "" && inFiles != "-" {
			known.Add(inFiles, i)
		}
	}
	i, ok := known.Find(name)
	if !ok {
		return v, fmt.Errorf("%s has no field %s%s", r.Path, spelling.Quote(name), spelling.Hint(name, &known))
	}
	for _, index := range visible[i].Index {
		if v = follow(v, r.access); isIndirect(v) {
			return v, errors.New(r.Path + " cannot be followed")
		}
		v = r.take(v, step{index: index})
	}
	return v, nil
}

func (r *Ref) take(v reflect.Value, st step) reflect.Value {
	st.from, st.access = v.Type(), r.access
	r.steps = append(r.steps, st)
	switch v.Kind() {
	case reflect.Struct:
		f := st.from.Field(st.index)
		r.Path, r.access = r.Path+"."+f.Name, r.access.through(st.from, f)
	case reflect.Map:
		r.Path = keyPath(r.Path, keyText(r.store, st.key))
	default:
		r.Path = indexPath(r.Path, st.index)
	}
	return st.into(v)
}

func indexPath(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }
func keyPath(table, key string) string    { return table + "[" + strconv.Quote(key) + "]" }

// into returns the part of the addressable v, addressable too, or the zero Value if it has none.
func (st *step) into(v reflect.Value) reflect.Value {
	switch {
	case v.Type() != st.from:
	case v.Kind() == reflect.Struct:
		return clone.Settable(v.Field(st.index))
	case v.Kind() == reflect.Map:
		if part := v.MapIndex(st.key); part.IsValid() {
			return clone.Shallow(part)
		}
	case st.index >= 0 && st.index < v.Len():
		return v.Index(st.index)
	}
	return reflect.Value{}
}

// root returns the stored component or pair, or the zero Value.
func (r *Ref) root(e store.Entity) reflect.Value {
	if r.target != 0 {
		return e.PairValue(r.Component, r.store.Lookup(r.target))
	}
	return reflect.Indirect(e.Pointer(r.Component))
}

// Read returns e's value, unless something on the way to it is gone. It is addressable and usable
// even if unexported, and is the live one unless a map or an interface holds it.
func (r *Ref) Read(e store.Entity) (reflect.Value, bool) { return r.ReadIn(r.root(e)) }

// ReadIn is Read from the value of a component or a pair.
func (r *Ref) ReadIn(v reflect.Value) (reflect.Value, bool) {
	for i := 0; i < len(r.steps) && v.IsValid(); i++ {
		v = r.steps[i].into(follow(v, r.steps[i].access))
	}
	return v, v.IsValid()
}
