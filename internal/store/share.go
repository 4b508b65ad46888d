package store

import "slices"

// While all the entities of a page have the components that they were spawned with, those
// columns' owners are the same. So the columns share one array, and a spawn or a death is one
// write however many components there are. The first change that would make them differ gives
// each column a copy, for good.

// wordsOfPage returns the words of slot i's page.
func (s *Store) wordsOfPage(i uint32) []*slotWord {
	return s.words[i>>pageBits*pageWords:][:pageWords]
}

// share sets word.owners, if the columns of its pool can share theirs in its page. It reports
// whether it made their pages, whose values are then all zero.
func (s *Store) share(word *slotWord) (made bool) {
	word.triedSharing = true
	for _, other := range s.wordsOfPage(word.first) {
		if other.pool == word.pool && other.owners != nil {
			word.owners = other.owners
			return false
		}
	}
	columns := word.pool.columns
	if len(columns) == 0 || slices.ContainsFunc(columns, func(c *Column) bool { return c.isLarge() || c.hasPage(word.first) }) {
		return false
	}
	word.owners = new([pageSize]uint32)
	for _, c := range columns {
		c.addPage(word.first, word.owners, true)
	}
	return true
}

// unshare ends the sharing of owners, in slot i's page. That array is never written again,
// since a loop may still be reading it.
func (s *Store) unshare(i uint32, owners *[pageSize]uint32) {
	for _, word := range s.wordsOfPage(i) {
		if word.owners == owners {
			word.owners = nil
		}
	}
	for _, c := range s.columns {
		if !c.hasPage(i) || c.pages[i>>pageBits].owners != owners {
			continue
		}
		pg := &c.pages[i>>pageBits]
		pg.owners, pg.shared, pg.plain = new(*owners), false, true
	}
}

// claimAll gives the components of its pool to a new entity in a word that has no owners.
func (s *Store) claimAll(word *slotWord, i, gen uint32) {
	if !word.triedSharing {
		if s.share(word); word.owners != nil {
			word.owners[i&pageMask] = gen
			return
		}
	}
	for _, c := range word.pool.columns {
		if !c.isPlain(i) {
			c.prepare(i)
		}
		*c.owner(i) = gen
	}
}

// sharesAll reports whether word.owners stands for all the components of an entity of shape sh.
func (word *slotWord) sharesAll(sh *shape) bool { return word.owners != nil && word.pool == sh.pool }
