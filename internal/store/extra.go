package store

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// extra is what only some entities have: a name, relatives, listeners.
type extra struct {
	name  string
	scope *scope.Scope

	parent, first, last, prev, next link
	dyingUntil                      link   // if set, it and its siblings up to that one are dying
	attached                        uint64 // when it got its parent
}

// link is a slot plus one, so that the zero value is none.
type link uint32

const none link = 0

func linkTo(i uint32) link  { return link(i + 1) }
func (l link) slot() uint32 { return uint32(l - 1) }

// The causes of refused changes.
var (
	ErrDead      = errors.New("the entity is dead")
	ErrNameTaken = errors.New("the name is taken")
	ErrCycle     = errors.New("an entity cannot be its own ancestor")
)

// noExtra is what an entity without one reads. It is never written.
var noExtra extra

func (s *Store) extra(i uint32) *extra { return &s.extras[i>>6][i&63] }

func (e Entity) extra() *extra {
	if sl := e.state(); sl != nil && sl.flags&hasExtra != 0 {
		return e.realm.store.extra(e.slot)
	}
	return &noExtra
}

func (s *Store) needExtra(i uint32) *extra {
	s.extras = grown(s.extras, int(i>>6)+1)
	if s.extras[i>>6] == nil {
		s.extras[i>>6] = new([64]extra)
	}
	s.realm.slots[i].flags |= hasExtra
	return s.extra(i)
}

func (s *Store) clearExtra(i uint32) {
	x := s.extra(i)
	s.detach(i)
	s.unname(i)
	if x.scope != nil {
		x.scope.Close()
	}
	*x = extra{}
}

// Scope returns a scope that closes when e is gone; a closed one if it is gone already.
func (e Entity) Scope() *scope.Scope {
	if e.state() == nil {
		gone := &scope.Scope{}
		gone.Close()
		return gone
	}
	s := e.realm.store
	s.CheckSerial("EventsOf")
	x := s.needExtra(e.slot)
	if x.scope == nil {
		x.scope = s.rt.Root.Child("entity " + e.String())
		x.scope.Layer = e.Layer()
	}
	return x.scope
}

// Name returns e's name, or "".
func (e Entity) Name() string { return e.extra().name }

// SetName names e. The name of a dying entity is free to take.
func (e Entity) SetName(name string) error {
	if !e.Alive() {
		return fmt.Errorf("entity: naming %v %q: %w", e, name, ErrDead)
	}
	s := e.realm.store
	s.CheckSerial("SetName")
	if holder := s.Find(name); holder != e && holder.Alive() {
		return fmt.Errorf("entity: naming %v %q: %w by %s", e, name, ErrNameTaken, FormatID(holder.ID()))
	}
	x := s.needExtra(e.slot)
	former := x.name
	s.unname(e.slot)
	if x.name = name; name != "" {
		s.names[name] = e.slot
	}
	if s.listening&NameChanged != 0 {
		s.noteName(e, former, Changed)
		s.settle()
	}
	return nil
}

func (s *Store) unname(i uint32) {
	if name := s.extra(i).name; name != "" && s.names[name] == i {
		delete(s.names, name)
	}
}

// Find returns the entity with the given name, or the zero Entity.
func (s *Store) Find(name string) Entity {
	if i, ok := s.names[name]; ok {
		return s.entityAt(i)
	}
	return Entity{}
}
