package store

import "fmt"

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
	e.realm.store.CheckSerial("SetParent")
	return e.realm.store.setParent(e, parent)
}

func (s *Store) setParent(e, parent Entity) error {
	switch {
	case parent == e.Parent():
		return nil
	case parent == Entity{}:
		s.detach(e.slot)
		return nil
	case !parent.Alive():
		return fmt.Errorf("entity: %v cannot be the parent of %v: %w", parent, e, ErrDead)
	case parent.realm != e.realm:
		return fmt.Errorf("entity: %v cannot be the parent of %v: it is in another world", parent, e)
	case parent == e || e.isAncestorOf(parent):
		return fmt.Errorf("entity: %v cannot be the parent of %v: %w", parent, e, ErrCycle)
	}
	s.attach(e.slot, parent.slot)
	return nil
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
}

func (e Entity) isAncestorOf(other Entity) bool {
	if e.extra().first == none {
		return false
	}
	for other != e && other != (Entity{}) {
		other = other.Parent()
	}
	return other == e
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
	x.parent, x.prev, x.next, x.attached = none, none, none, 0
}

// ChildCursor walks the children that an entity had when the walk began, and
// still has. The hierarchy may change between steps.
type ChildCursor struct {
	parent       Entity
	next         link
	nextAttached uint64 // tells whether next is still the child it was
	until        uint64
}

// Children starts a walk.
func (e Entity) Children() ChildCursor {
	c := ChildCursor{parent: e, next: e.extra().first}
	if c.next != none {
		c.nextAttached, c.until = e.realm.store.extra(c.next.slot()).attached, e.realm.store.attached
	}
	return c
}

// Next returns the next child. A living parent does not list a dying child.
func (c *ChildCursor) Next() (Entity, bool) {
	if c.next == none || c.parent.state() == nil {
		return Entity{}, false
	}
	s, at := c.parent.realm.store, c.next
	if s.extra(at.slot()).attached != c.nextAttached {
		at = c.parent.extra().first
	}
	for ; at != none; at = s.extra(at.slot()).next {
		x, child := s.extra(at.slot()), s.entityAt(at.slot())
		if x.attached > c.until {
			break
		}
		if x.attached >= c.nextAttached && child.Alive() == c.parent.Alive() {
			if c.next = x.next; c.next != none {
				c.nextAttached = s.extra(c.next.slot()).attached
			}
			return child, true
		}
	}
	c.next = none
	return Entity{}, false
}
