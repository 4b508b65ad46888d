package store

import (
	"fmt"
	"math"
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
	sh := s.extend("SpawnMany", s.empty, p.parts)
	s.release()
	s.Batch(func() {
		for done := 0; done < n; {
			first, count := s.spawnRun(sh, p.parts, uint32(min(n-done, 64)))
			if setup != nil {
				for k := range count {
					setup(done+int(k), s.entityAt(first+k))
				}
			}
			done += int(count)
		}
	})
}

// spawnRun makes up to most entities in adjacent slots of one word.
func (s *Store) spawnRun(sh *shape, parts []any, most uint32) (first, n uint32) {
	s.findVacancy(s.poolOf(sh))
	word := sh.pool.hot
	bit, n, _ := lowRun(word.vacant)
	first, n = word.first|bit, min(n, most)
	mask := (1<<n - uint64(1)) << bit
	word.occupy(mask)
	s.live += int(n)
	sh.tags.reach(first, first+n)

	var gens [64]uint32
	slots, id, layer := s.realm.slots[first:first+n], sh.id, s.spawnLayer()
	for k := range slots {
		slots[k].shape, slots[k].layer = id, layer
		gens[k&63] = slots[k].gen
	}
	for k, part := range parts {
		if c := s.byValue.find(keyOf(part)); c != nil && !c.pointers {
			copy(c.page(first).owners[first&pageMask:], gens[:n])
			c.write(first, part)
			c.repeat(first, int(n))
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
		set.join(first>>6, mask, int(n))
	}
	return first, n
}

// heard reports whether any hook or listener would hear of an entity of shape
// sh coming or going.
func (s *Store) heard(sh *shape) bool {
	for _, set := range sh.sets {
		if set.hooks != nil {
			return true
		}
	}
	return s.listening != 0
}

// DestroyAll ends every member, and their children, as one change.
func (set *Set) DestroyAll() {
	s := set.store
	s.CheckSerial("DestroyAll")
	unheard := !s.pending() && set.unheard()
	for w := set.nextWord(0); w != noWord; w = set.nextWord(w + 1) {
		for set.words[w].in != 0 {
			bit, n, _ := lowRun(set.words[w].in)
			if unheard {
				s.buryRun(w<<6|bit, n)
			} else {
				s.doom(w<<6|bit, Destroyed)
			}
		}
	}
	s.settle()
}

// unheard reports whether all members could go with no hook, listener, name, child
// or private state to see to, and so need no spell of dying.
func (set *Set) unheard() bool {
	s, checked := set.store, uint32(0)
	for w := set.nextWord(0); w != noWord; w = set.nextWord(w + 1) {
		for mask := set.words[w].in; mask != 0; {
			var bit, n uint32
			bit, n, mask = lowRun(mask)
			for _, sl := range s.realm.slots[w<<6|bit:][:n] {
				if sl.flags != 0 || sl.gen == math.MaxUint32 || sl.shape != checked && s.heard(s.shapes[sl.shape]) {
					return false
				}
				checked = sl.shape
			}
		}
	}
	return true
}

// buryRun ends the entity in slot first and as many of the next n-1, all in one
// word, as have its shape.
func (s *Store) buryRun(first, n uint32) {
	slots := s.realm.slots[first : first+n]
	id := slots[0].shape
	for k := range slots {
		if slots[k].shape != id {
			n = uint32(k)
			break
		}
		slots[k] = slot{gen: slots[k].gen + 1}
	}
	s.live -= int(n)
	mask := (1<<n - uint64(1)) << (first & 63)
	for _, set := range s.shapes[id].sets {
		set.leave(first>>6, mask, int(n))
	}
	for _, c := range s.shapes[id].columns {
		clear(c.pages[first>>pageBits].owners[first&pageMask:][:n])
		if c.pointers {
			for i := range n {
				s.zero(c, first+i)
			}
		}
	}
	if !s.holding() {
		s.words[first>>6].vacate(mask)
		return
	}
	for i := range n {
		s.limbo = append(s.limbo, first+i)
	}
}
