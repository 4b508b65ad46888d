package store

import (
	"cmp"
	"iter"
	"math"
	"reflect"
	"slices"
)

// entityType admits entity.Entity, so that its loops need no wrapper.
type entityType interface {
	~struct {
		realm     *realm
		slot, gen uint32
	}
}

// Walk yields the other entity and the value of each pair of R in which of is on the given
// side. The index knows nothing of a walk, so one may end in any way and run in a parallel loop.
//
// It inlines into the caller's range statement. The compiler does not do that for a plain
// function of a package that the caller has not imported, so a step calls none.
func Walk[R any, E entityType](of E, side Side) iter.Seq2[E, *R] {
	return func(yield func(E, *R) bool) {
		e := Entity(of)
		r, ties, shown, singly := e.ties((*R)(nil), side)
		if len(ties) == 0 {
			return
		}
		for began := r.clock; len(ties) > 0; {
			clock, order := r.clock, uint64(0)
			for k := range ties {
				t := &ties[k]
				if t.state > shown {
					continue
				}
				order = t.order
				if !yield(E(Entity{e.realm, t.slot, t.gen}), pairValue[R](r, t.pair)) {
					return
				}
				if r.clock != clock { // the ties may have moved
					break
				}
			}
			if r.clock == clock && !singly {
				return
			}
			if ties = e.tiesBetween(r, side, order, began); singly {
				ties = e.firstLive(ties)
			}
		}
	}
}

// ties returns those of e on one side, and the last state in which a walk shows one. Pairs
// that have ended are for the hooks that hear of e leaving: it is dying, or is a source
// with no target left. If nearly all have ended, it returns one tie, and the walk goes singly.
func (e Entity) ties(nilPointer any, side Side) (r *relation, ties []tie, shown tieState, singly bool) {
	sl := e.state()
	if sl == nil {
		return nil, nil, tieLive, false
	}
	if r = e.realm.store.findRelation(keyOf(nilPointer)); r == nil {
		checkRelation("Target, Targets or Sources", nilPointer)
		return nil, nil, tieLive, false
	}
	l := r.list(side, e.slot)
	if l.live == 0 && (side == AsSource || sl.flags&dying != 0) {
		return r, r.tiesOf(l), tieEnded, false
	}
	ties = r.ties[l.block+l.first : l.block+l.end]
	if nearlyAllEnded := l.live < l.held/32; nearlyAllEnded {
		return r, e.firstLive(ties), tieLive, true
	}
	return r, ties, tieLive, false
}

// firstLive cuts ties down to the first that is live, if any. It notes how far that was, since
// each of many pairs that ended together may have a hook that walks the list.
func (e Entity) firstLive(ties []tie) []tie {
	for len(ties) > 0 && ties[0].state != tieLive {
		n := 0
		for n < len(ties) && n <= math.MaxUint16 && ties[n].state != tieLive {
			n += 1 + int(ties[n].skip)
		}
		n = min(n, len(ties), 1+math.MaxUint16)
		if e.realm.store.lock&inParallel == 0 {
			ties[0].skip = uint16(n - 1)
		}
		ties = ties[n:]
	}
	return ties[:min(1, len(ties))]
}

// tiesBetween returns those of e that began after one time, and no later than another.
func (e Entity) tiesBetween(r *relation, side Side, after, until uint64) []tie {
	if e.state() == nil {
		return nil
	}
	byOrder := func(t tie, order uint64) int { return cmp.Compare(t.order, order) }
	ties := r.tiesOf(r.list(side, e.slot))
	from, _ := slices.BinarySearchFunc(ties, after+1, byOrder)
	to, _ := slices.BinarySearchFunc(ties, until+1, byOrder)
	return ties[from:to]
}

// other returns the entity that t ties e to.
func (t *tie) other(e Entity) Entity { return Entity{e.realm, t.slot, t.gen} }

// Pair is a pair of any relation.
type Pair struct {
	Source, Target Entity
	// Value is the stored one, and can be set. Its type is the relation.
	Value reflect.Value

	order uint64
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
					pairs = append(pairs, Pair{e, t.other(e), r.value(t.pair), t.order})
				}
			}
		}
		slices.SortFunc(pairs[first:], func(a, b Pair) int { return cmp.Compare(a.order, b.order) })
	}
	return pairs
}
