package store

// The first part of a rewind ends what the image lacks and whose hooks need the old state.

// endStrangers destroys the entities that img lacks, and then what the hooks of that spawn.
// Those last hooks can only destroy. It leaves ws.differing true.
func (ws *workshop) endStrangers(s *Store, img *Image) {
	isStranger := func(i uint32) bool { return s.entityAt(i).Alive() && !img.has(i) }
	ws.heldBack = ws.heldBack[:0]
	for {
		ws.compare(s, img)
		for _, i := range ws.differing {
			if s.realm.slots[i].flags&hasExtra != 0 && isStranger(i) {
				s.freeSurvivors(i, img)
			}
		}
		for _, i := range ws.differing {
			if isStranger(i) {
				s.doom(i, Loaded)
			}
		}
		if s.relations != nil {
			workshopOf(s).endLostPairs(s, img)
		}
		heard, empty := len(s.calls) > 0, s.empty
		s.settle()
		s.lock &^= chainCut
		s.release()
		if swept := s.empty != empty; !heard && !swept {
			return
		}
		s.lock |= chainCut
	}
}

// freeSurvivors detaches the children that img has from the entity in slot i, which it lacks.
func (s *Store) freeSurvivors(i uint32, img *Image) {
	parent := s.entityAt(i)
	for at := parent.extra().first; at != none; {
		child := s.entityAt(at.slot())
		if at = child.extra().next; img.has(child.slot) {
			s.detach(child.slot)
			s.tellOfParent(child)
			s.noteParent(child, parent, Loaded)
		}
	}
}

// endLostPairs ends those of the survivors' pairs that img lacks and that a hook or a listener will
// want to read. The rest go when the index is put back.
func (ws *workshop) endLostPairs(s *Store, img *Image) {
	ws.spareSources(s)
	for _, r := range s.allRelations() {
		if ws.columns[r.marker.id].transient {
			continue
		}
		saved := img.pairsOf(r)
		for p := 1; s.listening&PairRemoved != 0 && p < len(r.pairs); p++ {
			if r.isLive(p) && !saved.keeps(r, p) {
				s.losePair(r, uint32(p))
			}
		}
		for _, i := range ws.differing {
			e := s.entityAt(i)
			if e.Alive() && e.shape().has(r.marker) && !img.shapes[img.slot(i).shape].has(r.marker) {
				ws.unmark(s, r, i)
			}
		}
	}
}

func (s *Store) losePair(r *relation, p uint32) {
	s.notePair(PairRemoved, r, p, Loaded)
	s.keepForHooks(r, p, tieEnded)
}

// unmark takes its last pairs of r from the survivor in slot i. The sets that it joins by
// that hear of it only once all is put back.
func (ws *workshop) unmark(s *Store, r *relation, i uint32) {
	for l := r.list(AsSource, i); l.live > 0; {
		s.losePair(r, r.ties[l.block+l.first].pair)
	}
	from := s.entityAt(i).shape()
	ed := s.columnEdge(from, r.marker)
	s.realm.slots[i].shape = ed.to.id
	for _, set := range s.flips(from, ed) {
		if set.flip(i, Loaded); set.hooks != nil && set.holds(i) {
			last := len(s.calls) - 1
			ws.heldBack, s.calls = append(ws.heldBack, s.calls[last]), s.calls[:last]
		}
	}
}

// spareSources keeps the deaths of a rewind from reaching the sources of the dead. The image says what
// becomes of those, and of their markers, unless the relation is transient.
func (ws *workshop) spareSources(s *Store) {
	for _, b := range s.relations.bereft {
		if b.last && ws.columns[b.relation.marker.id].transient && s.entityAt(b.slot).Alive() {
			ws.unmark(s, b.relation, b.slot)
		}
	}
	s.relations.bereft = s.relations.bereft[:0]
}
