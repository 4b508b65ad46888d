package store

import "slices"

// A death ends the entity's pairs at once. What that means for their sources waits for the
// end of the change, when it is known who else dies: a source that goes too must leave its
// sets by its death, and DestroyAll must not see its members change.

// bereft is a source whose target has died.
type bereft struct {
	relation *relation
	slot     uint32
	cause    Cause
	last     bool // it has no target left
}

// endPairsOf ends the pairs of the entity in slot i, which has just begun to die.
func (s *Store) endPairsOf(i uint32, cause Cause) {
	rs := s.relations
	for _, r := range rs.all {
		for side := range Side(2) {
			for l := r.list(side, i); l.live > 0; {
				t := r.ties[l.block+l.first]
				s.notePair(PairRemoved, r, t.pair, cause)
				if s.keepForHooks(r, t.pair, tieEnded); side == AsSource {
					continue
				}
				if last := r.list(AsSource, t.slot).live == 0; last || r.dependent {
					rs.bereft = append(rs.bereft, bereft{r, t.slot, cause, last})
				}
			}
		}
	}
}

// mourn destroys the sources that depend on the dead, and theirs in turn, and takes the
// markers from those that live on without a target. A teardown spares some dependents,
// so whoever begins one lists the others.
func (s *Store) mourn() {
	rs := s.relations
	for k := 0; k < len(rs.bereft); k++ {
		b := rs.bereft[k]
		if b.relation.dependent && b.cause != Teardown && s.entityAt(b.slot).Alive() {
			s.doom(b.slot, b.cause)
		}
	}
	for _, b := range rs.bereft {
		if b.last && s.entityAt(b.slot).Alive() {
			s.toggleMarker(b.relation, b.slot)
		}
	}
	rs.bereft = rs.bereft[:0]
}

// HasDependents reports whether a dependent relation has ever had a pair.
func (s *Store) HasDependents() bool {
	return slices.ContainsFunc(s.allRelations(), func(r *relation) bool { return r.dependent })
}

// EachDependent calls visit, which must change nothing, for each source that depends on target.
func (s *Store) EachDependent(target Entity, visit func(Entity)) {
	for _, r := range s.allRelations() {
		if !r.dependent {
			continue
		}
		for _, t := range r.tiesOf(r.list(AsTarget, target.slot)) {
			if t.state == tieLive {
				visit(t.other(target))
			}
		}
	}
}
