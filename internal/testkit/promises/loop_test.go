package promises

import (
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

func (w *walk) visit(t *thing) {
	w.log("visit %d", t.serial)
	exits, due := w.due[t]
	w.expect(due, "promise 4: visited twice, or though it joined after the loop began", t.e)
	w.expect(w.group.exits[t] == exits, "promise 4: visited though it had left", t.e)
	delete(w.due, t)
}

// body runs the loop's script, and reports whether to go on.
func (w *walk) body() bool {
	w.script("loop", w.layer, 2+len(w.due)/8)
	return !w.chance(20 + 4*len(w.due))
}

func (m *model) loop() {
	g := m.anyGroup()
	if g == nil {
		return
	}
	w := &walk{m, g, map[*thing]int{}}
	for t := range maps.Keys(g.members) {
		w.due[t] = g.exits[t]
	}
	defer func() {
		if v := recover(); v != nil {
			m.caught++
			m.expect(v == errThrown, "a loop panicked", v) //nolint:errorlint // the very value
		}
	}()
	if w.run(g.set) {
		for t, exits := range w.due {
			m.expect(g.exits[t] != exits, "promise 4: a member was not visited", t.e)
			if g.members[t] {
				m.seen["rejoin in a loop"]++
			}
		}
	}
}

// run loops in one of the five ways, and reports whether it reached the end.
func (w *walk) run(set *entity.Set) bool {
	switch way := w.choose(5); {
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
	default:
		for e := range set.All() {
			if w.visit(w.thingOf(e)); !w.body() {
				return false
			}
		}
	}
	return true
}

func (w *walk) visitChunk(chunk entity.Chunk) {
	serials := entity.Slice[Serial](chunk)
	w.expect(len(serials) == chunk.Len() && chunk.Len() > 0, "the length of a chunk")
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
