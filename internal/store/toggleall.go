package store

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// slotRun is adjacent slots of one word.
type slotRun struct{ first, n uint32 }

func (r slotRun) mask() uint64 { return (1<<r.n - uint64(1)) << (r.first & 63) }

// AddAll gives every member the component v, or overwrites the one it has, as one change.
func AddAll[T any](set *Set, v T) {
	s := set.store
	if s.refuses("AddAll") {
		return
	}
	c := s.realm.byPointer.find(keyOf((*T)(nil)))
	if c == nil {
		c = s.Column("AddAll", reflect.TypeFor[T]())
	}
	for r := set.addToRun(0, c); r.n > 0; r = set.addToRun(r.first+r.n, c) {
		list := values[T](c, r.first, r.n)
		for k := range list {
			list[k] = v
		}
		for i := r.first; c.pointers && i < r.first+r.n; i++ {
			clone.Detach(c.value(i))
		}
	}
	s.settle()
}

// addToRun gives c to the next like members from slot at on, all but its values.
func (set *Set) addToRun(at uint32, c *Column) slotRun {
	s := set.store
	r, sh := set.likeRun(at, c.blockLen())
	if r.n == 0 {
		return r
	}
	if ed := s.columnEdge(sh, c); ed.adds {
		if !c.isPlain(r.first) {
			c.prepare(r.first)
		}
		slots, id := s.realm.slots[r.first:][:r.n], ed.to.id
		owners := c.pages[r.first>>pageBits].owners[r.first&pageMask:][:len(slots)]
		for k := range slots {
			slots[k].shape, owners[k] = id, slots[k].gen
		}
		s.flipRun(r, s.flips(sh, ed), ComponentAdded, c)
	}
	return r
}

// RemoveAll takes a component from every member that has it, as one change.
func (set *Set) RemoveAll(nilPointer any) {
	s := set.store
	c := s.realm.byPointer.find(keyOf(nilPointer))
	if c == nil {
		checkLookup(nilPointer)
	}
	if s.refuses("RemoveAll") || c == nil {
		return
	}
	s.runs = s.runs[:0]
	for r, sh := set.likeRun(0, pageSize); r.n > 0; r, sh = set.likeRun(r.first+r.n, pageSize) {
		if ed := s.columnEdge(sh, c); !ed.adds {
			slots, id := s.realm.slots[r.first:][:r.n], ed.to.id
			for k := range slots {
				slots[k].shape = id
			}
			s.flipRun(r, s.flips(sh, ed), ComponentRemoved, c)
			s.runs = append(s.runs, r)
		}
	}
	for _, r := range s.runs {
		s.dropRun(c, r)
	}
	s.settle()
}

// dropRun ends the components of r, once no hook is pending.
func (s *Store) dropRun(c *Column, r slotRun) {
	switch {
	case s.pending():
		for i := range r.n {
			s.removed = append(s.removed, columnSlot{c, r.first + i})
		}
		s.untidy = true
	case c.pointers:
		for i := range r.n {
			s.drop(c, r.first+i)
		}
	default:
		s.drop(c, r.first) // ends any sharing of the page's owners
		clear(c.pages[r.first>>pageBits].owners[r.first&pageMask:][:r.n])
	}
}

// likeRun returns the next adjacent members from slot at on that have one shape, within
// a word and a block of so many.
func (set *Set) likeRun(at, blockLen uint32) (slotRun, *shape) {
	first, mask := set.SeekWord(at, set.version)
	if mask == 0 {
		return slotRun{}, nil
	}
	bit, n, _ := lowRun(mask)
	first |= bit
	slots := set.store.realm.slots[first:][:min(n, leftInBlock(first, blockLen))]
	return slotRun{first, countAlike(slots)}, set.store.shapes[slots[0].shape]
}

// countAlike returns how many slots from the first on have its shape.
func countAlike(slots []slot) uint32 {
	id, rest := slots[0].shape, slots
	for len(rest) >= 4 && (rest[0].shape^id)|(rest[1].shape^id)|(rest[2].shape^id)|(rest[3].shape^id) == 0 {
		rest = rest[4:]
	}
	for len(rest) > 0 && rest[0].shape == id {
		rest = rest[1:]
	}
	return uint32(len(slots) - len(rest))
}

// flipRun makes the entities of r, which have one shape and have gained or lost c, join or leave sets.
func (s *Store) flipRun(r slotRun, sets []*Set, kind NoteKind, c *Column) {
	heard := s.listening&kind != 0
	for _, set := range sets {
		if set.holds(r.first) {
			set.leave(r.first>>6, r.mask(), int(r.n))
		} else {
			set.join(r.first>>6, r.mask(), int(r.n))
		}
		heard = heard || set.hooks != nil
	}
	for i := r.first; heard && i < r.first+r.n; i++ {
		for _, set := range sets {
			set.tell(i, Changed)
		}
		s.note(Note{Kind: kind, Entity: s.entityAt(i), Type: c.Type(), Cause: Changed})
	}
}
