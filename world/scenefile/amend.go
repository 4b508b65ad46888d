package scenefile

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
)

func (l *loader) noteAmending(c component) {
	same := func(other component) bool { return other.entry == c.entry }
	if c.entry.Amend != nil && !slices.ContainsFunc(l.amending, same) {
		l.amending = append(l.amending, c)
	}
}

// amend lets the types that were registered with [entity.Amend] edit the parts.
func (l *loader) amend() {
	if len(l.amending) == 0 || len(l.errors) > 0 {
		return
	}
	records := slices.Concat(l.entities, l.prefabs)
	file, edited := make([][]any, len(records)), make([][]reflect.Value, len(records))
	for i, rec := range records {
		for _, part := range rec.parts {
			if _, isTag := part.(entity.Tag); isTag {
				break // they come last
			}
			v := copyOf(reflect.ValueOf(part))
			file[i], edited[i] = append(file[i], v.Addr().Interface()), append(edited[i], v)
		}
		for _, c := range rec.written {
			if !c.isPlain() {
				file[i] = append(file[i], c.value.Addr().Interface())
			}
		}
	}
	l.enter(&record{})
	for _, c := range l.amending {
		if err := jsonvalue.Try("its Amend", func() error { c.entry.Amend(file); return nil }); err != nil {
			l.fail(c.offset, c.entry.Name, err)
		}
	}
	for i, rec := range records {
		for k, v := range edited[i] {
			rec.parts[k] = v.Interface()
		}
	}
}
