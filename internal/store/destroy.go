package store

// Destroy ends e and its children.
func (e Entity) Destroy(cause Cause) {
	sl := e.state()
	if sl == nil || sl.flags&dying != 0 {
		return
	}
	s := e.realm.store
	if s.mustQueue() || s.lock != 0 || sl.flags&(hasExtra|hasPairs) != 0 {
		s.CheckSerial("Destroy")
		s.doom(e.slot, cause)
		s.settle()
		return
	}
	// With no child, no pair and nothing queued, the hooks can run straight away.
	sl.flags |= dying
	s.live--
	sh := s.shapes[sl.shape]
	for _, set := range sh.sets {
		set.leave(e.slot>>6, 1<<(e.slot&63), 1)
	}
	if sh.version != s.setsVersion {
		s.renewCalls(sh)
	}
	if len(sh.deaths) > 0 {
		s.fire(sh.deaths, e, cause)
	}
	if s.unsettled() {
		s.doomed = append(s.doomed, e.slot)
		s.conclude()
	} else {
		s.bury(e.slot, sh)
	}
}

// DestroyEach ends the entities, and their children, as one change.
func (s *Store) DestroyEach(entities []Entity, cause Cause) {
	s.CheckSerial("destroying entities")
	for _, e := range entities {
		if e.Alive() {
			s.doom(e.slot, cause)
		}
	}
	s.settle()
}

// doom makes the entity in slot root and its descendants dying, children
// first. It does not recurse, since a hierarchy may be a very long chain.
func (s *Store) doom(root uint32, cause Cause) {
	if s.realm.slots[root].flags&hasExtra == 0 {
		s.doomOne(root, cause)
		return
	}
	for i := s.firstLeaf(root); ; {
		if s.realm.slots[i].flags&dying == 0 {
			s.doomOne(i, cause)
		}
		if i == root {
			return
		}
		if x := s.extra(i); x.next != none {
			i = s.firstLeaf(x.next.slot())
		} else {
			i = x.parent.slot()
		}
	}
}

// firstLeaf follows first children down from slot i. It stops at a dying
// entity, whose descendants are dying already.
func (s *Store) firstLeaf(i uint32) uint32 {
	for s.realm.slots[i].flags&dying == 0 && s.extra(i).first != none {
		i = s.extra(i).first.slot()
	}
	return i
}

func (s *Store) doomOne(i uint32, cause Cause) {
	sl := &s.realm.slots[i]
	sl.flags |= dying
	s.live--
	s.doomed, s.untidy = append(s.doomed, i), true
	sh := s.shapes[sl.shape]
	for _, set := range sh.sets {
		set.leave(i>>6, 1<<(i&63), 1)
		if set.hooks != nil {
			set.words[i>>6].died |= 1 << (i & 63)
			set.words[i>>6].untold ^= 1 << (i & 63)
			s.calls = append(s.calls, call{set: set, slot: i, cause: cause, last: true})
		}
	}
	if sl.flags&hasPairs != 0 {
		s.relations.doom(i, cause)
	}
	if s.listening != 0 {
		e := s.entityAt(i)
		s.noteParts(e, sh, s.empty, ComponentRemoved, TagRemoved, cause)
		s.note(Note{Kind: EntityDestroyed, Entity: e, Cause: cause})
	}
}

// bury ends the dying entity in slot i. A slot that has run out of generations is
// never used again, so that no stale handle can come back to life.
func (s *Store) bury(i uint32, sh *shape) {
	word := s.words[i>>6]
	if word.sharesAll(sh) {
		word.owners[i&pageMask] = 0
	} else {
		for _, c := range sh.columns {
			*c.owner(i) = 0
		}
	}
	if sh.pointers {
		s.zeroAll(sh, i, 1)
	}
	sl := &s.realm.slots[i]
	if sl.flags&^dying != 0 {
		s.dropAttached(i)
	}
	switch *sl = (slot{gen: sl.gen + 1}); {
	case sl.gen == 0:
	case s.holding():
		s.limbo = append(s.limbo, i)
	default:
		word.vacate(1 << (i & 63))
	}
}

// zeroAll lets go of what the components of n entities of shape sh point at.
func (s *Store) zeroAll(sh *shape, first, n uint32) {
	for _, c := range sh.columns {
		for i := first; c.pointers && i < first+n; i++ {
			s.zero(c, i)
		}
	}
}
