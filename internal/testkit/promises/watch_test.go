package promises

import (
	"iter"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// changes is an entity.Changes of any kind, with its values read as numbers.
type changes interface {
	all(yield func(entity.Entity, any) bool)
	left(yield func(entity.Entity, int) bool)
	former(e entity.Entity) (int, bool)
}

type changesOf[T any] struct {
	*entity.Changes[T]
	read func(*T) int
}

func (c changesOf[T]) all(yield func(entity.Entity, any) bool) {
	c.All()(func(e entity.Entity, p *T) bool { return yield(e, p) })
}

func (c changesOf[T]) left(yield func(entity.Entity, int) bool) {
	c.Left()(func(e entity.Entity, last T) bool { return yield(e, c.read(&last)) })
}

func (c changesOf[T]) former(e entity.Entity) (int, bool) {
	if former, known := c.Former(e); known {
		return c.read(&former), true
	}
	return 0, false
}

// watch is a tracker of changes.
type watch struct {
	changes
	group    *group
	set      *entity.Set // the group has another once a restore has added its system again
	kind     *kind
	given    map[*thing]sight
	waiting  map[*thing]sight // the leavers that the last All found
	visiting map[*thing]bool
}

// sight is a thing's value, and how often it had left the group by then.
type sight struct{ value, exits int }

func (c *watch) sight(t *thing) sight {
	if c.kind == persistent {
		return sight{0, c.group.exits[t]}
	}
	return sight{t.values[c.kind], c.group.exits[t]}
}

func (c *watch) isNews(t *thing) bool {
	last, known := c.given[t]
	return !c.visiting[t] && (!known || last != c.sight(t))
}

// gone yields those who were given, and are not members.
func (c *watch) gone() iter.Seq2[*thing, sight] {
	gone := maps.Clone(c.given)
	maps.DeleteFunc(gone, func(t *thing, _ sight) bool { return c.group.members[t] })
	return maps.All(gone)
}

func (m *model) trackChanges() {
	g := m.largeGroup()
	if g == nil {
		return
	}
	k := pick(m, g.required)
	if k == nil {
		k = constant
	} else {
		g.watched = append(g.watched, k)
	}
	c := &watch{k.track(g.set), g, g.set, k, map[*thing]sight{}, map[*thing]sight{}, map[*thing]bool{}}
	m.watches, m.everWatched = append(m.watches[max(0, len(m.watches)-2):], c), append(m.everWatched, c)
}

// anyWatch picks a tracker, or makes one. One whose set has ended is picked a last time.
func (m *model) anyWatch() *watch {
	m.watches = slices.DeleteFunc(m.watches, func(c *watch) bool { return c.group.set == nil })
	if len(m.watches) == 0 {
		m.trackChanges()
	}
	c := pick(m, m.watches)
	if c != nil && c.group.released {
		m.watches = slices.DeleteFunc(m.watches, func(other *watch) bool { return other == c })
	}
	return c
}

func (m *model) loopOverChanges() {
	c := m.anyWatch()
	if c == nil {
		return
	}
	m.seen["forgotten leaver"] += len(c.waiting)
	m.seen["nested changes"] += len(c.visiting)
	c.waiting = maps.Collect(c.gone())
	maps.DeleteFunc(c.given, func(t *thing, _ sight) bool { return !c.group.members[t] })

	w := m.newWalk(c.group)
	ahead := m.inSlotOrder(func(t *thing) bool { return c.group.members[t] })
	for range min(len(ahead), m.choose(3)) {
		m.writeTo(pick(m, ahead), c.kind)
	}
	passOverUpTo := func(t *thing) {
		for ; len(ahead) > 0 && ahead[0] != t; ahead = ahead[1:] {
			m.expect(!w.awaits(ahead[0]) || !c.isNews(ahead[0]), "a change was passed over", ahead[0])
			delete(w.due, ahead[0])
		}
	}
	defer m.catch()
	for e, pointer := range c.all {
		t := m.thingOf(e)
		passOverUpTo(t)
		own, _ := c.kind.get(m.w, e)
		m.expect(pointer == own, "Changes.All gave another's component", t)
		if w.visit(t); !c.give(w, t) {
			return
		}
	}
	passOverUpTo(nil)
}

// give checks one report of All, runs the loop's body, and reports whether to go on.
func (c *watch) give(w *walk, t *thing) bool {
	w.expect(c.isNews(t), "reported with no change", t)
	last, known := c.given[t]
	checkFormer := func() {
		value, ok := c.former(t.e)
		w.expect(c.group.released || ok == known && value == last.value, "the former value", t, value, last.value)
	}
	now := c.sight(t)
	if known && last.exits == now.exits {
		w.seen["changed value"]++
	} else if known {
		w.seen["rejoin between looks"]++
	}
	c.given[t], c.visiting[t] = now, true
	defer delete(c.visiting, t)

	checkFormer()
	if w.chance(4 + len(w.due)) {
		w.writeTo(t, c.kind)
	}
	more := w.body()
	checkFormer()
	if after := c.sight(t); after.exits == now.exits && after != now {
		c.given[t] = after
		w.seen["own write"]++
	}
	return more
}

func (m *model) loopOverLeavers() {
	c := m.anyWatch()
	if c == nil {
		return
	}
	w := &walk{m, c.group, map[*thing]int{}}
	for t := range c.gone() {
		w.due[t] = c.group.exits[t]
	}
	defer m.catch()
	for e, value := range c.left {
		t := m.things[slices.IndexFunc(m.things, func(t *thing) bool { return t.e == e })]
		m.log("%d has left", t.serial)
		last, waited := c.waiting[t]
		if delete(c.waiting, t); waited {
			m.seen["waiting leaver"]++
		} else {
			var known bool
			last, known = c.given[t]
			m.expect(known && !c.group.members[t], "Left gave a member, a stranger, or one twice", t)
			delete(c.given, t)
			m.seen["leaver"]++
		}
		m.expect(value == last.value && !c.group.released, "a leaver's value", t)
		if !w.body() {
			return
		}
	}
	m.expect(c.group.released || len(c.waiting) == 0, "Left passed over one who was waiting")
	for t := range c.gone() {
		m.expect(c.group.released || !w.awaits(t), "Left passed over a leaver", t)
	}
}
