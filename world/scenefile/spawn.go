package scenefile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/store"
)

// checkParents finds each cycle of parents once.
func (l *loader) checkParents() {
	parentOf := func(rec *record) *record { return l.recordOf(rec.parent) }
	walkOf := make([]int, len(l.records)) // the walk that first met each entity, from 1
	for start, rec := range l.spawning {
		for rec != nil && walkOf[rec.index] == 0 {
			walkOf[rec.index], rec = start+1, parentOf(rec)
		}
		if rec != nil && walkOf[rec.index] == start+1 {
			l.enter(rec.top)
			l.fail(rec.top.parentOffset, "parent", cycleError("parents", rec.top, parentOf))
		}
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
	patcher := &jsonvalue.Patcher{IDs: make([]entity.ID, len(l.records))}
	l.result.Entities = make([]entity.Entity, len(l.spawning))
	for i, rec := range l.spawning {
		e := entity.Entity(l.store.Spawn(rec.parts))
		l.result.Entities[i], patcher.IDs[rec.index] = e, e.ID()
		if !rec.unnamed {
			_ = e.SetName(l.prefix + rec.name) // plan found it free
		}
		e.SetActive(!rec.inactive)
	}
	for _, e := range l.result.Entities {
		for _, column := range store.Entity(e).Columns() {
			patcher.Patch(store.Entity(e).Value(column))
		}
	}
	l.ids = patcher.IDs
	l.attach()
	for _, p := range l.relating {
		patcher.Patch(p.value)
		l.entityOf(p.source.placeholder()).RelateValue(l.entityOf(p.target), p.value)
	}
	l.listNames()
	l.makePrefabs(patcher)
}

// idOf returns what has taken the place of id, if that is a placeholder.
func (l *loader) idOf(id entity.ID) entity.ID {
	if rec := l.recordOf(id); rec != nil {
		return l.ids[rec.index]
	}
	return id
}

func (l *loader) entityOf(id entity.ID) store.Entity { return l.store.Lookup(uint64(l.idOf(id))) }

// attach sets parents from the top down. Siblings keep the order of the file, after the
// parent's own "children". An entity has no children yet when it is attached, which spares
// a search for a cycle.
func (l *loader) attach() {
	children, queue := make([][]*record, len(l.records)), make([]*record, 0, len(l.spawning))
	for _, rec := range l.entities {
		if parent := l.recordOf(rec.parent); parent != nil {
			children[parent.index] = append(children[parent.index], rec)
		} else {
			queue = append(queue, rec)
		}
	}
	for len(queue) > 0 {
		rec, parent := queue[0], store.Entity(l.parent)
		if rec.parent != 0 {
			parent = l.entityOf(rec.parent)
		}
		_ = l.entityOf(rec.placeholder()).SetParent(parent) // plan found it alive, and no cycle
		queue = append(append(queue[1:], rec.children...), children[rec.index]...)
	}
}

// listNames prepares [Result.Find].
func (l *loader) listNames() {
	r := l.result
	r.named, r.children = make([]entity.Entity, 0, len(l.entities)), map[string]entity.Entity{}
	for i, rec := range l.spawning {
		if rec.isChild() {
			r.children[rec.name] = r.Entities[i]
		} else {
			r.named = append(r.named, r.Entities[i])
		}
	}
}

// makePrefabs fills in [Result.Prefabs]. In those, a member of the same prefab is an [entity.Ref].
func (l *loader) makePrefabs(patcher *jsonvalue.Patcher) {
	for _, rec := range l.records {
		if rec.isPrefab && rec.referred {
			l.ids[rec.index] = entity.Ref(rec.path())
		}
	}
	for _, rec := range l.prefabs {
		parts := l.prefabParts(rec, patcher)
		if rec.parent != 0 {
			parts = append(parts, entity.ChildOf(l.entityOf(rec.parent)))
		}
		l.result.Prefabs[rec.name] = entity.NewPrefab(parts...)
	}
}

func (l *loader) prefabParts(rec *record, patcher *jsonvalue.Patcher) (parts []any) {
	for _, part := range rec.parts {
		v := clone.Shallow(reflect.ValueOf(part))
		patcher.Patch(v)
		parts = append(parts, v.Interface())
	}
	for _, p := range rec.pairs.all() {
		patcher.Patch(p.value)
		parts = append(parts, store.RelatedTo(uint64(l.idOf(p.target)), p.value))
	}
	for _, child := range rec.children {
		parts = append(parts, store.Child(child.label, l.prefabParts(child, patcher), !child.inactive))
	}
	return parts
}
