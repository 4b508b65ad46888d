package store

import (
	"fmt"
	"math/bits"
)

// lowRun returns where the lowest run of set bits in mask starts, its length,
// and mask without it.
func lowRun(mask uint64) (start, n uint32, rest uint64) {
	start = uint32(bits.TrailingZeros64(mask))
	n = uint32(bits.TrailingZeros64(^(mask >> start)))
	return start, n, mask & (mask + 1<<start)
}

// SpawnMany makes n entities from a prefab as one change. If setup is not nil,
// it sees each of them before any hook does.
func (s *Store) SpawnMany(n int, p *Prefab, setup func(int, Entity)) {
	if n < 0 {
		panic(fmt.Sprintf("entity: SpawnMany got the count %d; pass 0 or more", n))
	}
	if s.refuses("SpawnMany") {
		return
	}
	if !p.check("SpawnMany").isFlat() {
		s.spawnTrees(n, p, setup)
		return
	}
	sh := s.findRecipe("SpawnMany", p.parts).shape
	s.release()
	acrossWords := setup == nil // the IDs of what setup spawns depend on the length of a run
	s.Batch(func() {
		for done := 0; done < n; {
			first, count := s.spawnRun(sh, p.parts, uint32(min(n-done, pageSize)), acrossWords)
			if setup != nil {
				for k := range count {
					setup(done+int(k), s.entityAt(first+k))
				}
			}
			done += int(count)
		}
	})
}

// takeRun occupies up to most of a pool's next slots, from its hot word on, as far as they are
// adjacent and lie in one page, or else in that word.
func (s *Store) takeRun(word *slotWord, most uint32, acrossWords bool) (first, n uint32) {
	p := word.pool
	bit, _, _ := lowRun(word.vacant)
	first = word.first | bit
	for w := word; ; w = p.words[w.index+1] {
		if !w.triedSharing {
			s.share(w)
		}
		_, length, _ := lowRun(w.vacant)
		length = min(length, most-n)
		w.occupy(slotRun{first + n, length}.mask())
		if n += length; n == most || !acrossWords || !p.goesOnAt(w, first+n) {
			return first, n
		}
	}
}

// goesOnAt reports whether slot i is vacant, and starts the pool's word after w in the same page.
func (p *pool) goesOnAt(w *slotWord, i uint32) bool {
	if int(w.index)+1 == len(p.words) || i&pageMask == 0 {
		return false
	}
	next := p.words[w.index+1]
	return next.first == i && next.vacant&1 != 0
}

// spawnRun makes up to most entities in adjacent slots.
func (s *Store) spawnRun(sh *shape, parts []any, most uint32, acrossWords bool) (first, n uint32) {
	s.findVacancy(sh.pool)
	word := sh.pool.hot
	// A page that share has just made holds zeros, and a prefab writes each column only once.
	blank := !word.triedSharing && s.share(word)
	first, n = s.takeRun(word, most, acrossWords)
	s.live += int(n)
	sh.tags.reach(first, first+n)

	slots, id, layer, timeline := s.realm.slots[first:][:n], sh.id, s.spawnLayer(), s.timeline
	if word.owners != nil {
		owners := word.owners[first&pageMask:][:len(slots)]
		for k := range slots {
			slots[k].shape, slots[k].layer, slots[k].timeline, owners[k] = id, layer, timeline, slots[k].gen
		}
	} else {
		for k := range slots {
			slots[k].shape, slots[k].layer, slots[k].timeline = id, layer, timeline
		}
		claimRun(sh.columns, first, slots)
	}
	for k, part := range parts {
		if c := s.byValue.find(keyOf(part)); c != nil && !c.pointers && !c.isLarge() {
			c.repeat(*dataOf(&part), first, n, blank)
		} else if _, isTag := part.(Tag); !isTag {
			for i := range n {
				s.stamp(s.entityAt(first+i), parts[k:k+1])
			}
		}
	}

	if s.heard(sh) {
		for i := range n {
			s.enter(s.entityAt(first+i), sh, Spawned)
		}
		return first, n
	}
	for _, set := range sh.sets {
		for i := first; i < first+n; {
			r := slotRun{i, min(first+n-i, leftInBlock(i, 64))}
			set.join(i>>6, r.mask(), int(r.n))
			i += r.n
		}
	}
	return first, n
}

// claimRun gives the small ones among columns to the new entities in slots, which start at first.
func claimRun(columns []*Column, first uint32, slots []slot) {
	var gens []uint32 // the first column's owners, which are faster to copy than the slots'
	for _, c := range columns {
		if c.isLarge() {
			continue
		}
		c.prepare(first)
		owners := c.pages[first>>pageBits].owners[first&pageMask:][:len(slots)]
		if gens != nil {
			copy(owners, gens)
			continue
		}
		for k := range slots {
			owners[k] = slots[k].gen
		}
		gens = owners
	}
}

// heard reports whether any hook or listener would hear of an entity of shape
// sh coming or going.
func (s *Store) heard(sh *shape) bool {
	for _, set := range sh.sets {
		if set.hooks != nil {
			return true
		}
	}
	return s.listening&fastPathKinds != 0
}
