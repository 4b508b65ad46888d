package store

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
)

// RelationState is the pairs of one relation, in the order of relating. Sources and Targets
// are indices into Snapshot.Entities.
type RelationState struct {
	Type             reflect.Type
	Sources, Targets []uint32
	Values           []reflect.Value
}

// snapshotPairs returns the pairs that have both their entities in snap.
func (s *Store) snapshotPairs(snap *Snapshot) (states []RelationState) {
	if s.relations == nil {
		return nil
	}
	entities, places := make([]Entity, len(snap.Entities)), make([]uint32, len(snap.Generations)) // from 1
	for k, e := range snap.Entities {
		entities[k], places[e.Slot] = s.entityAt(e.Slot), uint32(k+1)
	}
	for _, p := range s.Pairs(entities) {
		if places[p.Target.slot] == 0 {
			continue
		}
		if len(states) == 0 || states[len(states)-1].Type != p.Value.Type() {
			states = append(states, RelationState{Type: p.Value.Type()})
		}
		state := &states[len(states)-1]
		state.Sources, state.Targets = append(state.Sources, places[p.Source.slot]-1), append(state.Targets, places[p.Target.slot]-1)
		state.Values = append(state.Values, p.Value)
	}
	return states
}

// restorePairs brings back the pairs, and adds their markers to the shapes of snap's entities.
func (s *Store) restorePairs(snap *Snapshot, shapes []*shape) {
	for _, state := range snap.Relations {
		r := s.findRelation(keyOf(nilPointerTo(state.Type)))
		if r == nil {
			r = s.addRelation(nilPointerTo(state.Type))
		}
		for i, k := range state.Sources {
			from, to := s.entityAt(snap.Entities[k].Slot), s.entityAt(snap.Entities[state.Targets[i]].Slot)
			if r.list(AsSource, from.slot).live == 0 {
				shapes[k] = s.withMarker(r, from.slot, shapes[k])
			}
			p := r.newPair()
			r.value(p).Set(state.Values[i])
			s.tiePair(r, p, from, to)
		}
	}
}

// noteLoadedPairs announces every pair.
func (s *Store) noteLoadedPairs() {
	for _, p := range s.Pairs(s.Entities()) {
		s.note(Note{Kind: PairAdded, Cause: Loaded, Entity: p.Source, Other: p.Target.ID(), Type: Type{p.Value.Type()}})
	}
}

// PairHolder returns a function that tells whether an address lies inside the value of a pair.
func (s *Store) PairHolder() func(address uintptr) bool {
	var spans [][2]uintptr
	for _, r := range s.allRelations() {
		for _, array := range r.arrays {
			if size := r.typ.Size(); size > 0 {
				spans = append(spans, [2]uintptr{array.Pointer(), array.Pointer() + pairPageSize*size})
			}
		}
	}
	slices.SortFunc(spans, func(a, b [2]uintptr) int { return cmp.Compare(a[0], b[0]) })
	return func(address uintptr) bool {
		i := sort.Search(len(spans), func(i int) bool { return spans[i][1] > address })
		return i < len(spans) && spans[i][0] <= address
	}
}
