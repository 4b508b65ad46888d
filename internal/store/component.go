package store

import (
	"fmt"
	"reflect"
)

// The functions here take a nil *T to name the component type T. That keeps
// the generic functions around them small enough to inline.

// find returns the place of e's component, or nil.
func (e Entity) find(nilPointer any) address {
	if e.realm == nil {
		return nil
	}
	if c := e.realm.byPointer.find(keyOf(nilPointer)); c != nil && c.hasPage(e.slot) && *c.owner(e.slot) == e.gen {
		return c.at(e.slot)
	}
	return nil
}

// checkLookup panics if a type that has no column could never have one.
func checkLookup(nilPointer any) {
	t := reflect.TypeOf(nilPointer).Elem()
	if t.Kind() == reflect.Pointer && t != reflect.TypeFor[*Prefab]() {
		panic(fmt.Sprintf("entity: Get, Has or Remove got a %v; pass the type without its star, as in Get[%v]", t, t.Elem()))
	}
	if t.Kind() != reflect.Struct {
		CheckType("Get, Has or Remove", t)
	}
}

// Add gives e the component v, or overwrites the one it has.
func Add[T any](e Entity, v T) *T {
	if p, untold := e.attach((*T)(nil)); p != nil {
		*typed[T](p) = v
		// If a hook takes the component away, another entity may soon have its place.
		if untold == nil || !e.endAdd(untold) || e.find((*T)(nil)) != nil {
			return typed[T](p)
		}
	}
	scratch := new(T)
	*scratch = v
	return scratch
}

// endAdd runs the hooks of an Add, and reports whether they may have changed anything.
func (e Entity) endAdd(untold *edge) bool {
	s := e.realm.store
	if len(untold.calls) > 0 {
		s.fire(untold.calls, e, Changed)
	}
	if !s.unsettled() {
		return false
	}
	s.conclude()
	return true
}

// noCalls is an edge with no hook to fire. It is never written.
var noCalls edge

// attach makes room for a component and returns its place, or nil if e ignores the write.
// If an edge comes back too, call endAdd once the value is written.
func (e Entity) attach(nilPointer any) (p address, untold *edge) {
	sl := e.state()
	if sl == nil || sl.flags&dying != 0 {
		CheckType("Add", reflect.TypeOf(nilPointer).Elem())
		return nil, nil
	}
	s := e.realm.store
	sh := s.shapes[sl.shape]
	c := e.realm.byPointer.find(keyOf(nilPointer))
	if c == nil {
		c = s.Column("Add", reflect.TypeOf(nilPointer).Elem())
	}
	if s.lock != 0 && (sh.has(c) || s.refuses("adding a component")) {
		return e.find(nilPointer), nil
	}
	ed := s.columnEdge(sh, c)
	if !ed.adds {
		return c.at(e.slot), nil
	}
	if c.isPlain(e.slot) { // the first case of claim, which is too large to inline
		*c.owner(e.slot) = e.gen
	} else {
		c.claim(e.slot, e.gen)
	}
	if !s.mustQueue() {
		if s.crossUntold(sl, e.slot, sh, ed); len(ed.calls) == 0 && !s.untidy {
			return c.at(e.slot), nil
		}
		return c.at(e.slot), ed
	}
	s.cross(e.slot, sh, ed)
	if s.listening != 0 {
		s.note(Note{Kind: ComponentAdded, Entity: e, Type: c.Type(), Cause: Changed})
	}
	if s.busy > 0 {
		return c.at(e.slot), nil
	}
	return c.at(e.slot), &noCalls
}

// Remove takes a component from e, and reports whether e had it.
func (e Entity) Remove(nilPointer any) bool {
	sl := e.state()
	if sl == nil || sl.flags&dying != 0 {
		return false
	}
	s := e.realm.store
	c := e.realm.byPointer.find(keyOf(nilPointer))
	if c == nil {
		checkLookup(nilPointer)
		return false
	}
	if s.lock != 0 && s.refuses("Remove") {
		return false
	}
	sh := s.shapes[sl.shape]
	ed := s.columnEdge(sh, c)
	if ed.adds {
		return false
	}
	dropLater := false
	if s.mustQueue() {
		s.cross(e.slot, sh, ed)
		if s.listening != 0 {
			s.note(Note{Kind: ComponentRemoved, Entity: e, Type: c.Type(), Cause: Changed})
		}
		dropLater = s.pending()
	} else if s.crossUntold(sl, e.slot, sh, ed); len(ed.calls) > 0 {
		s.fire(ed.calls, e, Changed)
		// A hook may have given the component back.
		dropLater = s.unsettled() || e.realm.slots[e.slot].shape != ed.to.id
	}
	switch {
	case dropLater:
		s.removed, s.untidy = append(s.removed, columnSlot{c, e.slot}), true
	case c.isPlain(e.slot) && !c.pointers: // the usual case of drop, which is too large to inline
		*c.owner(e.slot) = 0
	default:
		s.drop(c, e.slot)
	}
	s.settle()
	return true
}
