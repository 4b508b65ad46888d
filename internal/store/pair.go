package store

import (
	"fmt"
	"reflect"
)

// As for components, the functions here take a nil *R to name the relation R.

// Relate adds the pair of from and to, or overwrites its value.
func Relate[R any](from, to Entity, v R) *R {
	if r, p := from.relate((*R)(nil), to); p != 0 {
		*pairValue[R](r, p) = v
		if s := from.realm.store; s.unsettled() {
			p = s.settlePair(r, from, to)
		}
		if p != 0 {
			return pairValue[R](r, p)
		}
	}
	scratch := new(R)
	*scratch = v
	return scratch
}

// settlePair ends a change that made a pair, and returns its number, unless a hook has ended it.
func (s *Store) settlePair(r *relation, from, to Entity) uint32 {
	if s.settle(); from.state() == nil || to.state() == nil {
		return 0
	}
	return r.find(r.list(AsSource, from.slot), from.slot, to.slot)
}

// relate makes a pair, or finds it, and returns its number; 0 if the write is ignored.
// Settle once the value is written.
func (e Entity) relate(nilPointer any, to Entity) (*relation, uint32) {
	if !e.Alive() || !to.Alive() {
		checkRelation("Relate", nilPointer)
		return nil, 0
	}
	if e.realm != to.realm {
		panic(fmt.Sprintf("entity: Relate got %v and %v, which are in different worlds; relate entities of one world", e, to))
	}
	s := e.realm.store
	frozen := s.lock != 0 && s.refuses("Relate")
	r := s.findRelation(keyOf(nilPointer))
	if r == nil {
		r = s.addRelation(nilPointer)
	}
	var p uint32
	out := r.list(AsSource, e.slot)
	marked := out.live > 0
	if out.held > 0 {
		if p = r.find(out, e.slot, to.slot); p != 0 && r.pairs[p].state == tieLive {
			return r, p
		}
	}
	if frozen {
		return nil, 0
	}
	if r.exclusive && out.held > 0 {
		s.replacePair(r, r.tiesOf(out)[out.end-1].pair)
	}
	if p != 0 { // it has ended while hooks are pending, and keeps its address
		r.remove(p)
	} else {
		if len(s.relations.limbo) > 0 && !s.holding() {
			s.emptyPairLimbo()
		}
		p = r.newPair()
	}
	s.tiePair(r, p, e, to)
	if !marked {
		s.toggleMarker(r, e.slot)
	}
	if s.listening&PairAdded != 0 {
		s.notePair(PairAdded, r, p, Changed)
	}
	return r, p
}

func (s *Store) tiePair(r *relation, p uint32, from, to Entity) {
	r.begin(p, from, to)
	s.realm.slots[from.slot].flags |= hasPairs
	s.realm.slots[to.slot].flags |= hasPairs
}

// replacePair ends p, the latest pair of an exclusive source, for another.
func (s *Store) replacePair(r *relation, p uint32) {
	switch r.pairs[p].state {
	case tieLive:
		s.endPair(r, p, tieReplaced)
	case tieEnded:
		r.end(p, tieReplaced)
	}
}

// Unrelate ends the pair of e and to, and reports whether there was one.
func (e Entity) Unrelate(nilPointer any, to Entity) bool {
	if !e.Alive() {
		return false
	}
	s := e.realm.store
	if s.lock != 0 && s.refuses("Unrelate") || !to.In(s) {
		return false
	}
	r := s.findRelation(keyOf(nilPointer))
	if r == nil {
		checkRelation("Unrelate", nilPointer)
		return false
	}
	out := r.list(AsSource, e.slot)
	p := r.find(out, e.slot, to.slot)
	if p == 0 || r.pairs[p].state != tieLive {
		return false
	}
	if out.live == 1 {
		s.toggleMarker(r, e.slot)
	}
	s.endPair(r, p, tieEnded)
	s.settle()
	return true
}

// endPair ends a pair of two living entities. If no hook could read it, it goes at once.
func (s *Store) endPair(r *relation, p uint32, state tieState) {
	if s.listening&PairRemoved != 0 {
		s.notePair(PairRemoved, r, p, Changed)
	}
	if s.pending() {
		s.keepForHooks(r, p, state)
	} else {
		s.dropPair(r, p)
	}
}

func (s *Store) keepForHooks(r *relation, p uint32, state tieState) {
	r.end(p, state)
	s.relations.ended, s.untidy = append(s.relations.ended, pairRef{r, p}), true
}

// dropEndedPairs runs once no hook is pending. It passes over what has begun again.
func (s *Store) dropEndedPairs() {
	for _, at := range s.relations.ended {
		if state := at.relation.pairs[at.pair].state; state != tieLive && state != tieGone {
			s.dropPair(at.relation, at.pair)
		}
	}
	s.relations.ended = s.relations.ended[:0]
}

func (s *Store) dropPair(r *relation, p uint32) {
	if r.remove(p); s.holding() {
		s.relations.limbo = append(s.relations.limbo, pairRef{r, p})
	} else {
		r.free(p)
	}
}

func (r *relation) free(p uint32) {
	if r.pointers {
		r.value(p).SetZero()
	}
	r.recycle(p)
}

// releasePairs frees the values that were held back. Nobody may be using them.
func (s *Store) releasePairs() {
	if s.relations != nil {
		s.relations.release()
	}
}

func (s *Store) emptyPairLimbo() {
	for _, at := range s.relations.limbo {
		at.relation.free(at.pair)
	}
	s.relations.limbo = s.relations.limbo[:0]
}

func (s *Store) notePair(kind NoteKind, r *relation, p uint32, cause Cause) {
	slot := r.pairs[p].slot
	s.note(Note{Kind: kind, Cause: cause, Entity: s.entityAt(slot[AsSource]), Other: s.entityAt(slot[AsTarget]).ID(), Type: Type{r.typ}})
}

// findPair returns the pair of e and to, also one that hooks may still read, or 0.
func (e Entity) findPair(nilPointer any, to Entity) (*relation, uint32) {
	if e.realm != to.realm || e.state() == nil || to.state() == nil {
		return nil, 0
	}
	r := e.realm.store.findRelation(keyOf(nilPointer))
	if r == nil {
		checkRelation("Pair", nilPointer)
		return nil, 0
	}
	return r, r.find(r.list(AsSource, e.slot), e.slot, to.slot)
}

// PairOf returns the value of the pair of from and to, or nil.
func PairOf[R any](from, to Entity) *R {
	if r, p := from.findPair((*R)(nil), to); p != 0 {
		return pairValue[R](r, p)
	}
	return nil
}

// RelateValue is Relate for the relation that is v's type. It returns the stored value,
// which can be set, or the zero Value where Relate returns a scratch pointer.
func (e Entity) RelateValue(to Entity, v reflect.Value) reflect.Value {
	if r, p := e.relate(nilPointerTo(v.Type()), to); p != 0 {
		r.value(p).Set(v)
		if p = e.realm.store.settlePair(r, e, to); p != 0 {
			return r.value(p)
		}
	}
	return reflect.Value{}
}
