package store

import (
	"fmt"
	"reflect"
	"slices"
)

// Entity is a handle. The zero value is dead.
type Entity struct {
	realm     *realm
	slot, gen uint32
}

// ID returns the generation and the slot as one number.
func (e Entity) ID() uint64 { return uint64(e.gen)<<32 | uint64(e.slot) }

// FormatID writes an ID as its slot and generation, such as 12v3.
func FormatID(id uint64) string {
	if id == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", uint32(id), id>>32)
}

func (e Entity) String() string {
	if name := e.Name(); name != "" {
		return fmt.Sprintf("%q (%s)", name, FormatID(e.ID()))
	}
	return FormatID(e.ID())
}

// state returns the slot of a living or dying entity, or else nil. Spawning
// may move it.
func (e Entity) state() *slot {
	if e.realm != nil && uint(e.slot) < uint(len(e.realm.slots)) {
		if sl := &e.realm.slots[e.slot]; sl.gen == e.gen && sl.shape != 0 { // a rewind makes a slot vacant without a new generation
			return sl
		}
	}
	return nil
}

// Alive reports whether e exists and has not been destroyed.
func (e Entity) Alive() bool {
	sl := e.state()
	return sl != nil && sl.flags&dying == 0
}

// In reports whether e is a living or dying entity of s.
func (e Entity) In(s *Store) bool { return e.realm == s.realm && e.state() != nil }

// Layer returns the scene that owns e, or 0.
func (e Entity) Layer() uint16 {
	if sl := e.state(); sl != nil {
		return sl.layer
	}
	return 0
}

// SetLayer hands e, and its listeners, to a scene or to none.
func (e Entity) SetLayer(layer uint16) {
	if sl := e.state(); sl != nil {
		sl.layer = layer
	}
	if owner := e.extra().scope; owner != nil {
		owner.Layer = layer
	}
}

// noShape is what a dead entity reads as. It is never written.
var noShape = shape{tags: new(tagSet), inactive: true}

func (e Entity) shape() *shape {
	if sl := e.state(); sl != nil {
		return e.realm.store.shapes[sl.shape]
	}
	return &noShape
}

// edit returns e's store and shape, or nils if e must ignore the change op.
func (e Entity) edit(op string) (*Store, *shape) {
	sl := e.state()
	if sl == nil || sl.flags&dying != 0 {
		return nil, nil
	}
	s := e.realm.store
	if s.lock != 0 && s.refuses(op) {
		return nil, nil
	}
	return s, s.shapes[sl.shape]
}

// Active reports whether e exists and may be in sets.
func (e Entity) Active() bool { return !e.shape().inactive }

// SetActive takes e out of all sets, or lets it back in.
func (e Entity) SetActive(active bool) {
	if s, sh := e.edit("SetActive"); s != nil && sh.inactive == active {
		s.cross(e.slot, sh, s.activeEdge(sh))
		if s.listening&ActiveChanged != 0 {
			s.note(Note{Kind: ActiveChanged, Entity: e, Active: active, Cause: Changed})
		}
		s.settle()
	}
}

// Columns returns the columns that e has a component in. Do not change the slice.
func (e Entity) Columns() []*Column { return withoutMarkers(e.shape().columns) }

// Value returns e's component in c, which it must have, as a settable value.
func (e Entity) Value(c *Column) reflect.Value { return c.value(e.slot) }

// removedTag is a tag that was taken while a hook is pending.
type removedTag struct {
	slotTag
	earlier int // the slot's previous one in Store.removedTagList, from 1
}

type slotTag struct {
	slot uint32
	tag  string
}

// losing reports whether slot i lost the tag while a hook is still pending.
func (s *Store) losing(i uint32, tag string) bool {
	return len(s.removedTagList) > 0 && s.isRemovedTag[slotTag{i, tag}]
}

// HasTag reports whether e has the tag, or lost it while a hook is still pending.
func (e Entity) HasTag(tag string) bool {
	sh := e.shape()
	if sh == &noShape {
		return false
	}
	return sh.hasTag(tag) || e.realm.store.losing(e.slot, tag)
}

// Tags returns, sorted, the tags for which HasTag is true.
func (e Entity) Tags() []string {
	sh := e.shape()
	if sh == &noShape {
		return nil
	}
	s, tags := e.realm.store, slices.Collect(sh.tags.all)
	for k := s.removedTags[e.slot]; k != 0; k = s.removedTagList[k-1].earlier {
		tags = append(tags, s.removedTagList[k-1].tag)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// SetTags adds the tags, or removes them, as one change.
func (e Entity) SetTags(op string, tags []string, add bool) {
	s, from := e.edit(op)
	if s == nil {
		return
	}
	to := from
	var room [8]string
	changed := room[:0]
	for _, tag := range tags {
		if to.hasTag(tag) != add {
			to = s.tagEdge(to, tag).to
			changed = append(changed, tag)
		}
	}
	s.move(e.slot, from, to, Changed)
	for _, tag := range changed {
		if add {
			s.note(Note{Kind: TagAdded, Entity: e, Tag: tag, Cause: Changed})
			continue
		}
		s.note(Note{Kind: TagRemoved, Entity: e, Tag: tag, Cause: Changed})
		if s.pending() {
			s.keepTagForHooks(e.slot, tag)
		}
	}
	s.settle()
}

// keepTagForHooks lets a tag that slot i has lost be read until no hook is pending.
func (s *Store) keepTagForHooks(i uint32, tag string) {
	if !s.losing(i, tag) {
		s.removedTagList = append(s.removedTagList, removedTag{slotTag{i, tag}, s.removedTags[i]})
		s.isRemovedTag[slotTag{i, tag}] = true
		s.removedTags[i], s.untidy = len(s.removedTagList), true
	}
}
