package scenefile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/store"
)

// checkParents finds each cycle of parents once.
func (l *loader) checkParents() {
	walkOf := make([]int, len(l.entities)) // the walk that first met each entity, from 1
	for start := range l.entities {
		i, inFile := start, true
		for inFile && walkOf[i] == 0 {
			walkOf[i] = start + 1
			i, inFile = jsonvalue.IndexOf(l.entities[i].parent)
		}
		if !inFile || walkOf[i] != start+1 {
			continue
		}
		first := l.entities[i]
		l.enter(first)
		l.fail(first.parentOffset, "parent", cycleError("parents", first, func(rec *record) *record {
			parent, _ := jsonvalue.IndexOf(rec.parent)
			return l.entities[parent]
		}))
	}
}

// cycleError shows the way from first back to itself.
func cycleError(of string, first *record, next func(*record) *record) error {
	names := []string{spelling.Quote(first.name)}
	for rec := next(first); rec != first; rec = next(rec) {
		if len(names) == 8 {
			names = append(names, "…")
			break
		}
		names = append(names, spelling.Quote(rec.name))
	}
	return fmt.Errorf("a cycle of %s, %s → %s: %w", of, strings.Join(names, " → "), names[0], entity.ErrCycle)
}

// spawn carries out a plan that has no errors, while hooks wait.
func (l *loader) spawn() {
	spawned := make([]entity.Entity, len(l.entities))
	patcher := jsonvalue.Patcher{IDs: make([]entity.ID, len(l.entities))}
	for i, rec := range l.entities {
		e := entity.Entity(l.store.Spawn(rec.parts))
		spawned[i], patcher.IDs[i] = e, e.ID()
		if !rec.unnamed {
			_ = e.SetName(l.prefix + rec.name) // plan found it free
		}
		e.SetActive(!rec.inactive)
	}
	for _, e := range spawned {
		for _, column := range store.Entity(e).Columns() {
			patcher.Patch(store.Entity(e).Value(column))
		}
	}
	l.result.Entities = spawned
	l.attach()
	for _, rec := range l.prefabs {
		for i, part := range rec.parts {
			v := copyOf(reflect.ValueOf(part))
			patcher.Patch(v)
			rec.parts[i] = v.Interface()
		}
		if rec.parent != 0 {
			rec.parts = append(rec.parts, entity.ChildOf(l.parentOf(rec)))
		}
		l.result.Prefabs[rec.name] = entity.NewPrefab(rec.parts...)
	}
}

func (l *loader) parentOf(rec *record) entity.Entity {
	if i, ok := jsonvalue.IndexOf(rec.parent); ok {
		return l.result.Entities[i]
	}
	if rec.parent == 0 {
		return l.parent
	}
	return entity.Entity(l.store.Lookup(uint64(rec.parent)))
}

// attach sets parents from the top down. Siblings keep the order of the file, and
// an entity has no children yet when it is attached, which spares a search for a cycle.
func (l *loader) attach() {
	children, queue := make([][]int, len(l.entities)), make([]int, 0, len(l.entities))
	for i, rec := range l.entities {
		if parent, ok := jsonvalue.IndexOf(rec.parent); ok {
			children[parent] = append(children[parent], i)
		} else {
			queue = append(queue, i)
		}
	}
	for len(queue) > 0 {
		i := queue[0]
		_ = l.result.Entities[i].SetParent(l.parentOf(l.entities[i])) // plan found it alive, and no cycle
		queue = append(queue[1:], children[i]...)
	}
}
