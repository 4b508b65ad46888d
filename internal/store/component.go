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
	c := e.realm.byPointer.find(keyOf(nilPointer))
	if c == nil {
		checkLookup(nilPointer)
		return nil
	}
	if p := uint(e.slot >> pageBits); p < uint(len(c.pages)) && c.pages[p].owners[e.slot&pageMask] == e.gen {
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
	if p, s := e.attach((*T)(nil)); p != nil {
		*typed[T](p) = v
		if s == nil {
			return typed[T](p)
		}
		// If a hook takes the component away, another entity may soon have its place.
		if s.drain(); e.find((*T)(nil)) != nil {
			return typed[T](p)
		}
	}
	scratch := new(T)
	*scratch = v
	return scratch
}

// attach makes room for a component and returns its place, or nil if e ignores
// the write. If a store comes back too, drain it once the value is written.
func (e Entity) attach(nilPointer any) (address, *Store) {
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
	if ed := s.columnEdge(sh, c); ed.adds {
		if !c.hasPage(e.slot) { // Column.page, which is too large to inline
			c.addPage(e.slot)
		}
		*c.owner(e.slot) = e.gen
		s.cross(e.slot, sh, ed)
		if s.listening != 0 {
			s.note(Note{Kind: ComponentAdded, Entity: e, Type: c.Type(), Cause: Changed})
		}
		if s.busy == 0 && s.unsettled() {
			return c.at(e.slot), s
		}
	}
	return c.at(e.slot), nil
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
	s.cross(e.slot, sh, ed)
	if s.listening != 0 {
		s.note(Note{Kind: ComponentRemoved, Entity: e, Type: c.Type(), Cause: Changed})
	}
	if s.pending() {
		s.removed, s.untidy = append(s.removed, columnSlot{c, e.slot}), true
	} else {
		s.drop(c, e.slot)
	}
	s.settle()
	return true
}
