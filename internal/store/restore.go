package store

import "slices"

// Empty destroys every entity of a store at rest, and then what the hooks of that
// spawn. Those last hooks can only destroy.
func (s *Store) Empty(cause Cause) {
	s.DestroyEach(s.Entities(), cause)
	s.lock |= chainCut
	s.DestroyEach(s.Entities(), cause)
	s.lock &^= chainCut
}

// Restore fills an empty store at rest from a checked snapshot, and runs the hooks.
// Every earlier handle is dead from then on.
func (s *Store) Restore(snap Snapshot, columns []ColumnState) {
	s.release()
	s.renew()
	s.restoreSlots(snap)

	shapes := make([]*shape, len(snap.Entities))
	for k, e := range snap.Entities {
		shapes[k] = s.restoreEntity(e)
	}
	for _, col := range columns {
		c := s.Column("loading", col.Type)
		for i, k := range col.Owners {
			e := s.entityAt(snap.Entities[k].Slot)
			c.claim(e.slot, e.gen)
			c.value(e.slot).Set(col.Values[i])
			if ed := s.columnEdge(shapes[k], c); ed.adds {
				shapes[k] = ed.to
			}
		}
	}
	s.restorePairs(&snap, shapes)
	for k, e := range snap.Entities {
		s.realm.slots[e.Slot].shape = shapes[k].id
		s.enter(s.entityAt(e.Slot), shapes[k], Loaded)
	}
	s.live = len(snap.Entities)
	if s.listening&PairAdded != 0 {
		s.noteLoadedPairs()
	}
	s.settle()
}

// renew starts another realm and forgets all pools.
func (s *Store) renew() {
	old := s.realm
	s.realm = &realm{store: s, byPointer: old.byPointer}
	old.slots = nil
	old.byPointer.init()
	for _, c := range s.columns {
		c.realm = s.realm
	}
	s.allocator = allocator{pools: map[string]*pool{}}
	s.initShapes()
}

func (s *Store) restoreSlots(snap Snapshot) {
	for len(s.realm.slots) < len(snap.Generations) {
		s.addSlotPage()
	}
	s.nextWord = snap.NextWord
	for _, state := range snap.Pools {
		p := &pool{loadedAs: append([]string{}, state.Components...)}
		slices.Sort(p.loadedAs)
		s.loadedPools = append(s.loadedPools, p)
		for _, w := range state.Words {
			s.giveWord(p, w)
		}
	}
	for i, gen := range snap.Generations {
		s.realm.slots[i].gen = gen
		if word := s.words[i>>6]; gen == 0 && word.pool != nil {
			word.occupy(1 << (i & 63))
		}
	}
}

// restoreEntity brings back all but the components, and returns the shape without those.
func (s *Store) restoreEntity(e EntityState) *shape {
	s.words[e.Slot>>6].occupy(1 << (e.Slot & 63))
	s.realm.slots[e.Slot].layer = min(e.Scene, s.topLayer)
	if e.Name != "" {
		s.needExtra(e.Slot).name, s.names[e.Name] = e.Name, e.Slot
	}
	for _, child := range e.Children {
		s.attach(child, e.Slot)
	}
	if e.Tags == nil && !e.Inactive {
		return s.empty
	}
	var tags tagSet
	for _, tag := range e.Tags {
		if !tags.has(tag) {
			tags = tags.toggled(tag)
		}
	}
	sh := s.intern(&shape{tags: s.tagSets.intern(tags), inactive: e.Inactive})
	sh.tags.reach(e.Slot, e.Slot+1)
	return sh
}

// adoptPool returns the loaded pool of these components, or else a new one.
func (s *Store) adoptPool(columns []*Column) *pool {
	if len(s.loadedPools) > 0 {
		names := s.poolNames(columns)
		if i := slices.IndexFunc(s.loadedPools, func(p *pool) bool { return slices.Equal(p.loadedAs, names) }); i >= 0 {
			p := s.loadedPools[i]
			s.loadedPools = slices.Delete(s.loadedPools, i, i+1)
			p.columns, p.loadedAs = columns, nil
			return p
		}
	}
	return &pool{columns: columns}
}
