package store

import (
	"cmp"
	"fmt"
	"slices"
)

// Parent returns e's parent, or the zero Entity.
func (e Entity) Parent() Entity {
	if parent := e.extra().parent; parent != none {
		return e.realm.store.entityAt(parent.slot())
	}
	return Entity{}
}

// SetParent makes e the last child of parent. The zero Entity detaches it.
func (e Entity) SetParent(parent Entity) error {
	if !e.Alive() {
		return fmt.Errorf("entity: setting the parent of %v: %w", e, ErrDead)
	}
	s, former := e.realm.store, e.Parent()
	s.CheckSerial("SetParent")
	err := s.reparent(e, parent)
	if s.listening&ParentChanged != 0 {
		s.noteParent(e, former, Changed)
		s.settle()
	}
	return err
}

// setParent is for a ChildOf among the parts of e. Store.noteParts announces the change.
func (s *Store) setParent(e, parent Entity) error {
	if s.listening&ParentChanged != 0 && s.adopted.child != e {
		s.adopted = adoption{e, e.Parent()}
	}
	return s.reparent(e, parent)
}

func (s *Store) reparent(e, parent Entity) error {
	switch {
	case parent == e.Parent():
		return nil
	case parent == Entity{}:
		s.detach(e.slot)
		s.tellOfParent(e)
		return nil
	case !parent.Alive():
		return fmt.Errorf("entity: %v cannot be the parent of %v: %w", parent, e, ErrDead)
	case parent.realm != e.realm:
		return fmt.Errorf("entity: %v cannot be the parent of %v: it is in another world", parent, e)
	case parent == e || e.isAncestorOf(parent):
		return fmt.Errorf("entity: %v cannot be the parent of %v: %w", parent, e, ErrCycle)
	}
	s.attach(e.slot, parent.slot)
	s.tellOfParent(e)
	return nil
}

// WatchParents calls fn for each entity that gets another parent or none, until the owner
// of the running code ends.
func (s *Store) WatchParents(fn func(Entity)) {
	s.CheckSerial("WatchParents")
	s.parentWatchers = append(s.parentWatchers, &fn)
	s.rt.Owner().Defer(func() {
		s.parentWatchers = slices.DeleteFunc(s.parentWatchers, func(other *func(Entity)) bool { return other == &fn })
	})
}

func (s *Store) tellOfParent(e Entity) {
	for _, fn := range s.parentWatchers {
		(*fn)(e)
	}
}

func (s *Store) attach(child, parent uint32) {
	x, p := s.needExtra(child), s.needExtra(parent)
	s.detach(child)
	s.attached++
	x.parent, x.prev, x.attached = linkTo(parent), p.last, s.attached
	if p.last == none {
		p.first = linkTo(child)
	} else {
		s.extra(p.last.slot()).next = linkTo(child)
	}
	p.last = linkTo(child)
	if s.outline != nil {
		s.outline.note(kinChange{place{p.last, x.attached}, x.parent, true})
	}
}

// isAncestorOf climbs from other, but no more steps than e has descendants, so that
// hanging a small thing on a long chain costs little.
func (e Entity) isAncestorOf(other Entity) bool {
	s := e.realm.store
	for below := e.extra().first; below != none && other != (Entity{}); below = s.nextBelow(e.slot, below.slot()) {
		if other = other.Parent(); other == e {
			return true
		}
	}
	return false
}

// nextBelow returns what follows slot i in a walk of root's descendants, parents first.
func (s *Store) nextBelow(root, i uint32) link {
	if first := s.extra(i).first; first != none {
		return first
	}
	for ; i != root; i = s.extra(i).parent.slot() {
		if next := s.extra(i).next; next != none {
			return next
		}
	}
	return none
}

func (s *Store) detach(i uint32) {
	x := s.extra(i)
	if x.parent == none {
		return
	}
	if x.prev == none {
		s.extra(x.parent.slot()).first = x.next
	} else {
		s.extra(x.prev.slot()).next = x.next
	}
	if x.next == none {
		s.extra(x.parent.slot()).last = x.prev
	} else {
		s.extra(x.next.slot()).prev = x.prev
	}
	if s.outline != nil {
		s.outline.note(kinChange{place{linkTo(i), x.attached}, x.parent, false})
	}
	x.parent, x.prev, x.next, x.attached = none, none, none, 0
}

// ChildCursor walks the children that an entity had when the walk began, and
// still has. The hierarchy may change between steps.
type ChildCursor struct {
	parent Entity
	next   place
	last   place // the child of the latest step
	anchor place // the latest that outlasted its step; the walk goes on from it if next has left
	until  uint64
}

// place is a child, and when it was attached, which tells whether it still is.
type place struct {
	link     link
	attached uint64
}

func (s *Store) placeOf(l link) place {
	if l == none {
		return place{}
	}
	return place{l, s.extra(l.slot()).attached}
}

func (s *Store) stillThere(p place) bool { return p.link != none && s.placeOf(p.link) == p }

// Children starts a walk.
func (e Entity) Children() ChildCursor {
	c := ChildCursor{parent: e}
	if first := e.extra().first; first != none {
		c.next, c.until = e.realm.store.placeOf(first), e.realm.store.attached
	}
	return c
}

// Next returns the next child. A living parent does not list a dying child.
func (c *ChildCursor) Next() (Entity, bool) {
	if c.next.link == none || c.parent.state() == nil {
		return Entity{}, false
	}
	s, at, living := c.parent.realm.store, c.next.link, c.parent.Alive()
	if s.stillThere(c.last) {
		c.anchor = c.last
	}
	if !s.stillThere(c.next) {
		if at = c.parent.extra().first; s.stillThere(c.anchor) {
			at = c.anchor.link
		}
	}
	for ; at != none; at = s.extra(at.slot()).next {
		if living && s.isDying(at) {
			at = s.lastDying(at)
			continue
		}
		x := s.extra(at.slot())
		if x.attached > c.until {
			break
		}
		if x.attached >= c.next.attached {
			c.last, c.next = s.placeOf(at), s.placeOf(x.next)
			return s.entityAt(at.slot()), true
		}
	}
	c.next = place{}
	return Entity{}, false
}

func (s *Store) isDying(l link) bool { return s.realm.slots[l.slot()].flags&dying != 0 }

// lastDying returns the end of the row of dying siblings that starts at from. It notes
// the answer, since each of them may have a hook that asks. The note holds, because the
// dying keep their places until all are buried together.
func (s *Store) lastDying(from link) (last link) {
	for at := from; at != none && s.isDying(at); at = s.extra(last.slot()).next {
		last = cmp.Or(s.extra(at.slot()).dyingUntil, at)
	}
	if s.lock&inParallel == 0 {
		s.extra(from.slot()).dyingUntil = last
	}
	return last
}
