package field

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/format/refs"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Write is a change to one value that has been checked, and is yet to be made. What lies behind a
// pointer, slice or map may be shared with other entities, so there it goes to a copy.
type Write struct {
	ref   Ref
	op    op
	at    step          // in the list or map that ref leads to, unless op is set
	value reflect.Value // to set or insert

	// The rest is for a Write that undoes another.
	undoes reflect.Value   // what that left at ref
	shared []reflect.Value // the pointers that it replaced, which go back if they again point at the same
}

type op uint8

const (
	set op = iota
	insert
	remove
)

func (r *Ref) fail(err error) error { return &Error{r.Path, err} }

var errGone = errors.New("it is no longer there")

func (r *Ref) readToWrite(e store.Entity) (reflect.Value, error) {
	v, ok := r.Read(e)
	switch {
	case !ok:
		return v, r.fail(errGone)
	case r.access == hidden:
		return v, r.fail(errors.New("it is unexported, and so read-only"))
	case r.access == transient:
		return v, r.fail(errors.New("it is transient, and so read-only"))
	}
	return v, nil
}

// Set prepares to read JSON over e's value. Here and below, an error is an [*Error].
func (r *Ref) Set(e store.Entity, data []byte) (*Write, error) {
	v, err := r.readToWrite(e)
	if err != nil {
		return nil, err
	}
	if v, err = parse(r.store, r.Path, v, data); err != nil {
		return nil, err
	}
	if last := len(r.steps) - 1; last >= 0 && r.steps[last].from.Kind() == reflect.Struct {
		owner := r.steps[last].from
		if err := jsonvalue.CheckBounds(owner, owner.Field(r.steps[last].index).Name, v); err != nil {
			return nil, r.fail(err)
		}
	}
	return &Write{ref: *r, value: v}, nil
}

// Insert prepares to add to a list, at index or else at its end, or to a map under key, or to give a
// nil pointer something to point at. The new value is zero, or points at a zero, with any JSON read over it.
func (r *Ref) Insert(e store.Entity, index *int, key *string, data []byte) (*Write, error) {
	v, err := r.readToWrite(e)
	if err != nil {
		return nil, err
	}
	w := &Write{ref: *r, op: insert}
	switch inner := follow(v, writable); {
	case v.Kind() == reflect.Pointer && v.IsNil():
		w.op, w.value = set, reflect.New(v.Type()).Elem()
	case inner.Kind() == reflect.Slice:
		w.at, w.value = step{from: inner.Type(), index: inner.Len()}, reflect.New(inner.Type().Elem()).Elem()
		if index != nil {
			w.at.index = *index
		}
	case inner.Kind() == reflect.Map && key != nil:
		w.at, w.value = step{from: inner.Type()}, reflect.New(inner.Type().Elem()).Elem()
		if w.at.key, err = parseKey(r.store, inner.Type(), *key); err != nil {
			return nil, r.fail(fmt.Errorf("the key: %w", cmp.Or(errors.Unwrap(err), err)))
		}
	case inner.Kind() == reflect.Map:
		return nil, r.fail(errors.New(`give the "key" to insert`))
	default:
		return nil, r.fail(fmt.Errorf("nothing can be inserted in a %v", v.Type()))
	}
	if err := fillIn(w.value); err != nil {
		return nil, r.fail(err)
	}
	if len(data) > 0 {
		w.value, err = parse(r.store, r.Path, w.value, data)
	}
	return w, err
}

// fillIn makes the zero v a value that the game can use without a test for nil.
func fillIn(v reflect.Value) error {
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer && !isSealed(t.Elem()):
		v.Set(reflect.New(t.Elem()))
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Func, t.Kind() == reflect.Chan, t.Kind() == reflect.Interface && t.NumMethod() > 0:
		return errOnlyCode(t)
	}
	return nil
}

// Delete prepares to take e's value out of its list or map.
func (r *Ref) Delete(e store.Entity) (*Write, error) {
	if _, err := r.readToWrite(e); err != nil {
		return nil, err
	}
	last := len(r.steps) - 1
	if last < 0 || r.steps[last].from.Kind() != reflect.Slice && r.steps[last].from.Kind() != reflect.Map {
		return nil, r.fail(errors.New("only an entry of a slice or a map can be deleted"))
	}
	w := &Write{ref: *r, op: remove, at: r.steps[last]}
	w.ref.steps = r.steps[:last]
	return w, nil
}

// Apply makes the change to e, or none, and returns the one that undoes it.
func (w *Write) Apply(e store.Entity) (*Write, error) {
	undo := &Write{ref: w.ref, at: w.at}
	if err := w.descend(w.ref.root(e), w.ref.steps, undo); err != nil {
		return nil, w.ref.fail(err)
	}
	if left, ok := w.ref.Read(e); ok {
		undo.undoes = clone.Shallow(left)
		clone.Detach(undo.undoes)
	}
	return undo, nil
}

// descend changes v only once all below it has gone well.
func (w *Write) descend(v reflect.Value, steps []step, undo *Write) error {
	switch {
	case !v.IsValid():
		return errGone
	case len(steps) == 0 && w.op == set:
		if v.Type() != w.value.Type() {
			return errGone
		}
		undo.value = clone.Shallow(v)
		v.Set(w.value)
		return nil
	case isIndirect(v):
		return w.descendBehind(v, steps, undo)
	case len(steps) == 0:
		return w.splice(v, undo)
	case v.Type() != steps[0].from:
		return errGone
	case v.Kind() == reflect.Struct || v.Kind() == reflect.Array:
		return w.descend(steps[0].into(v), steps[1:], undo)
	}
	own := copyOf(v)
	part := steps[0].into(own)
	if err := w.descend(part, steps[1:], undo); err != nil {
		return err
	}
	if v.Kind() == reflect.Map {
		own.SetMapIndex(steps[0].key, part)
	}
	v.Set(own)
	return nil
}

func (w *Write) descendBehind(v reflect.Value, steps []step, undo *Write) error {
	if isIndirect(follow(v, writable)) {
		return errGone
	}
	own := clone.Shallow(v.Elem())
	if err := w.descend(own, steps, undo); err != nil {
		return err
	}
	if v.Kind() == reflect.Pointer {
		own, undo.shared = own.Addr(), append(undo.shared, clone.Shallow(v))
		for _, former := range w.shared {
			if reflect.DeepEqual(former.Interface(), own.Interface()) {
				own = former
			}
		}
	}
	v.Set(own)
	return nil
}

// copyOf returns a slice or map of its own with the entries of v.
func copyOf(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Slice {
		return reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()+1), v)
	}
	own := reflect.MakeMapWithSize(v.Type(), v.Len())
	for it := v.MapRange(); it.Next(); {
		own.SetMapIndex(it.Key(), it.Value())
	}
	return own
}

// splice inserts in the list or map v, or removes from it.
func (w *Write) splice(v reflect.Value, undo *Write) error {
	entry, i := w.at.into(v), w.at.index
	switch {
	case v.Type() != w.at.from || w.op == remove && !entry.IsValid():
		return errGone
	case w.op == insert && v.Kind() == reflect.Map && entry.IsValid():
		return fmt.Errorf("it has the key %s already", spelling.Quote(keyText(w.ref.store, w.at.key)))
	case i < 0 || i > v.Len():
		return fmt.Errorf("it has %d elements, so there is no index %d", v.Len(), i)
	}
	if undo.op = remove; w.op == remove {
		undo.op, undo.value = insert, clone.Shallow(entry)
	}
	own := copyOf(v)
	switch {
	case v.Kind() == reflect.Map:
		own.SetMapIndex(w.at.key, w.value) // which is no value for a removal
	case w.op == remove:
		own = reflect.AppendSlice(own.Slice(0, i), v.Slice(i+1, v.Len()))
	default:
		own = reflect.AppendSlice(reflect.Append(own.Slice(0, i), w.value), v.Slice(i, v.Len()))
	}
	v.Set(own)
	return nil
}

// Pending reports whether e still has what the write that w undoes left there.
func (w *Write) Pending(e store.Entity) bool {
	v, ok := w.ref.Read(e)
	return ok && w.undoes.IsValid() && reflect.DeepEqual(v.Interface(), w.undoes.Interface())
}

// Shifts reports whether w takes an element out of a list by its index. If the list is no longer as
// it was, that may be another element.
func (w *Write) Shifts() bool { return w.op == remove && w.at.from.Kind() == reflect.Slice }

// Absorb has w, which undoes a set, also undo an earlier one of the same path. It reports whether
// they are such.
func (w *Write) Absorb(earlier *Write) bool {
	if w.op != set || earlier.op != set || w.ref.Path != earlier.ref.Path {
		return false
	}
	w.value, w.shared = earlier.value, earlier.shared
	return true
}

// Rewrite points the references in w elsewhere.
func (w *Write) Rewrite(r *refs.Rewriter) {
	w.ref.target, w.ref.steps = r.Map(w.ref.target), slices.Clone(w.ref.steps)
	held := []*reflect.Value{&w.value, &w.undoes, &w.at.key}
	for i := range w.ref.steps {
		held = append(held, &w.ref.steps[i].key)
	}
	for _, v := range held {
		if v.IsValid() {
			*v = clone.Shallow(*v)
			r.Rewrite(*v)
		}
	}
}
