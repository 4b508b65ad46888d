package promises

import (
	"maps"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// recall ends a restore: the model becomes mem, and the world must have.
func (m *model) recall(mem *memory) {
	m.recallThings(mem)
	m.recallActors(mem)
	m.recallWatches(mem)
	m.restoring, m.scenes = nil, mem.scenes
	m.expect(len(m.w.SceneStack()) == m.scenes, "the scenes after a restore")
	for _, t := range m.things {
		if t.e != (entity.Entity{}) {
			m.checkThing(t)
		}
	}
	m.checkSameAs(mem)
}

// recallThings gives the model the entities of mem. A thing that mem knows nothing of loses its
// handle, since that follows its ID, which may go to another.
func (m *model) recallThings(mem *memory) {
	if m.abandoned == nil {
		m.abandoned = map[entity.ID]bool{}
	}
	living := map[entity.Entity]bool{}
	for i := range mem.things {
		if mem.things[i].life == alive {
			living[mem.things[i].e] = true
		}
	}
	for i, t := range m.things {
		then := thing{serial: t.serial, life: dead}
		if i < len(mem.things) {
			then = mem.things[i].copy()
		}
		switch {
		case then.e != t.e && t.e != entity.Entity{}:
			m.expect(t.e.Alive() == living[t.e], "a handle did not follow its ID", t)
			if m.abandoned[t.e.ID()] = true; living[t.e] && t.life == alive {
				m.seen["ID passed to another"]++
			}
		case then.life == alive && t.life == dead:
			m.seen["revived"]++
		}
		*t = then
	}
	m.ids, m.pairs = maps.Clone(mem.ids), slices.Clone(mem.pairs)
	for i, p := range m.pairs {
		p.value, p.state = mem.values[i], begun
	}
	m.held = slices.DeleteFunc(m.held, func(h heldPointer) bool { return !h.thing.has(h.kind) })
	m.seen["pointer across a restore"] += len(m.held)
}

func (m *model) recallActors(mem *memory) {
	var actors []*actor
	for _, a := range mem.actors {
		there := m.w.HasSystem(a.name)
		m.expect(there || a.dismissed, "a system did not come back", a.name)
		if a.removed = !there; there {
			actors = append(actors, a)
		}
	}
	for _, a := range m.actors {
		if _, had := mem.roles[a]; !had {
			m.expect(m.w.HasSystem(a.name) == mem.spares(a), "a restore ends the systems that it lacks, unless they were set up since", a.name)
			if a.removed = !mem.spares(a); !a.removed {
				actors = append(actors, a)
			}
		}
		m.expect(!a.removed || len(a.told) == 0 && (a.hasShutDown || a.aspect), "promise 2: a restore left hooks unpaired", a.name)
		a.group.released = a.removed
	}
	m.actors, m.groups = actors, slices.Clone(m.tracked)
	for _, a := range actors {
		a.group.released, m.groups = false, append(m.groups, a.group)
	}
	for _, g := range m.groups {
		clear(g.members)
		for _, t := range m.inSlotOrder(g.matches) {
			g.members[t] = true
		}
		m.expect(g.actor == nil || maps.Equal(g.actor.told, g.members), "promise 1: after a restore, the hooks have not told of a set as it is")
	}
}

func (m *model) recallWatches(mem *memory) {
	// A new tracker may stand for one that has ended, and then gets the memory of that.
	vacancy := slices.ContainsFunc(mem.tracked, (*watch).hasEnded)
	m.watches = slices.DeleteFunc(m.watches, func(c *watch) bool { return c.hasEnded() || vacancy && !slices.Contains(mem.tracked, c) })
	for _, c := range m.watches {
		then := mem.watches[c]
		c.given, c.waiting = shifted(then.given, c.group, 1), map[*thing]sight{}
		maps.Copy(c.waiting, then.waiting)
		m.seen["tracker across a restore"] += len(c.given)
	}
}

func (c *watch) hasEnded() bool { return c.group.released || c.group.set != c.set }

// checkSameAs compares the world with a snapshot, but for trackers and systems, which may have begun or ended for good.
func (m *model) checkSameAs(mem *memory) {
	now, err := rewind.Take(m.w, nil)
	sum, sumErr := rewind.Checksum(m.w)
	if m.expect(err == nil && sumErr == nil, "Take and Checksum", err, sumErr); err != nil {
		return
	}
	diffs, sameSystems := rewind.Diff(mem.snapshot, now), slices.Equal(m.actors, mem.actors)
	m.expect(len(diffs) > 0 || sum == mem.sum, "the checksum differs, and Diff finds nothing")
	for _, d := range diffs {
		isTracker := strings.HasSuffix(d.Component, ")")
		m.expect(isTracker || d.Component == "systems" && !sameSystems, "the world is not as in the snapshot", d)
	}
}
