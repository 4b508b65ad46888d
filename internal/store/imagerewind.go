package store

import "slices"

// Rewind makes s, which is at rest, what img is, which must fit. First the entities that img
// lacks die, and their hooks run on the old state. Then all is put back, between runs, and so
// do the hooks of whoever has joined or left a set by that. The cause is always Loaded.
func Rewind(s *Store, img *Image, between func()) {
	s.release()
	s.timeline++
	ws := workshopOf(s)
	ws.endStrangers(s, img)
	if s.poolMap != img.poolMap {
		s.remapPools(img.poolMap)
		ws.compare(s, img)
	}
	ws = workshopOf(s) // a hook may have used a new type
	s.Batch(func() {
		img.heap.Restore() // first, since a pointer may lead into a component
		ws.putKin(s, img)
		ws.putSlots(s, img)
		ws.putValues(s, img)
		ws.putRelations(s, img)
		for _, i := range ws.revived {
			s.enter(s.entityAt(i), s.shapes[s.realm.slots[i].shape], Loaded)
		}
		ws.tellOfKin(s)
		ws.tellOfNewPairs(s)
		img.putAnnexes(s) // after the joins, which trackers take note of
		between()
	})
}

// numbersShapesAs reports whether a shape has the same number in the image as in s, which holds until a sweep.
func (img *Image) numbersShapesAs(s *Store) bool { return img.shapes[s.empty.id] == s.empty }

// compare lists the slots that may not be as in img.
func (ws *workshop) compare(s *Store, img *Image) {
	list, sameNumbers := ws.differing[:0], img.numbersShapesAs(s)
	for w := range s.words {
		live, saved := (*[64]slot)(s.realm.slots[64*w:]), img.word(w)
		if sameNumbers && *live == *saved {
			continue
		}
		for k := range live {
			if !sameNumbers || live[k] != saved[k] {
				list = append(list, uint32(w<<6|k))
			}
		}
	}
	ws.differing = list
}

// endStrangers destroys the entities that img lacks, and then what the hooks of that spawn.
// Those last hooks can only destroy. It leaves ws.differing true.
func (ws *workshop) endStrangers(s *Store, img *Image) {
	ws.tellOfLostPairs(s, img)
	for {
		ws.compare(s, img)
		isStranger := func(i uint32) bool { return s.entityAt(i).Alive() && !img.has(i) }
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
		spareSources(s)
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

// putSlots makes the slots what they are in img. The revived have yet to join their sets.
func (ws *workshop) putSlots(s *Store, img *Image) {
	ws.revived = ws.revived[:0]
	for _, i := range ws.differing {
		live, saved, word := &s.realm.slots[i], img.slot(i), s.words[i>>6]
		switch {
		case saved.shape == 0:
			live.gen = saved.gen
		case live.shape == 0:
			ws.revive(s, i, saved, ws.shapeFor(s, img, saved, s.empty))
		default:
			from := s.shapes[live.shape]
			ws.reshape(s, s.entityAt(i), from, ws.shapeFor(s, img, saved, from))
			s.entityAt(i).SetLayer(min(saved.layer, s.topLayer))
		}
		live.flags |= saved.flags & hasPairs
		if bit := uint64(1) << (i & 63); word.pool != nil && live.isFree() != (word.vacant&bit != 0) {
			if live.isFree() {
				word.vacate(bit)
			} else {
				word.occupy(bit)
			}
		}
	}
}

// shapeFor returns the shape of a saved slot, with the transient components of the shape now in place of its own.
func (ws *workshop) shapeFor(s *Store, img *Image, saved *slot, now *shape) *shape {
	sh := img.shapes[saved.shape]
	if !img.numbersShapesAs(s) {
		sh = s.intern(&shape{columns: sh.columns, tags: s.tagSets.intern(*sh.tags), inactive: sh.inactive})
	}
	for _, c := range sh.columns {
		if ws.columns[c.id].transient && !now.has(c) {
			sh = s.columnEdge(sh, c).to
		}
	}
	for _, c := range now.columns {
		if ws.columns[c.id].transient && !sh.has(c) {
			sh = s.columnEdge(sh, c).to
		}
	}
	return sh
}

func (ws *workshop) revive(s *Store, i uint32, saved *slot, sh *shape) {
	live := &s.realm.slots[i]
	live.gen, live.shape, live.layer, live.timeline = saved.gen, sh.id, min(saved.layer, s.topLayer), saved.timeline
	s.live++
	sh.tags.reach(i, i+1)
	lacks := func(c *Column) bool { return !sh.has(c) }
	if word := s.words[i>>6]; word.sharesAll(sh) || word.owners != nil && !slices.ContainsFunc(word.pool.columns, lacks) {
		word.owners[i&pageMask] = saved.gen // so that the claims leave them shared
	}
	for _, c := range sh.columns {
		ws.give(c, s.entityAt(i))
	}
	ws.revived = append(ws.revived, i)
}

// give has e own a component whose value is yet to be put back. Its transient fields start as after a load.
func (ws *workshop) give(c *Column, e Entity) {
	c.claim(e.slot, e.gen)
	switch fact := &ws.columns[c.id]; {
	case c.marker || fact.flat:
	case fact.entry != nil:
		c.value(e.slot).Set(fact.entry.New())
	default:
		c.value(e.slot).SetZero()
	}
}

// reshape moves a survivor to another shape. What it loses stays readable until no hook is pending.
func (ws *workshop) reshape(s *Store, e Entity, from, to *shape) {
	if from == to {
		return
	}
	for _, c := range from.columns {
		if !to.has(c) {
			s.removed, s.untidy = append(s.removed, columnSlot{c, e.slot}), true
		}
	}
	for _, c := range to.columns {
		if !from.has(c) {
			ws.give(c, e)
		}
	}
	if from.tags != to.tags {
		for tag := range from.tags.all {
			if !to.hasTag(tag) {
				s.keepTagForHooks(e.slot, tag)
			}
		}
	}
	s.move(e.slot, from, to, Loaded)
	if s.listening == 0 {
		return
	}
	s.noteParts(e, from, to, ComponentRemoved, TagRemoved, Loaded)
	s.noteParts(e, to, from, ComponentAdded, TagAdded, Loaded)
	if from.inactive != to.inactive {
		s.note(Note{Kind: ActiveChanged, Entity: e, Active: !to.inactive, Cause: Loaded})
	}
}

// putValues writes the components back, around those that survivors are losing.
func (ws *workshop) putValues(s *Store, img *Image) {
	ws.stash = ws.stash[:0]
	for _, at := range s.removed {
		if ws.columns[at.column.id].flat {
			ws.stash = append(ws.stash, bytesAt(at.column.at(at.slot), at.column.size)...)
		}
	}
	for id := range img.columns {
		c, sh := img.columns[id].column, &img.columns[id].values
		for k, p := range sh.pieces {
			if p == nil {
				continue
			}
			if live := c.at(uint32(k * sh.kind.length)); sh.kind.flat {
				copy(bytesAt(live, sh.kind.bytes()), bytesAt(p.values, sh.kind.bytes()))
			} else {
				sh.kind.put(live, p)
			}
		}
	}
	stash := ws.stash
	for _, at := range s.removed {
		if ws.columns[at.column.id].flat {
			stash = stash[copy(bytesAt(at.column.at(at.slot), at.column.size), stash):]
		}
	}
}
