package store

import "math"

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
	sh, mask := s.shapes[id], slotRun{first, n}.mask()
	for _, set := range sh.sets {
		set.leave(first>>6, mask, int(n))
	}
	word := s.words[first>>6]
	if word.sharesAll(sh) {
		clear(word.owners[first&pageMask:][:n])
	} else {
		for _, c := range sh.columns {
			clear(c.pages[first>>pageBits].owners[first&pageMask:][:n])
		}
	}
	if sh.pointers {
		s.zeroAll(sh, first, n)
	}
	if !s.holding() {
		word.vacate(mask)
		return
	}
	for i := range n {
		s.limbo = append(s.limbo, first+i)
	}
}
