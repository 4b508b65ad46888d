package scenefile

import (
	"fmt"
	"iter"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/store"
)

func (rec *record) placeholder() entity.ID { return jsonvalue.Placeholder(rec.index) }

// referTo returns rec's placeholder for a reference from within its top.
func (rec *record) referTo() entity.ID {
	rec.referred, rec.top.refersInside = true, true
	return rec.placeholder()
}

// recordOf returns the record that id is the placeholder of, or nil.
func (l *loader) recordOf(id entity.ID) *record {
	if i, ok := jsonvalue.IndexOf(id); ok && i < len(l.records) {
		return l.records[i]
	}
	return nil
}

// resolve looks a name up among the members of the entity or prefab that is being read, and
// then outside it. What is in the file gives a placeholder.
func (l *loader) resolve(name string) (entity.ID, error) {
	if child := l.scope.at(name, exactLabel); child != nil {
		return child.referTo(), nil
	}
	if id := l.exactly(name); id != 0 { // an entity may have any name, even "."
		return id, nil
	}
	if name == rootPath {
		return l.scope.referTo(), nil
	}
	if child := l.scope.at(name, nearLabel); child != nil {
		return child.referTo(), nil
	}
	return l.resolveOutside(name)
}

// exactly returns the entity of just that name in the file or else in the world, or 0.
func (l *loader) exactly(name string) entity.ID {
	if i, ok := l.result.names.Exact(name); ok {
		return l.entities[i].placeholder()
	}
	if e := l.store.Find(name); e.Alive() {
		return entity.ID(e.ID())
	}
	return 0
}

// resolveOutside looks a name up in the file and then in the world. Only then does it try
// another letter case, and a path down from an entity of the file.
func (l *loader) resolveOutside(name string) (entity.ID, error) {
	if id := l.exactly(name); id != 0 {
		return id, nil
	}
	names := &l.result.names
	if i, ok := names.Find(name); ok {
		return l.entities[i].placeholder(), nil
	}
	if l.worldNames == nil {
		l.worldNames = namesInWorld(l.store)
	}
	if fits := l.worldNames.Fits(name); len(fits) == 1 && len(names.Fits(name)) == 0 {
		return entity.ID(l.store.Find(fits[0]).ID()), nil
	}
	var paths spelling.Index[int]
	for top, path := range l.splits(name) {
		if l.scope.isPrefab { // the entity may be made from it
			return 0, fmt.Errorf("%s is below an entity, where a prefab cannot point; say it in the entities that use the prefab", spelling.Quote(name))
		}
		if child := l.framed(top).at(path, nearLabel); child != nil {
			return child.placeholder(), nil
		}
		addNames(&paths, top, func(rec *record) string { return rec.name })
	}
	addNames(&paths, l.scope, (*record).path)
	return 0, fmt.Errorf("unknown entity %s%s", spelling.Quote(name), l.hint(name, &paths, names, l.worldNames))
}

func namesInWorld(s *store.Store) *spelling.Index[int] {
	names := &spelling.Index[int]{}
	for i, e := range s.Entities() {
		if e.Name() != "" {
			names.Add(e.Name(), i)
		}
	}
	return names
}

// splits yields each entity of the file whose name and a "/" begin name, with the rest.
func (l *loader) splits(name string) iter.Seq2[*record, string] {
	return func(yield func(*record, string) bool) {
		for at := range min(len(name), maxPath) {
			if name[at] != '/' {
				continue
			}
			if i, ok := l.result.names.Find(name[:at]); ok && !yield(l.entities[i], name[at+1:]) {
				return
			}
		}
	}
}

// framed returns an entity with its children, which may be ahead of its turn.
func (l *loader) framed(top *record) *record {
	entity, prefab := l.entity, l.prefab
	l.frameTop(top, 0)
	l.entity, l.prefab = entity, prefab
	return top
}

// addNames lists the first children of top for a hint.
func addNames(index *spelling.Index[int], top *record, nameOf func(*record) string) {
	const most = 1000
	n := 0
	for rec := range top.withDescendants {
		if n++; n > most {
			break
		}
		if rec.isChild() {
			index.Add(nameOf(rec), rec.index)
		}
	}
}

// hint looks for a near name, unless nobody will read it.
func (r *report) hint(name string, indexes ...*spelling.Index[int]) string {
	if r.full() {
		return ""
	}
	return spelling.Hint(name, indexes...)
}
