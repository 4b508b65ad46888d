package promises

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// target picks an entity: mostly the one in focus or a recent one that is not dead, sometimes any.
func (m *model) target() *thing {
	if m.depth > 0 && m.focus != nil && m.focus.life != dead && m.chance(2) {
		return m.focus
	}
	list := slices.DeleteFunc(slices.Clone(m.things), func(t *thing) bool { return t.e == entity.Entity{} })
	if !m.chance(6) {
		list = slices.DeleteFunc(list, func(t *thing) bool { return t.life == dead })
	}
	if !m.chance(3) {
		list = list[max(0, len(list)-4):]
	}
	if t := pick(m, list); t != nil {
		return t
	}
	return &thing{life: dead}
}

func (m *model) some(oneIn int) (list []*kind) {
	for _, k := range kinds {
		if m.chance(oneIn) {
			list = append(list, k)
		}
	}
	return list
}

func (m *model) query() query {
	if m.chance(4) { // so that several systems often hear of one change
		return query{required: m.some(10)}
	}
	q := query{required: m.some(7), excluded: m.some(12), anyOf: m.some(10)}
	if m.chance(3) {
		q.required = append(q.required, plain)
	}
	if m.chance(5) {
		q.tags = []string{pick(m, tags)}
	}
	if m.chance(5) {
		q.excludedTags = []string{pick(m, tags)}
	}
	if m.chance(5) {
		q.related = []*relation{pick(m, relations[:])}
	}
	if m.chance(6) {
		q.unrelated = []*relation{pick(m, relations[:])}
	}
	return q
}

func (t *thing) set(k *kind, n int) {
	t.values[k] = n
	delete(t.removed, k)
}

// parts chooses arguments for Spawn or Add, and gives them to t if it is alive.
func (m *model) parts(t *thing) (parts []any) {
	for _, k := range append(m.some(3), pick(m, kinds[:2])) {
		n := m.choose(1000)
		if parts = append(parts, k.make(n)); t.life == alive {
			t.set(k, n)
		}
	}
	if tag := pick(m, tags); m.chance(2) {
		if parts = append(parts, entity.Tag(tag)); t.life == alive {
			t.tags[tag] = true
		}
	}
	if m.chance(3) {
		return []any{entity.NewPrefab(parts...)}
	}
	return parts
}

func (m *model) newThing() *thing {
	t := &thing{serial: len(m.things), values: map[*kind]int{}, removed: map[*kind]bool{}, tags: map[string]bool{}, layer: m.scenes}
	if m.layer > 0 {
		t.layer = min(m.layer, m.scenes)
	}
	return t
}

func (m *model) spawn() {
	t := m.newThing()
	parts := append(m.parts(t), Serial{t.serial})
	if parent := m.target(); parent.life == alive && m.chance(3) {
		parts = append(parts, entity.ChildOf(parent.e))
		t.attach(parent)
	}
	m.born(t)
	m.tie(t, m.w.Spawn(parts...))
}

func (m *model) born(t *thing) {
	m.things = append(m.things, t)
	m.changed(t, entity.Spawned)
	if t.parent != nil {
		m.announce(news{topic: "parent", about: t, other: t.parent, cause: entity.Spawned})
	}
}

func (m *model) spawnMany() {
	if len(m.things) > 150 {
		return
	}
	sample := m.newThing()
	prefab := entity.NewPrefab(append(m.parts(sample), Serial{})...)
	m.w.SpawnMany(pick(m, []int{0, 2, 5, 9, 70, 140}), prefab, func(_ int, e entity.Entity) {
		t := m.newThing()
		for k, n := range sample.values {
			t.set(k, n)
		}
		for tag := range sample.tags {
			t.tags[tag] = true
		}
		entity.Get[Serial](e).N = t.serial
		m.things = append(m.things, t)
		m.tie(t, e)
		m.changed(t, entity.Spawned)
	})
}

func (m *model) destroy() {
	t := m.target()
	m.killAll(entity.Destroyed, t)
	t.e.Destroy()
}

func (m *model) destroyAll() {
	g := m.anyGroup()
	if g == nil || m.chance(8) {
		m.killAll(entity.Teardown, m.inSlotOrder(func(*thing) bool { return true })...)
		m.w.Clear()
		return
	}
	members := m.inSlotOrder(func(t *thing) bool { return g.members[t] })
	m.killAll(entity.Destroyed, members...)
	if len(members) > 0 && !slices.ContainsFunc(m.pending, func(c pendingCall) bool { return c.group != nil }) {
		m.seen["bulk destroy unheard"]++
	}
	g.set.DestroyAll()
}

// edit applies a change to the model if t is alive.
func (m *model) edit(t *thing, change func()) {
	if t.life == alive {
		change()
		m.changed(t, entity.Changed)
		for i, h := range m.held {
			if value, has := h.thing.values[h.kind]; has {
				m.held[i].last = value
			}
		}
	}
}

func (m *model) add() {
	t, k, n := m.target(), pick(m, kinds), m.choose(1000)
	m.edit(t, func() { t.set(k, n) })
	m.expect(k.add(t.e, n), "Add returned nil")
}

// write edits a component through its pointer, often to the value that it has.
func (m *model) write() { m.writeTo(m.target(), pick(m, kinds)) }

func (m *model) writeTo(t *thing, k *kind) {
	if p, _ := k.get(m.w, t.e); p != nil && t.life == alive && t.has(k) {
		n := t.values[k] + m.choose(3) - 1
		m.edit(t, func() { t.set(k, n) })
		k.write(p, n)
	}
}

func (m *model) addSeveral() {
	t := m.target()
	parts := m.parts(t)
	m.edit(t, func() {})
	t.e.Add(parts...)
}

func (m *model) remove() {
	t, k := m.target(), pick(m, kinds)
	had := t.life == alive && t.has(k)
	if had {
		m.edit(t, func() { t.removed[k] = true })
	}
	m.expect(k.remove(t.e) == had, "the result of Remove", t.e)
}

func (m *model) tag() {
	t, list, add := m.target(), []string{pick(m, tags), pick(m, tags)}, m.chance(2)
	m.edit(t, func() {
		for _, tag := range list {
			if add || t.tags[tag] {
				t.tags[tag] = add
			}
		}
	})
	if add {
		t.e.AddTag(list...)
	} else {
		t.e.RemoveTag(list...)
	}
}

func (m *model) setActive(t *thing, active bool) {
	flips := t.life == alive && t.inactive == active
	m.edit(t, func() { t.inactive = !active })
	if flips {
		m.announce(news{topic: "active", about: t, active: active, cause: entity.Changed})
	}
	t.e.SetActive(active)
	m.settle()
}

func (m *model) activate() { m.setActive(m.target(), !m.chance(3)) }

// blink makes an entity leave its sets and rejoin them.
func (m *model) blink() {
	t := m.target()
	m.setActive(t, false)
	m.setActive(t, true)
}

func (m *model) rename() {
	t, name := m.target(), pick(m, names)
	ok := t.life == alive && (name == "" ||
		!slices.ContainsFunc(m.things, func(o *thing) bool { return o != t && o.life == alive && o.name == name }))
	if ok && t.name != name {
		m.announce(news{topic: "name", about: t, name: name, formerName: t.name, cause: entity.Changed})
		t.name = name
	}
	m.expect((t.e.SetName(name) == nil) == ok, "the result of SetName", t.e)
}

func (m *model) reparent() {
	t, parent := m.target(), m.target()
	handle, ok := parent.e, t.life == alive && parent.life == alive
	if handle == (entity.Entity{}) || m.chance(5) {
		handle, parent, ok = entity.Entity{}, nil, t.life == alive
	}
	for above := parent; above != nil; above = above.parent {
		ok = ok && above != t
	}
	if ok && t.parent != parent {
		m.announce(news{topic: "parent", about: t, other: parent, former: t.parent, cause: entity.Changed})
		t.attach(parent)
	}
	m.expect((t.e.SetParent(handle) == nil) == ok, "the result of SetParent", t.e)
}

func (m *model) hold() {
	t := m.target()
	for _, k := range kinds[:5] {
		if p, _ := k.get(m.w, t.e); p != nil {
			m.held = append(m.held, heldPointer{t, k, p, t.values[k]})
		}
	}
}

func (m *model) anyGroup() *group {
	return pick(m, slices.DeleteFunc(slices.Clone(m.groups), func(g *group) bool { return g.set == nil || g.released }))
}

func (m *model) track() {
	if m.tracker == nil {
		return
	}
	if len(m.tracked) >= 3 {
		g := m.tracked[0]
		m.tracked, g.released = m.tracked[1:], true
		m.refill(g, entity.Teardown)
		g.set.Release()
		return
	}
	g := m.newGroup(m.query())
	m.tracked = append(m.tracked, g)
	g.set = m.tracker.Track(g.real())
}
