// Package why has the route that says why an entity is, or is not, in each system.
package why

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// New returns the route.
func New(w *world.World) serve.Feature {
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/entities/{id}/systems", Handle: func(r *serve.Request) (any, error) { return answer(w, r) }},
	}}
}

type verdict struct {
	Name   string   `json:"name"`
	Member bool     `json:"member"`
	Notes  []string `json:"notes,omitempty"`
	Sets   []set    `json:"sets"`
}

type set struct {
	Role    string   `json:"role"`
	Size    int      `json:"size"`
	Member  bool     `json:"member"`
	Clauses []clause `json:"clauses"`
}

type clause struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	OK   bool   `json:"ok"`
	Text string `json:"text"`
}

// question is about one entity.
type question struct {
	world  *world.World
	store  *store.Store
	entity store.Entity
}

func answer(w *world.World, r *serve.Request) (any, error) {
	s := bridge.Of(w).Store()
	e, err := field.Entity(s, r.Path("id"))
	if err != nil {
		return nil, serve.Errorf(http.StatusNotFound, "%v", err)
	}
	names, asked := w.SystemNames(), r.Query.Get("system")
	if asked != "" {
		var known spelling.Index[string]
		for _, name := range names {
			known.Add(name, name)
		}
		name, ok := known.Find(asked)
		if !ok {
			message := "there is no system " + spelling.Quote(asked) + spelling.Hint(asked, &known)
			return nil, &serve.Error{Status: http.StatusNotFound, Message: message, Field: "system"}
		}
		names = []string{name}
	}
	q, owned, verdicts := question{w, s, e}, s.SetsByOwner(), []verdict{}
	for _, name := range names {
		if v := q.system(name, owned[binding.Of(w.System(name)).Scope]); len(v.Sets) > 0 || asked != "" {
			verdicts = append(verdicts, v)
		}
	}
	return map[string][]verdict{"systems": verdicts}, nil
}

func (q question) system(name string, owned []*store.Set) verdict {
	v, own := verdict{Name: name, Sets: []set{}}, (*store.Set)(binding.Of(q.world.System(name)).Entities)
	for _, each := range owned {
		query, role := each.Query(), "track"
		if slices.Contains(query.Required, field.Nothing) {
			continue
		}
		if each == own {
			role = "query"
		} else if each.Hooked() {
			role = "watch"
		}
		v.Sets = append(v.Sets, set{role, each.Len(), each.Has(q.entity), q.clauses(query)})
		v.Member = v.Member || each.Has(q.entity)
	}
	if len(v.Sets) == 0 {
		v.Notes = append(v.Notes, "the system has no query, so no entity is in it")
	}
	v.Notes = append(v.Notes, q.notes(name)...)
	return v
}

// notes says what keeps a system from updating its members.
func (q question) notes(name string) (notes []string) {
	if !q.world.SystemEnabled(q.world.System(name)) {
		notes = append(notes, "the system is switched off")
	}
	switch bridge.Of(q.world).Resting(name) {
	case "paused":
		notes = append(notes, "the system does not update, since the game is paused")
	case "covered":
		notes = append(notes, "the system does not update, since another scene covers its own")
	}
	return notes
}

func (q question) clauses(query store.Query) []clause {
	list := []clause{{Kind: "active", OK: true, Text: "is active"}}
	if !q.entity.Active() {
		list[0] = clause{Kind: "active", Text: "is inactive, and so in no set"}
	}
	for _, t := range query.Required {
		list = append(list, q.typeClause(t, true))
	}
	if len(query.AnyOf) > 0 {
		list = append(list, q.anyOf(query.AnyOf))
	}
	for _, t := range query.Excluded {
		list = append(list, q.typeClause(t, false))
	}
	for _, tag := range query.Tags {
		list = append(list, q.tagClause("tag", tag, true))
	}
	for _, tag := range query.ExcludedTags {
		list = append(list, q.tagClause("excludedTag", tag, false))
	}
	return list
}

// describe returns the name of a component or relation in a query, and the words for having it.
func (q question) describe(t reflect.Type) (name, thing string) {
	if relation := store.RelationOf(t); relation != nil {
		name = field.NameOf(q.store, relation)
		return name, "a target of " + name
	}
	name = field.NameOf(q.store, t)
	return name, name
}

func judge(kind, name, thing string, has, wanted bool) clause {
	c := clause{kind, name, has == wanted, "lacks " + thing}
	if has {
		c.Text = "has " + thing
	}
	if !wanted {
		c.Text += ", which is excluded"
	}
	return c
}

func (q question) typeClause(t reflect.Type, wanted bool) clause {
	kinds := map[bool]string{true: "required", false: "excluded"}
	if store.RelationOf(t) != nil {
		kinds = map[bool]string{true: "related", false: "unrelated"}
	}
	name, thing := q.describe(t)
	c := judge(kinds[wanted], name, thing, q.entity.HasType(t), wanted)
	if wanted && !c.OK {
		c.Text += q.nearMiss(t)
	}
	return c
}

// nearMiss tells of what may have been taken for the missing component t: another type of its name.
func (q question) nearMiss(t reflect.Type) string {
	for _, c := range q.entity.Columns() {
		if other := c.Type().Go(); t.Name() != "" && other.Name() == t.Name() {
			return fmt.Sprintf("; its %s is another type", field.NameOf(q.store, other))
		}
	}
	return ""
}

func (q question) anyOf(types []reflect.Type) clause {
	var names, things, had []string
	for _, t := range types {
		name, thing := q.describe(t)
		if names, things = append(names, name), append(things, thing); q.entity.HasType(t) {
			had = append(had, thing)
		}
	}
	c := clause{"anyOf", strings.Join(names, "|"), had != nil, "has none of " + strings.Join(things, ", ")}
	if c.OK {
		c.Text = fmt.Sprintf("has %s, one of %s", had[0], strings.Join(things, ", "))
	}
	return c
}

func (q question) tagClause(kind, tag string, wanted bool) clause {
	c := judge(kind, field.Short(tag), "the tag "+spelling.Quote(tag), q.entity.HasTag(tag), wanted)
	if wanted && !c.OK {
		const slips = 2
		tags := q.entity.Tags()
		near := func(other string) bool { return spelling.Distance(tag, other) <= min(slips, len(tag)/3) }
		if at := slices.IndexFunc(tags[:min(len(tags), field.MaxCompared)], near); at >= 0 {
			c.Text += "; it has " + spelling.Quote(tags[at])
		}
	}
	return c
}
