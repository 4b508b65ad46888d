package promises

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// check compares all that can be read from the world with the model.
func (m *model) check() {
	living := 0
	for _, t := range m.things {
		if t.life == alive {
			living++
		}
		// A large world is checked a part at a time, to keep the test quick.
		if t.e != (entity.Entity{}) && (t.serial >= len(m.things)-12 || (t.serial+len(m.tape))%(1+len(m.things)/24) == 0) {
			m.checkThing(t)
		}
	}
	m.expect(m.w.EntityCount() == living, "the count of entities", m.w.EntityCount(), living)
	for _, g := range m.groups {
		if g.set == nil {
			continue
		}
		m.expect(g.set.Len() == len(g.members), "promise 1: a set has the wrong size", g.set.Len(), len(g.members))
		for t := range g.members {
			m.expect(t.e == entity.Entity{} || g.set.Has(t.e), "promise 1: a set lacks a member", t)
		}
		m.expect(g.set.First().Alive() == (len(g.members) > 0), "First")
	}
	m.checkPointers()
}

func (m *model) checkThing(t *thing) {
	e := t.e
	m.expect(e.Alive() == (t.life == alive), "promise 6: Alive", t)
	m.expect((m.w.Entity(e.ID()) == e) == (t.life != dead), "promise 6: look-up by ID", t)
	m.expect(e.Active() == (t.life != dead && !t.inactive), "Active", t)
	m.expect(e.Name() == t.name, "promise 3: Name", t)
	m.expect(t.name == "" || t.life != alive || m.w.Find(t.name) == e, "Find", t)
	for _, k := range kinds {
		want, has := t.values[k]
		p, agree := k.get(m.w, e)
		m.expect(agree, "Get, Has and Column.Get differ", t)
		m.expect((p != nil) == has, "promise 3: a component is present or absent wrongly", t, k)
		m.expect(p == nil || k == persistent || k.read(p) == want, "a component has the wrong value", t, k)
	}
	for _, tag := range tags {
		_, has := t.tags[tag]
		m.expect(e.HasTag(tag) == has, "promise 3: HasTag", t)
	}
	m.expect(t.parent == nil && e.Parent() == entity.Entity{} || t.parent != nil && e.Parent() == t.parent.e, "Parent", t)
	var want, got []int
	for _, child := range t.children {
		if child.life == t.life {
			want = append(want, child.serial)
		}
	}
	for child := range e.Children() {
		got = append(got, entity.Get[Serial](child).N)
	}
	m.expect(slices.Equal(got, want), "Children", t)
	link := entity.Get[Link](e)
	m.expect((link == nil) == (t.link == nil) && (link == nil || link.To == t.link.e.ID()), "a reference leads astray", t)
	if t.life != dead || t.serial%8 == 0 {
		m.checkPairs(t)
	}
}

type heldPointer struct {
	thing   *thing
	kind    *kind
	pointer any
	last    int
}

func (m *model) checkPointers() {
	kept := m.held[:0]
	for _, h := range m.held {
		if value, has := h.thing.values[h.kind]; has {
			now, _ := h.kind.get(m.w, h.thing.e)
			m.expect(now == h.pointer, "promise 5: a component moved", h.thing.e)
			h.last = value
		} else if m.inFrame {
			m.seen["kept value"]++
			m.expect(h.kind.read(h.pointer) == h.last, "promise 5: a removed component lost its value in mid-frame", h.thing.e)
		} else {
			continue
		}
		kept = append(kept, h)
	}
	m.held = kept
}

// thingOf returns the thing that e is. The first sight of a new entity ties the two.
func (m *model) thingOf(e entity.Entity) *thing {
	serial := entity.Get[Serial](e)
	if serial == nil {
		m.expect(false, "promise 3: an entity cannot be read", e)
		return &thing{life: dead}
	}
	m.tie(m.things[serial.N], e)
	return m.things[serial.N]
}

func (m *model) tie(t *thing, e entity.Entity) {
	if t.e == (entity.Entity{}) {
		m.expect(e.ID() != 0 && !m.ids[e.ID()], "promise 6: an ID was given twice", e)
		m.expect(!m.vacated[uint32(e.ID())], "promise 5: a slot was taken again in the same frame", e)
		if m.ids[e.ID()], t.e = true, e; m.abandoned[e.ID()] {
			m.seen["ID of an abandoned future"]++
		}
		m.log("%d is %v", t.serial, e.ID())
	}
	m.expect(t.e == e, "two entities have one serial", e, t.e)
}

func (t *thing) String() string { return t.e.String() }
func (k *kind) String() string  { return k.typ.String() }
