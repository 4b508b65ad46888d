package store

import (
	"cmp"
	"reflect"
	"slices"
)

// A loop over pairs calls Ties, and visits those that the walk shows. After each it asks
// whether the walk is outdated; if so, it goes on with what After returns. The index
// knows nothing of it, so it may end in any way, and run on any goroutine.

// Walk is the state of a loop over pairs.
type Walk struct {
	relation     *relation
	began, clock uint64 // the relation's clock at the start, and when the ties were fetched
	shown        tieState
}

// Ties starts a loop over the pairs in which e is on the given side.
//
// Pairs that have ended are shown to the hooks that hear of an entity leaving: when e is
// dying, or is a source with no target left.
func (e Entity) Ties(nilPointer any, side Side) ([]Tie, Walk) {
	sl := e.state()
	if sl == nil {
		return nil, Walk{}
	}
	r := e.realm.store.findRelation(keyOf(nilPointer))
	if r == nil {
		checkRelation("Target, Targets or Sources", nilPointer)
		return nil, Walk{}
	}
	l := r.list(side, e.slot)
	if l.live == 0 && (side == AsSource || sl.flags&dying != 0) {
		return r.tiesOf(l), Walk{r, r.clock, r.clock, tieEnded}
	}
	return r.ties[l.block+l.first : l.block+l.end], Walk{r, r.clock, r.clock, tieLive}
}

// Shows reports whether the loop must visit t.
func (w Walk) Shows(t *Tie) bool { return t.state <= w.shown }

// Outdated reports whether the ties may have changed or moved.
func (w Walk) Outdated() bool { return w.clock != w.relation.clock }

// After returns what is left of e's ties after the one with the given order.
func (w Walk) After(e Entity, side Side, order uint64) ([]Tie, Walk) {
	if e.state() == nil {
		return nil, w
	}
	r := w.relation
	w.clock = r.clock
	return r.tiesBetween(r.list(side, e.slot), order, w.began), w
}

// Order returns when the pair began.
func (t *Tie) Order() uint64 { return t.order }

// Other returns the entity that t ties e to.
func (t *Tie) Other(e Entity) Entity { return Entity{e.realm, t.slot, t.gen} }

// TieValue returns the value of t's pair. The walk must be over the relation R.
func TieValue[R any](w Walk, t *Tie) *R { return pairValue[R](w.relation, t.pair) }

// Pair is a pair of any relation.
type Pair struct {
	Source, Target Entity
	// Value is the stored one, and can be set. Its type is the relation.
	Value reflect.Value

	order uint64
}

// Pairs returns the pairs whose source is e, and that have not ended, as Store.Pairs does.
func (e Entity) Pairs() []Pair {
	if !e.Alive() {
		return nil
	}
	return e.realm.store.Pairs([]Entity{e})
}

// Pairs returns the pairs of the given sources, which must differ, that have not ended. They
// come relation by relation, each in the order of relating. So to relate them, or copies of
// them, in this order gives every source and every target its order again.
func (s *Store) Pairs(sources []Entity) (pairs []Pair) {
	for _, r := range s.allRelations() {
		first := len(pairs)
		for _, e := range sources {
			if !e.In(s) {
				continue
			}
			for _, t := range r.tiesOf(r.list(AsSource, e.slot)) {
				if t.state == tieLive {
					pairs = append(pairs, Pair{e, t.Other(e), r.value(t.pair), t.order})
				}
			}
		}
		slices.SortFunc(pairs[first:], func(a, b Pair) int { return cmp.Compare(a.order, b.order) })
	}
	return pairs
}
