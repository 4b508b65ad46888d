package tree

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
)

func (f *finder) search(r *serve.Request) (any, error) {
	p, err := f.newPage(r)
	if err != nil {
		return nil, err
	}
	q, err := parseQuery(f.store, r.Query.Get("q"))
	if err != nil {
		return nil, serve.FieldErrorf("q", "%v", err)
	}
	for e := range f.store.Select(q.sieve) {
		if p.Total++; p.Total > p.Offset && !p.full() {
			p.Rows = append(p.Rows, f.row(e))
		}
	}
	if p.Total == 0 {
		p.Hint = q.hint()
	}
	return p, nil
}

// tagsIn returns the tags that living entities have, sorted.
func tagsIn(s *store.Store) []string {
	tags := map[string]bool{}
	for range s.Select(func(sample store.Entity) test {
		for _, tag := range sample.Tags() {
			tags[tag] = true
		}
		return nil
	}) {
		continue // none is selected
	}
	return slices.Sorted(maps.Keys(tags))
}

// vocabulary is what a client may add to an entity, or search for.
type vocabulary struct {
	Components []component `json:"components"`
	Relations  []string    `json:"relations"`
	Tags       []string    `json:"tags"`
}

type component struct {
	Name       string `json:"name"`
	Type       string `json:"type"`
	Registered bool   `json:"registered"`
}

const maxListedTags = 200

func isHad(s *store.Store, component reflect.Type) bool {
	for range field.Having(s, component) {
		return true
	}
	return false
}

func (f *finder) vocabulary(*serve.Request) (any, error) {
	v, relations := vocabulary{[]component{}, []string{}, []string{}}, f.store.Relations()
	for _, t := range field.Types(f.store) {
		name := field.NameOf(f.store, t)
		if slices.Contains(relations, t) {
			v.Relations = append(v.Relations, name)
		}
		if !slices.Contains(relations, t) || isHad(f.store, t) { // a type may be both
			v.Components = append(v.Components, component{name, t.String(), f.store.Components().Of(t) != nil})
		}
	}
	slices.SortFunc(v.Components, func(a, b component) int { return cmp.Compare(field.Bare(a.Name), field.Bare(b.Name)) })
	tags := tagsIn(f.store)
	for _, tag := range tags[:min(len(tags), maxListedTags)] {
		v.Tags = append(v.Tags, field.Short(tag))
	}
	return v, nil
}
