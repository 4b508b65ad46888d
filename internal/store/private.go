package store

import "slices"

// privateTable is a [Private] of any type, as the store sees it.
type privateTable struct {
	// flag is set in the slot of an entity that may have a value, which spares a death a
	// visit to every table. It is 0 until the first value.
	flag uint16
	drop func(slot uint32)
}

// Private is one owner's state for each entity. The store drops an entity's as it buries
// the entity, so what is in a slot always belongs to the entity that is there.
type Private[T any] struct {
	store *Store
	pages []*privatePage[T]
	table privateTable
	entry *annexEntry
	ended bool
}

// privatePageSize is smaller than a column's, since private state tends to be large and rare.
const privatePageSize = 256

type privatePage[T any] struct {
	owners [privatePageSize]uint32 // as in a column
	values [privatePageSize]T
}

// NewPrivate returns an empty table, which ends with the owner of the running code.
func NewPrivate[T any](s *Store) *Private[T] {
	s.CheckSerial("NewPrivate")
	p := &Private[T]{store: s}
	p.table.drop = p.drop
	p.entry = s.addAnnex(p, "private state", s.rt.Owner())
	p.entry.private = true
	s.rt.Owner().Defer(func() {
		s.dropAnnex(p.entry)
		p.pages, p.ended = nil, true
		s.privates = slices.DeleteFunc(s.privates, func(other *privateTable) bool { return other == &p.table })
	})
	return p
}

// LeaveOut keeps p out of images.
func (p *Private[T]) LeaveOut() *Private[T] {
	p.entry.transient = true
	return p
}

// LeaveUncompared keeps p out of digests and diffs.
func (p *Private[T]) LeaveUncompared() *Private[T] {
	p.entry.notCompared = true
	return p
}

// enrol gives a table the lowest flag that is free, or else the shared one.
func (s *Store) enrol(table *privateTable) {
	taken := uint16(firstPrivate - 1)
	for _, other := range s.privates {
		taken |= other.flag &^ sharedPrivate
	}
	table.flag = (taken + 1) &^ taken
	s.privates = append(s.privates, table)
}

// Get returns e's value, or nil.
func (p *Private[T]) Get(e Entity) *T {
	if i := uint(e.slot / privatePageSize); i < uint(len(p.pages)) && e.realm == p.store.realm {
		if page := p.pages[i]; page != nil && page.owners[e.slot%privatePageSize] == e.gen {
			return &page.values[e.slot%privatePageSize]
		}
	}
	return nil
}

// Ensure returns e's value, which it makes if need be. If e cannot have one, it
// returns a scratch value.
func (p *Private[T]) Ensure(e Entity) *T {
	if v := p.Get(e); v != nil {
		return v
	}
	if p.ended || !e.In(p.store) {
		return new(T)
	}
	p.store.CheckSerial("making private state")
	i := int(e.slot / privatePageSize)
	if p.pages = grown(p.pages, i+1); p.pages[i] == nil {
		p.pages[i] = new(privatePage[T])
	}
	if p.table.flag == 0 {
		p.store.enrol(&p.table)
	}
	e.state().flags |= p.table.flag
	p.pages[i].owners[e.slot%privatePageSize] = e.gen
	return &p.pages[i].values[e.slot%privatePageSize]
}

// Remove drops e's value, if it has one.
func (p *Private[T]) Remove(e Entity) {
	if p.Get(e) != nil {
		p.store.CheckSerial("dropping private state")
		p.drop(e.slot)
		e.state().flags &^= p.table.flag &^ sharedPrivate
	}
}

// Clear drops all values.
func (p *Private[T]) Clear() {
	p.store.CheckSerial("dropping private state")
	p.pages = nil
}

func (p *Private[T]) drop(slot uint32) {
	if i := int(slot / privatePageSize); i < len(p.pages) && p.pages[i] != nil && p.pages[i].owners[slot%privatePageSize] != 0 {
		p.pages[i].owners[slot%privatePageSize], p.pages[i].values[slot%privatePageSize] = 0, *new(T)
	}
}

// dropAttached ends what the entity in slot i has outside the columns.
func (s *Store) dropAttached(i uint32) {
	if s.realm.slots[i].flags&hasExtra != 0 {
		s.clearExtra(i)
	}
	flags := s.realm.slots[i].flags
	if flags < firstPrivate {
		return
	}
	for _, table := range s.privates {
		if flags&table.flag != 0 {
			table.drop(i)
		}
	}
}
