package scenefile

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// target is a pair as its source has it.
type target struct {
	id    entity.ID
	value reflect.Value
}

// sourceNames is one relation of an entity's "sourceOrder".
type sourceNames struct {
	relation string
	names    []string
}

// sortPairs finds the pairs of each entity, and the targets whose sources are not in the
// order of the file, which is that of list.
func (w *writer) sortPairs(list []entity.Entity) {
	type key struct {
		entry  *registry.Entry
		target store.Entity
	}
	sources := map[key][]entity.Entity{}
	w.pairs, w.sourceOrders = map[store.Entity][]store.Pair{}, map[store.Entity][]sourceNames{}
	for _, p := range w.store.Pairs(w.store.Entities()) {
		if w.keys[entity.ID(p.Source.ID())] == "" { // it is outside an excerpt
			continue
		}
		w.pairs[p.Source] = append(w.pairs[p.Source], p)
		if entry := w.store.Components().Of(p.Value.Type()); entry != nil && !entry.Transient {
			sources[key{entry, p.Target}] = append(sources[key{entry, p.Target}], entity.Entity(p.Source))
		}
	}
	if len(sources) == 0 {
		return
	}
	places := make(map[entity.Entity]int, len(list))
	for i, e := range list {
		places[e] = i
	}
	for k, order := range sources {
		if slices.IsSortedFunc(order, func(a, b entity.Entity) int { return places[a] - places[b] }) {
			continue
		}
		said := sourceNames{relation: k.entry.Name}
		for _, e := range order {
			said.names = append(said.names, w.keys[e.ID()])
		}
		w.sourceOrders[k.target] = append(w.sourceOrders[k.target], said)
	}
}

// writeRelations writes a relation to a line. It leaves out a target that is not in the file.
func (w *writer) writeRelations(depth int, targets []target) {
	byEntry := map[*registry.Entry][]target{}
	for _, t := range targets {
		if entry := w.store.Components().Of(t.value.Type()); entry == nil {
			w.unregistered("relation", "relations", t.value.Type())
		} else if !entry.Transient && w.nameOf(t.id) != "" {
			byEntry[entry] = append(byEntry[entry], t)
		}
	}
	if len(byEntry) == 0 {
		return
	}
	w.key(depth, "relations")
	w.put("{")
	for _, entry := range slices.SortedFunc(maps.Keys(byEntry), func(a, b *registry.Entry) int { return cmp.Compare(a.Name, b.Name) }) {
		w.key(depth+1, entry.Name)
		before := "{"
		for _, t := range byEntry[entry] {
			w.put(before)
			w.quote(w.nameOf(t.id), entry.Name)
			w.put(": ")
			if !w.writeValue(entry, t.value) {
				w.put("null") // which loads as the default
			}
			before = ", "
		}
		w.put("}")
	}
	w.end(depth)
}

func (w *writer) writeSourceOrder(depth int, orders []sourceNames) {
	if len(orders) == 0 {
		return
	}
	slices.SortFunc(orders, func(a, b sourceNames) int { return cmp.Compare(a.relation, b.relation) })
	w.key(depth, "sourceOrder")
	w.put("{")
	for _, order := range orders {
		w.key(depth+1, order.relation)
		w.texts(order.names, "sourceOrder")
	}
	w.end(depth)
}
