package store

import "slices"

// poolMap is which pool has each word of slots. It never changes, so images share it. A pool
// takes its words in rising order, so that is all of the allocator that the slots do not say.
type poolMap struct {
	pools    []*pool // by word
	nextWord uint32
}

func (s *Store) currentPoolMap() *poolMap {
	if s.poolMap == nil && s.isTrue(s.newestPoolMap) { // a rollback has led to the same again
		s.poolMap = s.newestPoolMap
	}
	if s.poolMap == nil {
		s.poolMap = &poolMap{pools: make([]*pool, len(s.words)), nextWord: s.nextWord}
		for w, word := range s.words {
			s.poolMap.pools[w] = word.pool
		}
		s.newestPoolMap = s.poolMap
	}
	return s.poolMap
}

func (s *Store) isTrue(m *poolMap) bool {
	samePool := func(word *slotWord, p *pool) bool { return word.pool == p }
	return m != nil && m.nextWord == s.nextWord && slices.EqualFunc(s.words, m.pools, samePool)
}

// remapPools hands the words out as in m. Every living entity must be in a word that keeps its pool.
func (s *Store) remapPools(m *poolMap) {
	for _, word := range s.words {
		if p := word.pool; p != nil {
			p.words, p.open, p.first, p.hot = p.words[:0], p.open[:0], 0, nil
		}
	}
	for len(s.words) < len(m.pools) {
		s.addSlotPage()
	}
	clear(s.realm.slots[64*len(m.pools):])
	s.words, s.realm.slots = s.words[:len(m.pools)], s.realm.slots[:64*len(m.pools)]
	for w, p := range m.pools {
		word := s.words[w]
		if word.pool != p {
			word.owners, word.triedSharing = nil, false
		}
		if word.pool, word.vacant = nil, 0; p == nil {
			continue
		}
		s.giveWord(p, uint32(w))
		for k, sl := range s.realm.slots[64*w:][:64] {
			if !sl.isFree() {
				word.occupy(1 << k)
			}
		}
	}
	s.nextWord, s.poolMap = m.nextWord, m
}

// isFree reports whether the slot may be handed out, in a store that holds nothing back.
func (sl slot) isFree() bool { return sl.shape == 0 && sl.gen != 0 }
