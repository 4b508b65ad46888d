package promises

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/orrery-ecs/orrery/entity"
)

// walk is one loop under way.
type walk struct {
	*model
	group *group
	due   map[*thing]int // the members not yet visited, with how often each had left before
}

func (m *model) newWalk(g *group) *walk {
	w := &walk{m, g, map[*thing]int{}}
	for t := range maps.Keys(g.members) {
		w.due[t] = g.exits[t]
	}
	return w
}

// catch is deferred around a loop.
func (m *model) catch() {
	if v := recover(); v != nil {
		m.caught++
		m.expect(v == errThrown, "a loop panicked", v) //nolint:errorlint // the very value
	}
}

// awaits reports whether t has stayed since the loop began, and is still to be visited.
func (w *walk) awaits(t *thing) bool {
	exits, due := w.due[t]
	return due && w.group.exits[t] == exits
}

func (w *walk) visit(t *thing) {
	w.log("visit %d", t.serial)
	exits, due := w.due[t]
	w.expect(due, "promise 4: visited twice, or though it joined after the loop began", t.e)
	w.expect(w.group.exits[t] == exits, "promise 4: visited though it had left", t.e)
	delete(w.due, t)
	w.focus = t
	for _, later := range w.things[t.serial+1:] {
		if w.awaits(later) {
			if w.focus = later; w.chance(2) {
				break
			}
		}
	}
}

// body runs the loop's script, and reports whether to go on.
func (w *walk) body() bool {
	w.script("loop", w.layer, 2+len(w.due)/8)
	return !w.chance(20 + 4*len(w.due))
}

func (m *model) loop() { m.loopOver(pick(m, []*group{m.anyGroup(), m.largeGroup()}), (*walk).run) }

func (m *model) loopSorted() { m.loopOver(m.largeGroup(), (*walk).sorted) }

// largeGroup picks the largest of a few groups, since most have hardly a member.
func (m *model) largeGroup() *group {
	g := m.anyGroup()
	for range 2 {
		if other := m.anyGroup(); other != nil && len(other.members) > len(g.members) {
			g = other
		}
	}
	return g
}

func (m *model) loopOver(g *group, run func(*walk, *entity.Set) bool) {
	if g == nil {
		return
	}
	w := m.newWalk(g)
	defer m.catch()
	if run(w, g.set) {
		for t, exits := range w.due {
			m.expect(g.exits[t] != exits, "promise 4: a member was not visited", t.e)
			if g.members[t] {
				m.seen["rejoin in a loop"]++
			}
		}
	}
}

// run loops in one of several ways, and reports whether it reached the end.
func (w *walk) run(set *entity.Set) bool {
	switch way := w.choose(8); {
	case way == 1:
		for e, serial := range entity.Each[Serial](set) {
			w.expect(serial == entity.Get[Serial](e), "Each gave another's component")
			if w.visit(w.thingOf(e)); !w.body() {
				return false
			}
		}
	case way == 2 && slices.Contains(w.group.required, plain):
		for serial, p := range entity.Each2[Serial, Plain](set) {
			t := w.things[serial.N]
			w.expect(t.e == entity.Entity{} || !t.has(plain) || p == entity.Get[Plain](t.e), "Each2 gave another's component")
			if w.visit(t); !w.body() {
				return false
			}
		}
	case way == 3:
		for chunk := range set.Chunks() {
			if w.visitChunk(chunk); !w.body() {
				return false
			}
		}
	case way == 4:
		w.parallel(set)
	case way >= 5 && slices.Contains(w.group.required, bulky):
		return eachOf[Bulky](w, set, bulky)
	case way >= 5 && slices.Contains(w.group.required, plain):
		return eachOf[Plain](w, set, plain)
	case way >= 5:
		return eachOf[Serial](w, set, constant)
	default:
		for e := range set.All() {
			if w.visit(w.thingOf(e)); !w.body() {
				return false
			}
		}
	}
	return true
}

// eachOf is run by EachOf, with the kind k, whose type is T, beside the serial.
func eachOf[T any](w *walk, set *entity.Set, k *kind) bool {
	type view struct {
		Serial *Serial
		Other  *T
	}
	for e, v := range entity.EachOf[view](set) {
		t := w.thingOf(e)
		w.seen["EachOf "+k.String()]++
		w.expect(v.Serial == entity.Get[Serial](e) && (!t.has(k) || v.Other == entity.Get[T](e)), "EachOf gave another's component")
		if w.visit(t); !w.body() {
			return false
		}
	}
	return true
}

// sorted loops by a key with many ties, and runs scripts in the comparison too.
func (w *walk) sorted(set *entity.Set) bool {
	keys := map[*thing]int{}
	for t := range w.due {
		keys[t] = (t.serial + t.values[plain]) % 4
	}
	byKey := func(a, b entity.Entity) int {
		x, y := w.thingOf(a), w.thingOf(b)
		w.expect(w.awaits(x) && w.awaits(y), "Sorted compared one that had left", a, b)
		w.script("comparison", w.layer, 2*len(w.due))
		return cmp.Compare(keys[x], keys[y])
	}
	last := -1
	for e := range entity.Sorted(set, byKey) {
		t := w.thingOf(e)
		place := keys[t]<<24 | int(uint32(e.ID()))
		w.expect(place > last, "the order of Sorted", e)
		last = place
		if w.visit(t); !w.body() {
			return false
		}
	}
	return true
}

func (w *walk) visitChunk(chunk entity.Chunk) {
	serials := entity.Slice[Serial](chunk)
	w.expect(len(serials) == chunk.Len() && chunk.Len() > 0, "the length of a chunk")
	var bulkies []Bulky
	if slices.Contains(w.group.required, bulky) {
		bulkies = entity.Slice[Bulky](chunk)
		w.expect(len(bulkies) == chunk.Len(), "a chunk goes past a block")
	}
	for i := range bulkies {
		w.expect(&bulkies[i] == entity.Get[Bulky](chunk.Entity(i)), "Slice gave another's large component")
	}
	for i := range serials {
		w.expect(&serials[i] == entity.Get[Serial](chunk.Entity(i)), "Slice gave another's component")
		w.visit(w.thingOf(chunk.Entity(i)))
	}
}

func (w *walk) parallel(set *entity.Set) {
	var mu sync.Mutex
	var serials []int
	set.Parallel(func(chunk entity.Chunk) {
		mu.Lock()
		defer mu.Unlock()
		for _, serial := range entity.Slice[Serial](chunk) {
			serials = append(serials, serial.N)
		}
	})
	slices.Sort(serials)
	for _, n := range serials {
		w.visit(w.things[n])
	}
}
