package promises

import (
	"cmp"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// model is a world kept the slow and obvious way.
type model struct {
	w        *world.World
	tape     []uint32
	weighted []operation
	trace    []string
	failure  string
	seen     map[string]int

	things  []*thing // by Serial
	pairs   []*pair  // in the order of relating
	bereft  []*pair  // ended by the death of their targets, in the change under way
	unborn  *thing   // the root of a tree whose entities have yet to be found
	focus   *thing   // the one whose change would hurt most: that of the hook, or the next of the loop
	groups  []*group
	tracked []*group
	tracker *tracker
	watches []*watch

	initializer, nextInitializer *actor // whose OnInitialize is the running code

	actors  []*actor // in the order added
	pending []pendingCall
	held    []heldPointer
	ids     map[entity.ID]bool
	vacated map[uint32]bool // slots given up in this frame

	depth, hooks   int // how many scripts, and how many hooks, are under way
	inFrame        bool
	closing        bool
	turns          []*actor // who is still to take a turn in this frame
	paused         bool
	scenes         int // on the stack
	layer          int // the scene of the running code
	leaving        bool
	serials        int
	thrown, caught int
	unsubscribe    []func()
	audit          map[string]func() // what ends the subscription to each topic of news that has one

	memories    []*memory
	everWatched []*watch
	restoring   *restoring         // while a snapshot is being restored
	abandoned   map[entity.ID]bool // given out in a future that a restore has left
}

type life int

const (
	alive life = iota
	dying
	dead
)

// thing is an entity.
type thing struct {
	serial   int
	e        entity.Entity
	life     life
	values   map[*kind]int // all that can be read
	removed  map[*kind]bool
	tags     map[string]bool // false for one that is removed but can still be read
	name     string
	inactive bool
	parent   *thing
	children []*thing
	layer    int
	related  [relationCount]bool // as the sets see it
	link     *thing
}

type query struct {
	required, excluded, anyOf []*kind
	tags, excludedTags        []string
	related, unrelated        []*relation
}

// group is a set.
type group struct {
	query
	set      *entity.Set
	released bool
	members  map[*thing]bool
	exits    map[*thing]int
	watched  []*kind // what trackers need every later query to require
	actor    *actor  // whose hooks it drives, once they have started
}

func (q query) real() entity.Query {
	types := func(list []*kind) (out []entity.Type) {
		for _, k := range list {
			out = append(out, k.typ)
		}
		return out
	}
	markers := func(out []entity.Type, list []*relation) []entity.Type {
		for _, r := range list {
			out = append(out, r.marker)
		}
		return out
	}
	return entity.Query{
		Required: markers(append(types(q.required), entity.TypeOf[Serial]()), q.related),
		Excluded: markers(types(q.excluded), q.unrelated), AnyOf: types(q.anyOf),
		Tags: q.tags, ExcludedTags: q.excludedTags,
	}
}

func (t *thing) has(k *kind) bool {
	_, ok := t.values[k]
	return ok && !t.removed[k]
}

func (q query) matches(t *thing) bool {
	tagged := func(tag string) bool { return t.tags[tag] }
	related := func(r *relation) bool { return t.related[r.index] }
	return !t.inactive && all(q.required, t.has) && all(q.tags, tagged) &&
		all(q.related, related) && !slices.ContainsFunc(q.unrelated, related) &&
		!slices.ContainsFunc(q.excluded, t.has) && !slices.ContainsFunc(q.excludedTags, tagged) &&
		(len(q.anyOf) == 0 || slices.ContainsFunc(q.anyOf, t.has))
}

func all[T any](list []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(list, func(v T) bool { return !ok(v) })
}

// pendingCall is a hook that may be due, or news. Without a group it holds the place of a
// death's announcement, and without a thing that of an OnShutdown.
type pendingCall struct {
	group *group
	thing *thing
	cause entity.Cause
	death bool
	news  news
}

// changed updates the sets for t, and queues the hooks in the order of the systems.
func (m *model) changed(t *thing, cause entity.Cause) {
	for _, g := range m.groups {
		m.update(g, t, cause)
	}
}

func (m *model) update(g *group, t *thing, cause entity.Cause) {
	in := !g.released && t.life == alive && g.matches(t)
	if in == g.members[t] {
		return
	}
	if g.members[t] = in; !in {
		g.exits[t]++
		delete(g.members, t)
	}
	if g.actor != nil {
		m.pending = append(m.pending, pendingCall{group: g, thing: t, cause: cause, death: t.life == dying})
	}
}

func (m *model) refill(g *group, cause entity.Cause) {
	for _, t := range m.inSlotOrder(func(*thing) bool { return true }) {
		m.update(g, t, cause)
	}
}

func (m *model) newGroup(q query) *group {
	g := &group{query: q, members: map[*thing]bool{}, exits: map[*thing]int{}}
	m.groups = append(m.groups, g)
	m.refill(g, entity.Changed)
	return g
}

func (m *model) inSlotOrder(keep func(*thing) bool) []*thing {
	list := slices.DeleteFunc(slices.Clone(m.things), func(t *thing) bool { return t.life != alive || !keep(t) })
	slices.SortFunc(list, func(a, b *thing) int { return cmp.Compare(uint32(a.e.ID()), uint32(b.e.ID())) })
	return list
}

// killAll is one change that destroys the things of list.
func (m *model) killAll(cause entity.Cause, list ...*thing) {
	for _, t := range list {
		m.kill(t, cause)
	}
	m.mourn(cause)
}

func (m *model) kill(t *thing, cause entity.Cause) {
	if t.life != alive {
		return
	}
	for _, child := range t.children {
		m.kill(child, cause)
	}
	t.life = dying
	m.changed(t, cause)
	m.endPairsOf(t, cause)
	m.pending = append(m.pending, pendingCall{thing: t})
}

func (t *thing) attach(parent *thing) {
	if t.parent == parent {
		return
	}
	if t.parent != nil {
		t.parent.children = slices.DeleteFunc(slices.Clone(t.parent.children), func(c *thing) bool { return c == t })
	}
	if t.parent = parent; parent != nil {
		parent.children = append(parent.children, t)
	}
}

// nextCall returns the hook that must run next, if any.
func (m *model) nextCall() (pendingCall, bool) {
	for len(m.pending) > 0 {
		c := m.pending[0]
		if m.pending = m.pending[1:]; m.isDue(c) {
			return c, true
		}
	}
	return pendingCall{}, false
}

// reach moves on to a place in the queue. No hook before it may be due.
func (m *model) reach(place pendingCall) {
	for len(m.pending) > 0 && m.pending[0] != place {
		m.expect(!m.isDue(m.pending[0]), "a hook was overtaken", m.pending[0].thing)
		m.pending = m.pending[1:]
	}
}

func (m *model) isDue(c pendingCall) bool {
	if c.group == nil || c.thing == nil {
		return c.news != news{}
	}
	if c.group.members[c.thing] == c.group.actor.told[c.thing] {
		m.seen["unheard join"]++
		return false
	}
	return c.death || !slices.ContainsFunc(m.pending, func(later pendingCall) bool {
		return later.death && later.group == c.group && later.thing == c.thing
	})
}

// settle is what must have happened once no hook is pending.
func (m *model) settle() {
	if m.hooks > 0 {
		return
	}
	c, due := m.nextCall()
	m.expect(!due, "promise 1: a hook has not run", c.thing, c.news)
	m.dropEndedPairs()
	for _, t := range m.things {
		if t.life == dying {
			t.attach(nil)
			if m.inFrame {
				m.vacated[uint32(t.e.ID())] = true
			}
			*t = thing{serial: t.serial, e: t.e, life: dead}
		}
		for k := range t.removed {
			delete(t.values, k)
		}
		clear(t.removed)
		maps.DeleteFunc(t.tags, func(_ string, has bool) bool { return !has })
	}
}
