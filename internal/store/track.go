package store

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Query says which entities a set holds.
type Query struct {
	Required, Excluded, AnyOf []reflect.Type
	Tags, ExcludedTags        []string
}

// filter is a query with its types resolved.
type filter struct {
	required, excluded, anyOf []*Column
	tags, excludedTags        []string
}

func (s *Store) compile(q Query) filter {
	columns := func(types []reflect.Type) []*Column {
		list := make([]*Column, len(types))
		for i, t := range types {
			list[i] = s.Column("a query", t)
		}
		return list
	}
	return filter{columns(q.Required), columns(q.Excluded), columns(q.AnyOf), slices.Clone(q.Tags), slices.Clone(q.ExcludedTags)}
}

func (f *filter) matches(sh *shape) bool {
	return !sh.inactive &&
		!slices.ContainsFunc(f.required, func(c *Column) bool { return !sh.has(c) }) &&
		!slices.ContainsFunc(f.tags, func(tag string) bool { return !sh.hasTag(tag) }) &&
		!slices.ContainsFunc(f.excluded, sh.has) &&
		!slices.ContainsFunc(f.excludedTags, sh.hasTag) &&
		(len(f.anyOf) == 0 || slices.ContainsFunc(f.anyOf, sh.has))
}

// byRank is the order of hooks: by system, then by the age of the set.
func byRank(a, b *Set) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.born, b.born)) }

// Track returns a set that follows q until it is released or owner closes. A
// rank above 0 reserves it for hooks, which run in the order of rank.
func (s *Store) Track(q Query, owner *scope.Scope, rank uint64) *Set {
	s.CheckSerial("Track")
	set := &Set{store: s, filter: s.compile(q), blockLen: pageSize, rank: rank, born: s.setsVersion, owner: owner}
	s.sets.add(set)
	s.populate(set)
	set.link = owner.Defer(set.End)
	return set
}

// withSet returns a list in hook order with set put in or taken out. While a hook runs it
// leaves the old list as it was, since the hook may have been called from it.
func (s *Store) withSet(list []*Set, set *Set, in bool) []*Set {
	i, found := slices.BinarySearchFunc(list, set, byRank)
	if in == found {
		return list
	}
	if s.cause != 0 && i < len(list) {
		list = slices.Clone(list)
	}
	if in {
		return slices.Insert(list, i, set)
	}
	return slices.Delete(list, i, i+1)
}

// populate brings the shapes and the members of set in line with its filter.
func (s *Store) populate(set *Set) {
	s.setsVersion++
	for _, c := range set.filter.required {
		set.blockLen = min(set.blockLen, c.blockLen())
	}
	shapes := s.shapesOf(&set.filter)
	from, to := uint32(0), uint32(len(s.realm.slots))
	if set.n == 0 && (len(shapes) == 0 || len(set.filter.tags) > 0) {
		from, to = to, 0
	}
	s.matching = grown(s.matching, len(s.shapes))
	for _, sh := range shapes {
		s.matching[sh.id], sh.sets = true, s.withSet(sh.sets, set, true)
		from, to = min(from, sh.tags.from), max(to, sh.tags.to)
	}
	for i := from; i < min(to, uint32(len(s.realm.slots))); i++ { // a rewind may have left fewer slots
		if sl := s.realm.slots[i]; (s.matching[sl.shape] && sl.flags&dying == 0) != set.holds(i) {
			set.flip(i, Changed)
		}
	}
	for _, sh := range shapes {
		s.matching[sh.id] = false
	}
}

// withdraw takes set out of the index and the shapes. Its members stay.
func (s *Store) withdraw(set *Set) {
	s.sets.remove(set)
	for _, sh := range s.shapesOf(&set.filter) {
		sh.sets = s.withSet(sh.sets, set, false)
	}
}

// Requery changes the query of a set. Its hooks hear who joins and leaves.
func (set *Set) Requery(q Query) {
	s := set.store
	if set.ended || s.refuses("changing a query") {
		return
	}
	changed := s.compile(q)
	s.withdraw(set)
	set.filter = changed
	set.version++ // a loop may be reading its handles from a column that is no longer required
	s.sets.add(set)
	s.populate(set)
	s.settle()
}

// Watch starts the set's hooks, and tells them of the present members.
func (set *Set) Watch(hooks *Hooks) {
	set.hooks = hooks
	set.store.setsVersion++
	set.tellAll(Changed)
	set.store.settle()
}

func (set *Set) tellAll(cause Cause) {
	for w := set.nextWord(0); w != noWord; w = set.nextWord(w + 1) {
		for mask := set.words[w].in; mask != 0; mask &= mask - 1 {
			set.tell(w<<6|uint32(bits.TrailingZeros64(mask)), cause)
		}
	}
}

// Release is End for users, who may not end a set that has hooks.
func (set *Set) Release() {
	if set.rank != 0 && !set.ended {
		panic("entity: Release on a set that drives a system's hooks; remove the system instead")
	}
	set.End()
}

// End empties the set for good. Its hooks hear each member leave.
func (set *Set) End() {
	if set.ended {
		return
	}
	s := set.store
	s.CheckSerial("Release")
	set.ended = true
	set.link.Cancel()
	for _, t := range set.trackers {
		t.end()
	}
	set.trackers, set.sortRooms = nil, nil
	s.setsVersion++
	s.withdraw(set)
	set.tellAll(Teardown)
	for w := set.nextWord(0); w != noWord; w = set.nextWord(w + 1) {
		set.leave(w, set.words[w].in, bits.OnesCount64(set.words[w].in))
	}
	s.settle()
}

// Rerank gives sets new ranks, by their old ones, in a store at rest.
func (s *Store) Rerank(ranks map[uint64]uint64) {
	for set := range s.sets.all {
		if rank, ok := ranks[set.rank]; ok {
			set.rank = rank
		}
	}
	for _, sh := range s.shapes[1:] {
		slices.SortFunc(sh.sets, byRank)
	}
	s.setsVersion++
}
