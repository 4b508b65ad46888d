package promises

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// spawnTree spawns a prefab of three generations, with references and pairs among them.
func (m *model) spawnTree() {
	outsider := m.target()
	var members [3]*thing
	var parts [3][]any
	for i := range members {
		t := m.newThing()
		members[i], parts[i] = t, append(m.parts(t), Serial{t.serial})
		if i > 0 {
			t.attach(members[i-1])
		}
		m.born(t)
	}
	root, arm, hand := members[0], members[1], members[2]
	root.link, hand.link = hand, root
	m.beginPair(likes, root, outsider, 1)
	m.beginPair(partOf, arm, hand, 2)

	handPart := entity.Child("hand", append(parts[2], Link{entity.Ref(".")})...)
	armPart := entity.Child("arm", append(parts[1], handPart, entity.RelatedTo(entity.Ref("arm/hand"), PartOf{N: 2}))...)
	prefab := entity.NewPrefab(append(parts[0], armPart, Link{entity.Ref("arm/hand")}, entity.RelatedTo(outsider.e.ID(), Likes{1}))...)
	if m.unborn = root; m.chance(2) {
		m.w.Spawn(prefab)
	} else {
		m.w.SpawnMany(1, prefab, nil)
	}
	m.findUnborn()
}

func (t *thing) livingTree() []*thing {
	if t.life != alive {
		return nil
	}
	list := []*thing{t}
	for _, child := range t.children {
		list = append(list, child.livingTree()...)
	}
	return list
}

func (m *model) clone() {
	t := m.target()
	originals := t.livingTree()
	if len(originals) == 0 {
		m.expect(t.e.Clone() == entity.Entity{}, "promise 6: a dead entity was cloned", t)
	}
	if len(originals) == 0 || len(originals) > 8 {
		return
	}
	copies := map[*thing]*thing{}
	for _, original := range originals {
		copies[original] = m.copyOf(original, cmp.Or(copies[original.parent], original.parent))
	}
	m.seen["cloned child"] += len(originals) - 1
	for _, original := range originals {
		if copies[original].link = original.link; copies[original.link] != nil {
			copies[original].link = copies[original.link]
			m.seen["cloned inner link"]++
		}
	}
	pairs := slices.Clone(m.pairs)
	slices.SortStableFunc(pairs, func(a, b *pair) int { return cmp.Compare(a.index, b.index) })
	for _, p := range pairs {
		if p.state == begun && copies[p.from] != nil {
			m.beginPair(p.relation, copies[p.from], cmp.Or(copies[p.to], p.to), p.value)
			if copies[p.to] != nil {
				m.seen["cloned inner pair"]++
			}
		}
	}
	m.unborn = copies[t]
	e := t.e.Clone(Serial{copies[t].serial})
	m.findUnborn()
	m.tie(copies[t], e)
}

func (m *model) copyOf(original, parent *thing) *thing {
	t := m.newThing()
	t.layer = cmp.Or(original.layer, t.layer)
	for _, k := range kinds {
		if original.has(k) {
			t.set(k, original.values[k])
		}
	}
	for _, tag := range tags {
		if original.tags[tag] {
			t.tags[tag] = true
		}
	}
	t.attach(parent)
	if m.born(t); original.inactive {
		m.edit(t, func() { t.inactive = true })
		m.announce(news{topic: "active", about: t, cause: entity.Changed})
	}
	return t
}

// findUnborn ties a new tree to its entities, before any hook looks at them. It finds
// them by their places, since the descendants of a clone have their originals' serials.
func (m *model) findUnborn() {
	root := m.unborn
	if m.unborn = nil; root == nil {
		return
	}
	for e := range m.w.Entities() {
		if entity.Get[Serial](e).N == root.serial {
			m.tieTree(root, e)
			return
		}
	}
	m.expect(false, "a tree has no root")
}

func (m *model) tieTree(t *thing, e entity.Entity) {
	entity.Get[Serial](e).N = t.serial
	m.tie(t, e)
	children := slices.Collect(e.Children())
	m.expect(len(children) == len(t.children), "promise 3: a tree is not whole", t)
	for i := range min(len(children), len(t.children)) {
		m.tieTree(t.children[i], children[i])
	}
}
