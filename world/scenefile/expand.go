package scenefile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// expand turns what is written for rec into its parts.
func (l *loader) expand(rec *record) {
	rec.parts = make([]any, 0, len(rec.written)+len(rec.tags))
	givers := make([]*registry.Entry, 0, 8) // for each part
	for _, c := range rec.written {
		if c.isPlain() {
			rec.parts, givers = append(rec.parts, c.value.Interface()), append(givers, c.entry)
		}
	}
	// The tags of a shorthand are not handed down, since an override may change them.
	tagged := record{tags: slices.Clip(rec.tags)}
	for _, c := range rec.written {
		if c.isPlain() {
			continue
		}
		parts, err := l.partsOf(c.entry, c.value, 0)
		if err != nil {
			l.fail(c.offset, c.entry.Name, err)
		}
		for _, part := range parts {
			if tag, ok := part.(entity.Tag); ok {
				l.addTag(&tagged, string(tag), c.offset)
			} else if i := indexOfType(rec.parts, part); i < 0 {
				rec.parts, givers = append(rec.parts, part), append(givers, c.entry)
				l.noteAmending(l.store.Components().Of(reflect.TypeOf(part)), c.offset)
			} else if !reflect.DeepEqual(rec.parts[i], part) {
				l.overruled(c, part, givers[i])
			}
		}
	}
	for _, tag := range tagged.tags {
		rec.parts = append(rec.parts, entity.Tag(tag))
	}
}

func indexOfType(parts []any, part any) int {
	return slices.IndexFunc(parts, func(other any) bool { return reflect.TypeOf(other) == reflect.TypeOf(part) })
}

// overruled warns that a part of the shorthand c gives way to winner's. Writing a
// component out is no loss if the file did not set it through the shorthand too.
func (l *loader) overruled(c component, part any, winner *registry.Entry) {
	if winner.Expand == nil {
		bare, _ := l.partsOf(c.entry, c.entry.New(), 0)
		if i := indexOfType(bare, part); i >= 0 && reflect.DeepEqual(bare[i], part) {
			return
		}
		l.warn(c.offset, c.entry.Name, fmt.Errorf("the %s that it gives is not used, since one is written out", winner.Name))
		return
	}
	name := reflect.TypeOf(part).String()
	if entry := l.store.Components().Of(reflect.TypeOf(part)); entry != nil {
		name = entry.Name
	}
	l.warn(c.offset, c.entry.Name, fmt.Errorf("the %s that it gives is not used, since %s gives another; "+
		"put one of them on a child entity", name, winner.Name))
}

// partsOf runs a shorthand, and any that it returns.
func (l *loader) partsOf(entry *registry.Entry, value reflect.Value, depth int) (parts []any, err error) {
	if depth > 8 {
		return nil, errors.New("the shorthand expands to itself")
	}
	// A prefab's value is used again, and what Expand returns may share with it.
	value = clone.Shallow(value)
	clone.Deep(value)
	err = jsonvalue.Try("the shorthand", func() error {
		given, err := entry.Expand(value)
		if err != nil {
			return err
		}
		for _, part := range given {
			switch part.(type) {
			case entity.Tag:
				parts = append(parts, part)
				continue
			case entity.ChildOf, *entity.Prefab:
				return fmt.Errorf("the shorthand gave a %T; it may give only components and tags", part)
			}
			store.CheckType("Shorthand", reflect.TypeOf(part))
			more := []any{part}
			if inner := l.store.Components().Of(reflect.TypeOf(part)); inner != nil && inner.Expand != nil {
				if more, err = l.partsOf(inner, reflect.ValueOf(part), depth+1); err != nil {
					return err
				}
			}
			parts = append(parts, more...)
		}
		return nil
	})
	return parts, err
}
