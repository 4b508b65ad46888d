package scenefile

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// noteAmending notes that the file has entry, which may be nil, at offset.
func (l *loader) noteAmending(entry *registry.Entry, offset int) {
	same := func(other component) bool { return other.entry == entry }
	if entry != nil && entry.Amend != nil && !slices.ContainsFunc(l.amending, same) {
		l.amending = append(l.amending, component{entry: entry, offset: offset})
	}
}

// amend lets the types that were registered with [entity.Amend] edit the parts.
func (l *loader) amend() {
	if len(l.amending) == 0 || len(l.errors) > 0 {
		return
	}
	records := slices.Concat(l.spawning, withChildren(l.prefabs))
	file, edited := make([]registry.Draft, len(records)), make([][]reflect.Value, len(records))
	for i, rec := range records {
		file[i] = registry.Draft{Name: rec.name, IsPrefab: rec.isPrefab, Inactive: rec.inactive}
		for _, part := range rec.parts {
			if _, isTag := part.(entity.Tag); isTag {
				break // they come last
			}
			v := clone.Shallow(reflect.ValueOf(part))
			file[i].Parts, edited[i] = append(file[i].Parts, v.Addr().Interface()), append(edited[i], v)
		}
		for _, c := range rec.written {
			if !c.isPlain() {
				file[i].Parts = append(file[i].Parts, c.value.Addr().Interface())
			}
		}
	}
	l.enter(&record{})
	for _, c := range l.amending {
		if err := jsonvalue.Try("its Amend", func() error { return c.entry.Amend(file) }); err != nil {
			l.fail(c.offset, c.entry.Name, err)
		}
	}
	for i, rec := range records {
		for k, v := range edited[i] {
			rec.parts[k] = v.Interface()
		}
	}
}
