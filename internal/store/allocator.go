package store

import "math/bits"

// The allocator keeps like entities side by side. Each combination of
// components given to Spawn has a pool, which owns words of 64 slots and hands
// out its first vacant slot. Its whole state is therefore which pool owns each
// word and which slots are taken, and a save can bring that back.
type allocator struct {
	pools       map[string]*pool
	loadedPools []*pool // from a save, and not yet asked for
	words       []*slotWord
	nextWord    uint32 // in the page that small pools share; a multiple of pageWords when that is full

	poolMap       *poolMap // nil until an image asks, and after a pool has grown
	newestPoolMap *poolMap

	inFrame bool
	limbo   []uint32     // slots that may not be handed out yet
	stale   []columnSlot // removed values that may not be zeroed yet
	runs    []slotRun    // room for RemoveAll
}

type pool struct {
	columns  []*Column
	loadedAs []string    // the names of its components, while it is among loadedPools
	words    []*slotWord // in the order taken
	open     []uint64    // a bit for each of words that has a vacant slot
	first    int         // no element of open before this one is set
	hot      *slotWord   // the first of words with a vacant slot, if that is known
}

type slotWord struct {
	vacant uint64
	pool   *pool
	index  uint32 // in pool.words
	first  uint32 // its first slot

	owners       *[pageSize]uint32 // those that the columns of its pool share, or nil
	triedSharing bool
}

type columnSlot struct {
	column *Column
	slot   uint32
}

func (s *Store) poolOf(sh *shape) *pool {
	if sh.pool == nil {
		key := string(appendKey(nil, sh.columns))
		if s.pools[key] == nil {
			s.pools[key] = s.adoptPool(sh.columns)
		}
		sh.pool = s.pools[key]
	}
	return sh.pool
}

// findVacancy sets p.hot.
func (s *Store) findVacancy(p *pool) {
	for ; ; s.growPool(p) {
		for ; p.first < len(p.open); p.first++ {
			if open := p.open[p.first]; open != 0 {
				p.hot = p.words[p.first<<6+bits.TrailingZeros64(open)]
				return
			}
		}
	}
}

// growPool doubles a small pool, out of a shared page, so that a kind of entity
// with few members costs little. A large pool gets a page of its own.
func (s *Store) growPool(p *pool) {
	if len(p.words) >= pageWords {
		first := s.addSlotPage()
		for w := range uint32(pageWords) {
			s.giveWord(p, first+w)
		}
		return
	}
	for range max(1, len(p.words)) {
		if s.nextWord%pageWords == 0 {
			s.nextWord = s.addSlotPage()
		}
		s.giveWord(p, s.nextWord)
		s.nextWord++
	}
}

// addSlotPage adds a page of slots and returns its first word.
func (s *Store) addSlotPage() uint32 {
	first := len(s.words)
	words := new([pageWords]slotWord)
	for k := range words {
		words[k].first = uint32(first+k) << 6
		s.words = append(s.words, &words[k])
	}
	slots := s.realm.slots
	if cap(slots) < len(slots)+pageSize {
		slots = append(make([]slot, 0, max(pageSize, 2*len(slots))), slots...)
	}
	s.realm.slots = slots[:len(slots)+pageSize]
	fresh := (*[pageSize]slot)(s.realm.slots[len(slots):])
	for k := range fresh {
		fresh[k].gen = 1
	}
	return uint32(first)
}

func (s *Store) giveWord(p *pool, w uint32) {
	s.poolMap = nil
	word := s.words[w]
	word.pool, word.index = p, uint32(len(p.words))
	p.words = append(p.words, word)
	p.open = grown(p.open, (len(p.words)+63)/64)
	word.vacate(^uint64(0))
}

// occupy marks slots as taken.
func (w *slotWord) occupy(mask uint64) {
	if w.vacant &^= mask; w.vacant == 0 {
		w.pool.open[w.index>>6] &^= 1 << (w.index & 63)
		w.pool.hot = nil
	}
}

// vacate marks slots, at least one, as free to hand out.
func (w *slotWord) vacate(mask uint64) {
	if p := w.pool; w.vacant == 0 {
		p.open[w.index>>6] |= 1 << (w.index & 63)
		p.first, p.hot = min(p.first, int(w.index>>6)), nil
	}
	w.vacant |= mask
}

// holding reports whether somebody may still be using a pointer to what is
// removed now: a system in this frame, or the sender of an event.
func (s *Store) holding() bool { return s.inFrame || s.rt.Emits > 0 }

// drop ends the component in slot i, and lets go of what it pointed at.
func (s *Store) drop(c *Column, i uint32) {
	if c.pages[i>>pageBits].shared {
		c.prepare(i)
	}
	*c.owner(i) = 0
	if c.pointers {
		s.zero(c, i)
	}
}

func (s *Store) zero(c *Column, i uint32) {
	if s.holding() {
		s.stale = append(s.stale, columnSlot{c, i})
	} else {
		c.value(i).SetZero()
	}
}

// BeginFrame makes removed components keep their values and their slots until EndFrame.
// It first frees what an earlier emit held back, as a save in between would have.
func (s *Store) BeginFrame() {
	s.release()
	s.inFrame = true
}

// EndFrame frees what was removed during the frame.
func (s *Store) EndFrame() {
	s.inFrame = false
	s.release()
}

// release frees what was held back, unless somebody may still be using it.
func (s *Store) release() {
	if s.holding() {
		return
	}
	s.releasePairs()
	for _, at := range s.stale {
		if *at.column.owner(at.slot) == 0 {
			at.column.value(at.slot).SetZero()
		}
	}
	for _, i := range s.limbo {
		s.words[i>>6].vacate(1 << (i & 63))
	}
	s.stale, s.limbo = s.stale[:0], s.limbo[:0]
}
