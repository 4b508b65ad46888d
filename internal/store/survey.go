package store

import (
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// This file has what only an inspector asks of a store.

// Select yields living entities in slot order. It shows sieve one entity for each combination of
// components, relations, tags and the active flag, and gets the test for all that have it, or nil
// for none of them. The loop may change only the values of components.
func (s *Store) Select(sieve func(sample Entity) (test func(Entity) bool)) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		asked, tests := make([]bool, len(s.shapes)), make([]func(Entity) bool, len(s.shapes))
		for i, sl := range s.realm.slots {
			if sl.shape == 0 || sl.flags&dying != 0 {
				continue
			}
			e := Entity{s.realm, uint32(i), sl.gen}
			if !asked[sl.shape] {
				asked[sl.shape], tests[sl.shape] = true, sieve(e)
			}
			if test := tests[sl.shape]; test != nil && test(e) && !yield(e) {
				return
			}
		}
	}
}

// HasType reports whether e has the component t or, if t is what [Related] returns, a target.
func (e Entity) HasType(t reflect.Type) bool {
	return slices.ContainsFunc(e.shape().columns, func(c *Column) bool { return c.typ == t })
}

// Kinds returns, for each column, how many of the combinations that entities were spawned with have it.
func (s *Store) Kinds() map[*Column]int {
	kinds := map[*Column]int{}
	for _, p := range s.pools {
		for _, c := range p.columns {
			kinds[c]++
		}
	}
	return kinds
}

// Demand returns, for each column, how many sets require it.
func (s *Store) Demand() map[*Column]int {
	demand := map[*Column]int{}
	for set := range s.sets.all {
		for _, c := range set.filter.required {
			demand[c]++
		}
	}
	return demand
}

// Relations returns those that have ever had a pair, by name.
func (s *Store) Relations() (types []reflect.Type) {
	for _, r := range s.allRelations() {
		types = append(types, r.typ)
	}
	return types
}

// PairsOf returns, relation by relation, at most limit of the pairs that have the living entity e
// on that side, and how many there are.
func (e Entity) PairsOf(side Side, limit int) (pairs []Pair, total int) {
	for _, r := range e.realm.store.allRelations() {
		list := r.list(side, e.slot)
		total += int(list.live)
		for _, t := range r.tiesOf(list) {
			if len(pairs) == limit {
				break
			}
			if t.state != tieLive {
				continue
			}
			p := Pair{e, t.other(e), r.value(t.pair), t.order}
			if side == AsTarget {
				p.Source, p.Target = p.Target, p.Source
			}
			pairs = append(pairs, p)
		}
	}
	return pairs, total
}

// AnyPair reports whether fits holds for the value of one of the living entity e's pairs of the relation t.
// It returns the first such target. Fits must change nothing.
func (e Entity) AnyPair(t reflect.Type, fits func(reflect.Value) bool) (target Entity, ok bool) {
	for _, r := range e.realm.store.allRelations() {
		if r.typ != t {
			continue
		}
		for _, tie := range r.tiesOf(r.list(AsSource, e.slot)) {
			if tie.state == tieLive && fits(r.value(tie.pair)) {
				return tie.other(e), true
			}
		}
	}
	return Entity{}, false
}

// ByAge orders the pairs of one relation as they were made.
func ByAge(a, b Pair) int { return cmp.Compare(a.order, b.order) }

// PairValue is [PairOf] for a relation that is known only at run time. In place of nil it returns
// the zero Value.
func (e Entity) PairValue(t reflect.Type, to Entity) reflect.Value {
	if r, p := e.findPair(nilPointerTo(t), to); p != 0 {
		return r.value(p)
	}
	return reflect.Value{}
}

// UnrelateType is Unrelate for a relation that is known only at run time.
func (e Entity) UnrelateType(t reflect.Type, to Entity) bool { return e.Unrelate(nilPointerTo(t), to) }

// NextSibling returns the child that follows e under its parent, or the zero Entity.
func (e Entity) NextSibling() Entity {
	if next := e.extra().next; next != none {
		return e.realm.store.entityAt(next.slot())
	}
	return Entity{}
}

// MoveBefore puts e, the last child of its parent, in front of next, if that is a sibling.
func (e Entity) MoveBefore(next Entity) {
	parent := e.Parent()
	if !parent.Alive() || next.Parent() != parent {
		return
	}
	for next != e && next != (Entity{}) {
		after := next.NextSibling()
		e.realm.store.attach(next.slot, parent.slot)
		next = after
	}
}

// SetsByOwner returns the sets of each owner, oldest first.
func (s *Store) SetsByOwner() map[*scope.Scope][]*Set {
	owned := map[*scope.Scope][]*Set{}
	for _, set := range slices.SortedFunc(maps.Keys(s.sets.all), func(a, b *Set) int { return cmp.Compare(a.born, b.born) }) {
		owned[set.owner] = append(owned[set.owner], set)
	}
	return owned
}

// Hooked reports whether the set drives a system's hooks.
func (set *Set) Hooked() bool { return set.rank != 0 }

// Query returns what the set follows. Do not change its tags.
func (set *Set) Query() Query {
	types := func(columns []*Column) (list []reflect.Type) {
		for _, c := range columns {
			list = append(list, c.typ)
		}
		return list
	}
	f := &set.filter
	return Query{types(f.required), types(f.excluded), types(f.anyOf), f.tags, f.excludedTags}
}
