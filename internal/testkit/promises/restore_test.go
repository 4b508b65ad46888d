package promises

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func TestThePromisesHoldAcrossRestores(t *testing.T) {
	seen := playMany(t, 2, append(operations(),
		operation{name: "take", weight: 4, run: (*model).take, atRest: true},
		operation{name: "restore", weight: 5, run: (*model).restore, atRest: true},
		operation{name: "add system", weight: 3, run: (*model).addSystem},
		operation{name: "remove system in play", weight: 4, run: (*model).removeSystemInPlay},
	))
	for _, what := range []string{
		"restored backward", "restored forward", "restored twice", "revived", "ID of an abandoned future", "ID passed to another",
		"joined by a restore", "left by a restore", "pointer across a restore", "tracker across a restore",
		"system came back", "system went away", "query restored", "scenes restored",
	} {
		assert.Positive(t, seen[what], what)
	}
}

// removeSystemInPlay makes the one kind of removal that a restore undoes.
func (m *model) removeSystemInPlay() {
	if m.inFrame {
		m.removeSystem()
	}
}

// memory is a snapshot, with the model as it was then.
type memory struct {
	snapshot *rewind.Snapshot
	sum      uint64
	restored int

	things  []thing // by Serial
	pairs   []*pair
	values  []int // of the pairs
	ids     map[entity.ID]bool
	scenes  int
	serials int // of systems
	actors  []*actor
	roles   map[*actor]role
	watches map[*watch]recollection
	tracked []*watch // also those that the program has forgotten
}

// role is what can change about an actor.
type role struct {
	query    query
	priority int
	disabled bool
}

// recollection is what a tracker knew. The exits of given are counted from the group's.
type recollection struct{ given, waiting map[*thing]sight }

// restoring is what the actors have heard in the restore that is under way.
type restoring struct {
	calm  map[*actor]bool // those that stay, with the query that they have
	heard map[*actor]map[*thing]bool
}

// spares reports whether a has been added since, from outside play, so that a restore leaves it alone.
func (mem *memory) spares(a *actor) bool { return !a.passing && a.serial > mem.serials }

func (t *thing) copy() thing {
	c := *t
	c.values, c.removed, c.tags, c.children = maps.Clone(t.values), maps.Clone(t.removed), maps.Clone(t.tags), slices.Clone(t.children)
	return c
}

func (m *model) take() {
	var reuse *rewind.Snapshot
	if len(m.memories) == 4 {
		old := m.choose(4)
		reuse = m.memories[old].snapshot
		m.memories = slices.Delete(m.memories, old, old+1)
	}
	m.memories = append(m.memories, m.remember(reuse))
}

func (m *model) remember(reuse *rewind.Snapshot) *memory {
	mem := &memory{
		pairs: slices.Clone(m.pairs), ids: maps.Clone(m.ids), scenes: m.scenes, serials: m.serials, actors: m.actors,
		roles: map[*actor]role{}, watches: map[*watch]recollection{},
		tracked: slices.DeleteFunc(slices.Clone(m.everWatched), (*watch).hasEnded),
	}
	var err, sumErr error
	mem.snapshot, err = rewind.Take(m.w, reuse)
	mem.sum, sumErr = rewind.Checksum(m.w)
	m.expect(err == nil && sumErr == nil, "Take and Checksum", err, sumErr)
	m.log("checksum %x", mem.sum)
	for _, t := range m.things {
		mem.things = append(mem.things, t.copy())
	}
	for _, p := range m.pairs {
		mem.values = append(mem.values, p.value)
	}
	for _, a := range m.actors {
		mem.roles[a] = role{a.group.query, a.priority, a.disabled}
	}
	for _, c := range m.watches {
		mem.watches[c] = recollection{shifted(c.given, c.group, -1), maps.Clone(c.waiting)}
	}
	return mem
}

func shifted(given map[*thing]sight, g *group, sign int) map[*thing]sight {
	out := map[*thing]sight{}
	for t, s := range given {
		out[t] = sight{s.value, s.exits + sign*g.exits[t]}
	}
	return out
}

func (m *model) restore() {
	mem := pick(m, m.memories)
	if mem == nil || !m.canHave(mem) {
		return
	}
	m.log("restore %x", mem.sum)
	m.countRestore(mem)
	m.restoring = &restoring{map[*actor]bool{}, map[*actor]map[*thing]bool{}}
	for _, a := range m.actors {
		r, had := mem.roles[a]
		m.restoring.calm[a] = had && r.query.same(a.group.query) || mem.spares(a)
	}
	for a, r := range mem.roles {
		if !a.removed && !m.restoring.calm[a] {
			m.seen["query restored"]++
		}
		a.group.query, a.priority, a.disabled = r.query, r.priority, r.disabled
	}
	err := rewind.Restore(m.w, mem.snapshot)
	m.expect(err == nil, "Restore", err)
	m.recall(mem)
}

// canHave reports whether the systems of mem go with the trackers and the systems that were set up since.
func (m *model) canHave(mem *memory) bool {
	for a, r := range mem.roles {
		if !all(a.group.watched, func(k *kind) bool { return slices.Contains(r.query.required, k) }) {
			return false
		}
	}
	cast := slices.Clone(mem.actors)
	for _, a := range m.actors {
		if mem.spares(a) {
			cast = append(cast, a)
		}
	}
	if len(order(cast)) == len(cast) {
		return true
	}
	if !slices.ContainsFunc(cast, func(a *actor) bool { return a.dismissed }) {
		m.log("restore %x, in vain", mem.sum)
		present := m.remember(nil)
		m.restoring = new(restoring)
		err := rewind.Restore(m.w, mem.snapshot)
		m.expect(errors.Is(err, rewind.ErrIncompatible), "a restore into a cycle of systems", err)
		m.recall(present)
	}
	return false
}

func (m *model) countRestore(mem *memory) {
	count := func(what string, happens bool) {
		if happens {
			m.seen[what]++
		}
	}
	mem.restored++
	count("restored twice", mem.restored == 2)
	count("restored backward", mem.snapshot.Frame() < m.w.Frame())
	count("restored forward", mem.snapshot.Frame() > m.w.Frame())
	count("scenes restored", mem.scenes != m.scenes)
}

func (q query) same(o query) bool {
	return slices.Equal(q.required, o.required) && slices.Equal(q.excluded, o.excluded) && slices.Equal(q.anyOf, o.anyOf) &&
		slices.Equal(q.tags, o.tags) && slices.Equal(q.excludedTags, o.excludedTags) &&
		slices.Equal(q.related, o.related) && slices.Equal(q.unrelated, o.unrelated)
}

func (a *actor) hearOfRestore(e entity.Entity, cause entity.Cause, added bool) {
	m, r, serial := a.m, a.m.restoring, entity.Get[Serial](e)
	if m.expect(serial != nil && serial.N >= 0, "promise 3: a restore told of an entity that is not whole", e); m.failure != "" {
		return
	}
	t := m.things[serial.N]
	m.log("%s hears of %v in a restore: %v, %v", a.name, e.ID(), added, cause)
	m.expect(!a.hasShutDown, "promise 2: a hook outside the system's life", a.name)
	m.expect(a.told[t] != added, "promise 2: hooks do not alternate", a.name, e)
	if a.told[t] = added; !added {
		delete(a.told, t)
	}
	if !r.calm[a] {
		return
	}
	m.expect(cause == entity.Loaded, "the cause of a hook in a restore", cause)
	m.expect(!r.heard[a][t], "a hook ran though membership does not differ", a.name, e)
	if r.heard[a] == nil {
		r.heard[a] = map[*thing]bool{}
	}
	if r.heard[a][t] = true; added {
		m.seen["joined by a restore"]++
	} else {
		m.seen["left by a restore"]++
	}
}

func (a *actor) comeBack() {
	a.m.expect(a.hasShutDown, "promise 2: a restore started a system that was running", a.name)
	a.hasShutDown = false
	a.m.seen["system came back"]++
}

func (a *actor) goAway() {
	a.m.expect(!a.hasShutDown && len(a.told) == 0 && !a.m.restoring.calm[a], "promise 2: OnShutdown at the wrong time in a restore", a.name)
	a.hasShutDown = true
	a.m.seen["system went away"]++
}
