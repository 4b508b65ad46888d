package edit

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

// write changes a value.
type write struct {
	*field.Write
	takesBack bool
}

func (a write) apply(_ *editor, e store.Entity, _ *outcome) (action, error) {
	if a.takesBack && a.Shifts() && !a.Pending(e) {
		return nil, errors.New("the list has changed since")
	}
	back, err := a.Apply(e)
	return write{back, true}, err
}

func (a write) pending(e store.Entity) bool { return a.Pending(e) }
func (a write) follow(r *revival)           { a.Rewrite(&r.Rewriter) }

// attribute sets a name, a tag or the active flag.
type attribute[T comparable] struct {
	get      func(store.Entity) T
	set      func(store.Entity, T) error
	from, to T
}

func (a attribute[T]) apply(_ *editor, e store.Entity, _ *outcome) (action, error) {
	back := attribute[T]{a.get, a.set, a.to, a.get(e)}
	return back, a.set(e, a.to)
}

func (a attribute[T]) pending(e store.Entity) bool { return a.get(e) == a.from }
func (attribute[T]) follow(*revival)               {}

func rename(name string) action {
	return attribute[string]{to: name, get: store.Entity.Name, set: func(e store.Entity, name string) error {
		if err := e.SetName(name); err != nil {
			return errNameTaken(name)
		}
		return nil
	}}
}

func errNameTaken(name string) error {
	return fmt.Errorf("another entity has the name %s", spelling.Quote(name))
}

func activate(active bool) action {
	return attribute[bool]{to: active, get: store.Entity.Active, set: func(e store.Entity, active bool) error {
		e.SetActive(active)
		return nil
	}}
}

func tag(name string, has bool) action {
	get := func(e store.Entity) bool { return e.HasTag(name) }
	return attribute[bool]{to: has, get: get, set: func(e store.Entity, has bool) error {
		e.SetTags("tagging", []string{name}, has)
		return nil
	}}
}

// place is where an entity is in the hierarchy. The zero place is among the roots.
type place struct{ parent, next store.Life }

func placeOf(e store.Entity) place { return place{e.Parent().Life(), e.NextSibling().Life()} }

func (p place) isGone() bool { return p.parent != (store.Life{}) && !p.parent.Alive() }

func (p *place) follow(r *revival) { p.parent, p.next = r.now(p.parent), r.now(p.next) }

// put moves e there, or else behind the last child if its neighbour has left.
func (p place) put(e store.Entity) error {
	if err := e.SetParent(p.parent.Entity); err != nil {
		return fmt.Errorf("%s cannot be the parent of %s: %w", called(p.parent.Entity), called(e), errors.Unwrap(err))
	}
	if p.next.Alive() && e.NextSibling() == (store.Entity{}) {
		e.MoveBefore(p.next.Entity)
	}
	return nil
}

var errParentGone = errors.New("its parent has been destroyed since")

// move gives an entity another parent, and leaves its transform as it is.
type move struct{ from, to place }

func (a *move) apply(_ *editor, e store.Entity, _ *outcome) (action, error) {
	if a.to.isGone() {
		return nil, errParentGone
	}
	back := &move{a.to, placeOf(e)}
	return back, a.to.put(e)
}

func (a *move) pending(e store.Entity) bool { return e.Parent().Life() == a.from.parent }

func (a *move) follow(r *revival) {
	a.from.follow(r)
	a.to.follow(r)
}

// keep returns a copy of a component or a pair's value to give back later, as a clone would get it.
func (ed *editor) keep(v reflect.Value) reflect.Value {
	var defaults reflect.Value
	if entry := ed.store.Components().Of(v.Type()); entry != nil {
		defaults = entry.Value
	}
	kept := clone.Shallow(v)
	clone.Fresh(kept, defaults)
	return kept
}

// toggle adds a component or, if it has no value, removes it.
type toggle struct {
	typ   reflect.Type
	value reflect.Value
}

func (a toggle) apply(ed *editor, e store.Entity, _ *outcome) (action, error) {
	switch has, name := e.HasType(a.typ), field.NameOf(ed.store, a.typ); {
	case a.value.IsValid() && has:
		return nil, fmt.Errorf("%s has a %s already", called(e), name)
	case a.value.IsValid():
		e.Add([]any{a.value.Interface()})
		return toggle{typ: a.typ}, nil
	case !has:
		return nil, fmt.Errorf("%s has no %s", called(e), name)
	}
	back := toggle{a.typ, ed.keep(e.Pointer(a.typ).Elem())}
	e.RemoveType(a.typ)
	return back, nil
}

func (a toggle) pending(e store.Entity) bool { return e.HasType(a.typ) != a.value.IsValid() }
func (a toggle) follow(r *revival)           { r.rewrite(a.value) }

// tie ends the pair with one target and makes that with another. Either may be the zero Life.
type tie struct {
	typ       reflect.Type
	end, make store.Life
	value     reflect.Value
}

func (a *tie) apply(ed *editor, e store.Entity, _ *outcome) (action, error) {
	name, ends, makes := field.NameOf(ed.store, a.typ), a.end, a.make != (store.Life{})
	switch {
	case makes && !a.make.Alive():
		return nil, errors.New("its target has been destroyed since")
	case makes && e.PairValue(a.typ, a.make.Entity).IsValid():
		return nil, fmt.Errorf("%s has a %s to %s already", called(e), name, called(a.make.Entity))
	case makes && store.IsExclusive(a.typ):
		ends = targetOf(e, a.typ).Life()
	case !makes && (!ends.Alive() || !e.PairValue(a.typ, ends.Entity).IsValid()):
		return nil, fmt.Errorf("%s has no %s to that target", called(e), name)
	}
	back := &tie{typ: a.typ, end: a.make, make: ends}
	if ends.Alive() {
		back.value = ed.keep(e.PairValue(a.typ, ends.Entity))
	}
	if makes {
		e.RelateValue(a.make.Entity, a.value)
	} else {
		e.UnrelateType(a.typ, ends.Entity)
	}
	return back, nil
}

// targetOf returns e's target of an exclusive relation, or the zero Entity.
func targetOf(e store.Entity, relation reflect.Type) store.Entity {
	pairs, _ := e.PairsOf(store.AsSource, all)
	for _, p := range pairs {
		if p.Value.Type() == relation {
			return p.Target
		}
	}
	return store.Entity{}
}

// all is the limit of [store.Entity.PairsOf] that is none.
const all = math.MaxInt

func (a *tie) pending(e store.Entity) bool {
	has := func(target store.Life) bool { return target.Alive() && e.PairValue(a.typ, target.Entity).IsValid() }
	return !has(a.make) && (a.end == store.Life{} || has(a.end))
}

func (a *tie) follow(r *revival) {
	a.end, a.make = r.now(a.end), r.now(a.make)
	r.rewrite(a.value)
}

// birth makes an entity. Nothing is undone by it: [remains] bring one back.
type birth func() store.Entity

func (a birth) apply(_ *editor, _ store.Entity, out *outcome) (action, error) {
	out.entity = a()
	return death{store.Teardown}, nil
}

func (birth) pending(store.Entity) bool { return false }
func (birth) follow(*revival)           {}
