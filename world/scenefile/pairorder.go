package scenefile

import (
	"errors"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// A source lists its targets in their order. A target's sources come in the order of the file,
// unless it has a "sourceOrder". A world has one order of relating, which must give both.

// sourceOrder is one relation of an entity's "sourceOrder".
type sourceOrder struct {
	target  *record
	entry   *registry.Entry
	offset  int
	sources []entity.ID
	offsets []int // of each of sources
}

func (l *loader) readSourceOrder(rec *record, n *hujson.Value) {
	if n != nil && rec.isPrefab {
		l.warn(n.StartOffset, "sourceOrder", errors.New("not used in a prefab, whose pairs begin in the order of its members"))
		return
	}
	for entry, names := range l.relationsIn(n, "sourceOrder") {
		order := sourceOrder{target: rec, entry: entry, offset: names.StartOffset}
		if names.Value.Kind() != '[' && !jsonc.IsNull(names) {
			l.fail(names.StartOffset, order.field(), jsonvalue.Expected("an array of names", names))
			continue
		}
		for name := range namesIn(names) {
			order.sources, order.offsets = append(order.sources, l.readName(name, order.field())), append(order.offsets, name.StartOffset)
		}
		l.sourceOrders = append(l.sourceOrders, order)
	}
}

func (o *sourceOrder) field() string { return "sourceOrder." + o.entry.Name }

// orderPairs lists the pairs in an order of relating that gives all that the file says.
func (l *loader) orderPairs() {
	for _, rec := range l.spawning {
		l.relating = append(l.relating, rec.pairs.all()...)
	}
	if len(l.sourceOrders) == 0 || len(l.errors) > 0 {
		return
	}
	said := precedence{}
	for _, rec := range l.spawning {
		said.chain(rec.pairs.all(), func(p *pair) end { return end{entry: p.entry} })
	}
	listed := l.listedPairs()
	said.chain(listed, func(p *pair) end { return p.end })

	// The file's own order of the other sources counts too, unless it cannot be had with the rest.
	implied := said.clone()
	implied.chain(unique(slices.Concat(listed, l.relating)), func(p *pair) end { return p.end })
	sorted, ok := implied.sort(l.relating)
	if !ok {
		sorted, ok = said.sort(l.relating)
	}
	if l.relating = sorted; !ok {
		l.failOrder(sorted)
	}
}

// listedPairs returns the pairs that the source orders name, in their order.
func (l *loader) listedPairs() (listed []*pair) {
	seen := map[*pair]bool{}
	for _, order := range l.sourceOrders {
		l.enter(order.target)
		for i, id := range order.sources {
			var p *pair
			if source := l.recordOf(id); source != nil && source.pairs != nil {
				p = source.pairs.byEnd[keyOf(order.entry, order.target.placeholder())]
			}
			switch {
			case p == nil || p.target != order.target.placeholder():
				l.fail(order.offsets[i], order.field(), errors.New(`this is no entity of the file whose "relations" have such a pair`))
			case seen[p]:
				l.fail(order.offsets[i], order.field(), errors.New("duplicate source"))
			default:
				seen[p], listed = true, append(listed, p)
			}
		}
	}
	return listed
}

// failOrder blames a source order that has a part in a cycle of pairs.
func (l *loader) failOrder(cycle []*pair) {
	inCycle := map[end]int{}
	for _, p := range cycle {
		inCycle[p.end]++
	}
	for _, order := range l.sourceOrders {
		if inCycle[end{order.entry, order.target.placeholder()}] > 1 {
			l.enter(order.target)
			l.fail(order.offset, order.field(), errors.New(
				`no order of relating gives this along with the order of each source's targets, and the other "sourceOrder" keys`))
			return
		}
	}
}

func unique(list []*pair) []*pair {
	seen := make(map[*pair]bool, len(list))
	return slices.DeleteFunc(list, func(p *pair) bool {
		again := seen[p]
		seen[p] = true
		return again
	})
}

// precedence has, for each pair, those that must begin before it.
type precedence map[*pair][]*pair

func (before precedence) clone() precedence {
	other := make(precedence, len(before))
	for p, earlier := range before {
		other[p] = slices.Clip(earlier)
	}
	return other
}

// chain has the pairs of each group begin in the order of list.
func (before precedence) chain(list []*pair, groupOf func(*pair) end) {
	last := map[end]*pair{}
	for _, p := range list {
		if earlier := last[groupOf(p)]; earlier != nil {
			before[p] = append(before[p], earlier)
		}
		last[groupOf(p)] = p
	}
}

// sort moves each pair of list behind those that must begin before it. If that cannot be,
// it returns a cycle of them and false.
func (before precedence) sort(list []*pair) (sorted []*pair, ok bool) {
	done, waiting := make(map[*pair]bool, len(list)), map[*pair]int{}
	var stack []*pair
	for _, start := range list {
		if !done[start] {
			waiting[start], stack = 0, append(stack, start)
		}
		for len(stack) > 0 {
			p := stack[len(stack)-1]
			i := slices.IndexFunc(before[p], func(earlier *pair) bool { return !done[earlier] })
			if i < 0 {
				delete(waiting, p)
				done[p], sorted, stack = true, append(sorted, p), stack[:len(stack)-1]
				continue
			}
			earlier := before[p][i]
			if at, cycles := waiting[earlier]; cycles {
				return stack[at:], false
			}
			waiting[earlier], stack = len(stack), append(stack, earlier)
		}
	}
	return sorted, true
}
