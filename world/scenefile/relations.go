package scenefile

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// end is a relation and one side of a pair of it.
type end struct {
	entry  *registry.Entry
	target entity.ID // perhaps a placeholder
}

// pair is a pair on its way into the world.
type pair struct {
	end
	source *record
	value  reflect.Value
	offset int
}

// pairs are those of one source.
type pairs struct {
	list  []*pair
	byEnd map[end]*pair // with no target for an exclusive relation
}

func (ps *pairs) all() []*pair {
	if ps == nil {
		return nil
	}
	return ps.list
}

func keyOf(entry *registry.Entry, target entity.ID) end {
	if store.IsExclusive(entry.Type) {
		return end{entry: entry}
	}
	return end{entry, target}
}

// pairTo returns rec's pair with target, which it makes, with no value, if need be. Of an
// exclusive relation, that is the one pair, turned to target.
func (rec *record) pairTo(entry *registry.Entry, target entity.ID) *pair {
	if rec.pairs == nil {
		rec.pairs = &pairs{byEnd: map[end]*pair{}}
	}
	key := keyOf(entry, target)
	p := rec.pairs.byEnd[key]
	if p == nil {
		p = &pair{source: rec}
		rec.pairs.byEnd[key], rec.pairs.list = p, append(rec.pairs.list, p)
	}
	p.end = end{entry, target}
	return p
}

// relationsIn yields the members of n that name a relation, each once.
func (l *loader) relationsIn(n *hujson.Value, field string) iter.Seq2[*registry.Entry, *hujson.Value] {
	return func(yield func(*registry.Entry, *hujson.Value) bool) {
		var seen []*registry.Entry
		for name, m := range l.members(n, field) {
			switch entry, ok := l.componentNames.Find(name); {
			case !ok:
				l.warn(m.Name.StartOffset, field, fmt.Errorf("unknown relation %s%s", spelling.Quote(name), l.componentHint(name)))
			case entry.Expand != nil:
				l.warn(m.Name.StartOffset, field, fmt.Errorf("%s is not used, since a shorthand cannot be a relation", spelling.Quote(name)))
			case slices.Contains(seen, entry):
				l.fail(m.Name.StartOffset, field, fmt.Errorf("duplicate relation %s", spelling.Quote(name)))
			default:
				if seen = append(seen, entry); !yield(entry, &m.Value) {
					return
				}
			}
		}
	}
}

// namesIn yields the names that n has: itself, its elements, or its keys with their values.
func namesIn(n *hujson.Value) iter.Seq2[*hujson.Value, *hujson.Value] {
	return func(yield func(name, value *hujson.Value) bool) {
		switch list := n.Value.(type) {
		case *hujson.Object:
			for i := range list.Members {
				if !yield(&list.Members[i].Name, &list.Members[i].Value) {
					return
				}
			}
		case *hujson.Array:
			for i := range list.Elements {
				if !yield(&list.Elements[i], nil) {
					return
				}
			}
		default:
			if !jsonc.IsNull(n) {
				yield(n, nil)
			}
		}
	}
}

// readName returns the entity that n names, or else fails and returns 0.
func (l *loader) readName(n *hujson.Value, field string) entity.ID {
	name, ok := jsonc.String(n)
	if !ok || name == "" {
		l.fail(n.StartOffset, field, jsonvalue.Expected("an entity's name", n))
		return 0
	}
	id, err := l.resolve(name)
	if err != nil {
		l.fail(n.StartOffset, field, err)
	}
	return id
}

// readRelations decodes each pair over its prefab's value, or else its relation's defaults.
func (l *loader) readRelations(rec *record, n *hujson.Value) {
	for entry, targets := range l.relationsIn(n, "relations") {
		for name, value := range namesIn(targets) {
			if target := l.readName(name, entry.Name); target != 0 {
				l.readPair(rec.pairTo(entry, target), targets, name, value)
			}
		}
	}
}

func (l *loader) readPair(p *pair, targets, name, value *hujson.Value) {
	text, _ := jsonc.String(name)
	if again := p.offset > targets.StartOffset && p.offset < name.StartOffset; again {
		err := fmt.Errorf("duplicate target %s", spelling.Quote(text))
		if store.IsExclusive(p.entry.Type) {
			err = errors.New("the relation is exclusive, so it takes one target")
		}
		l.fail(name.StartOffset, p.entry.Name, err)
		return
	}
	if p.offset = name.StartOffset; !p.value.IsValid() {
		p.value = p.entry.New()
	}
	if value != nil {
		l.decoder.Decode(p.entry.Name+"["+spelling.Quote(text)+"]", value, p.value)
	}
}
