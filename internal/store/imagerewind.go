package store

import "slices"

// Rewind makes s, which is at rest, what img is, which must fit. First the entities that img
// lacks die, and their hooks run on the old state. Then all is put back, between runs, and so
// do the hooks of whoever has joined or left a set by that. The cause is always Loaded.
// Private state ends as in img, whatever those hooks do to it.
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
	ws.tellOfRewrites(s, img)
	var heard bool
	s.Batch(func() {
		s.calls = append(s.calls, ws.heldBack...)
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
		heard = len(s.calls) > 0
		img.putAnnexes(s, heard) // after the joins, which trackers take note of
		between()
	})
	if heard {
		img.putPrivatesAgain(s)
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
	case fact.startsAsRegistered():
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
