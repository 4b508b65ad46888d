package promises

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

func (m *model) spawnBundle() {
	type small struct {
		Serial
		Plain
	}
	type rich struct {
		Lookup
		Serial
		world.Persistent
		Bulky
	}
	type varied struct {
		Serial
		Holder
		entity.Tag
		entity.ChildOf
	}
	t, n := m.newThing(), m.choose(1000)
	give := func(list ...*kind) {
		for _, k := range list {
			t.set(k, n)
		}
		m.born(t)
	}
	switch serial, parent := (Serial{t.serial}), m.target(); {
	case m.chance(3):
		give(lookup, persistent, bulky)
		m.tie(t, world.SpawnBundle(m.w, rich{Lookup: lookup.make(n).(Lookup), Serial: serial, Bulky: bulky.make(n).(Bulky)}))
	case parent.life == alive && m.chance(2):
		tag := pick(m, tags)
		t.tags[tag] = true
		t.attach(parent)
		give(holder)
		m.tie(t, world.SpawnBundle(m.w, varied{serial, Holder{[]int{n}}, entity.Tag(tag), entity.ChildOf(parent.e)}))
	default:
		give(plain)
		m.tie(t, world.SpawnBundle(m.w, small{serial, Plain{n}}))
	}
}

func (m *model) addAll() {
	if g, k, n := m.largeGroup(), pick(m, kinds), m.choose(1000); g != nil {
		for _, t := range m.inSlotOrder(func(t *thing) bool { return g.members[t] }) {
			m.edit(t, func() { t.set(k, n) })
		}
		k.addAll(g.set, n)
	}
}

func (m *model) removeAll() {
	if g, k := m.largeGroup(), pick(m, kinds); g != nil {
		for _, t := range m.inSlotOrder(func(t *thing) bool { return g.members[t] && t.has(k) }) {
			m.edit(t, func() { t.removed[k] = true })
		}
		k.removeAll(g.set)
	}
}

const plainDefault = 7

// byType reads, and then removes or adds, as a tool does.
func (m *model) byType() {
	t, k := m.target(), pick(m, kinds)
	typed, _ := k.get(m.w, t.e)
	m.expect(t.e.Get(k.typ) == typed, "Get by Type", t, k)
	if m.chance(2) {
		typ, err := m.w.Store().TypeNamed("Plain")
		m.expect(err == nil, "TypeNamed", err)
		m.edit(t, func() { t.set(plain, plainDefault) })
		t.e.Add(m.w.Store().Default(typ))
		return
	}
	had := t.life == alive && t.has(k)
	if had {
		m.edit(t, func() { t.removed[k] = true })
	}
	m.expect(t.e.Remove(k.typ) == had, "the result of Remove by Type", t, k)
}
