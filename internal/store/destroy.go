package store

// Destroy ends e and its children.
func (e Entity) Destroy(cause Cause) {
	if sl := e.state(); sl != nil && sl.flags&dying == 0 {
		s := e.realm.store
		if s.lock != 0 {
			s.CheckSerial("Destroy")
		}
		s.doom(e.slot, cause)
		s.settle()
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
	s.doomed = append(s.doomed, i)
	sh := s.shapes[sl.shape]
	for _, set := range sh.sets {
		set.leave(i>>6, 1<<(i&63))
		if set.hooks != nil {
			set.words[i>>6].died |= 1 << (i & 63)
			s.calls = append(s.calls, call{set: set, slot: i, cause: cause, last: true})
		}
	}
	if s.listening != 0 {
		e := s.entityAt(i)
		s.noteParts(e, sh, s.empty, ComponentRemoved, TagRemoved, cause)
		s.note(Note{Kind: EntityDestroyed, Entity: e, Cause: cause})
	}
}

// bury ends the dying entity in slot i.
func (s *Store) bury(i uint32) {
	sl := &s.realm.slots[i]
	for _, c := range s.shapes[sl.shape].columns {
		s.drop(c, i)
	}
	if sl.flags&hasExtra != 0 {
		s.clearExtra(i)
	}
	s.recycle(i)
}
