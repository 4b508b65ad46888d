package why_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	A         struct{}
	B         struct{}
	C         struct{}
	Likes     struct{}
	Transform struct{}
)

// Asker has a set of each role.
type Asker struct {
	system.Base
	queries [3]entity.Query
	sets    []*entity.Set
}

func (s *Asker) Query() entity.Query { return s.queries[0] }

func (s *Asker) OnInitialize() error {
	s.sets = []*entity.Set{s.Entities(), s.Watch(s.queries[1], nil, nil), s.Track(s.queries[2])}
	return nil
}

func asking(q entity.Query) *Asker {
	return &Asker{queries: [3]entity.Query{q, entity.None(), entity.None()}}
}

type clause struct {
	Kind, Name, Text string
	OK               bool
}

type verdict struct {
	Name   string
	Member bool
	Notes  []string
	Sets   []struct {
		Role    string
		Size    int
		Member  bool
		Clauses []clause
	}
}

func ask(c *inspecttest.Client, e entity.Entity, query string) []verdict {
	return inspecttest.Get[struct{ Systems []verdict }](c, "/api/entities/"+e.ID().String()+"/systems"+query).Systems
}

func TestEachFailingClauseIsNamed(t *testing.T) {
	w := worldtest.New(t, asking(entity.Query{
		Required: entity.Types(transform.Transform{}, entity.Related[Likes]()), Excluded: entity.Types(A{}), AnyOf: entity.Types(B{}, C{}),
		Tags: []string{"enemy"}, ExcludedTags: []string{"docked"},
	}))
	e := w.Spawn(A{}, Transform{}, entity.Tag("Enemy"), entity.Tag("docked"))
	e.SetActive(false)

	assert.Equal(t, []clause{
		{Kind: "active", Text: "is inactive, and so in no set"},
		{Kind: "required", Name: "transform.Transform", Text: "lacks transform.Transform; its why_test.Transform is another type"},
		{Kind: "related", Name: "why_test.Likes", Text: "lacks a target of why_test.Likes"},
		{Kind: "anyOf", Name: "why_test.B|why_test.C", Text: "has none of why_test.B, why_test.C"},
		{Kind: "excluded", Name: "why_test.A", Text: "has why_test.A, which is excluded"},
		{Kind: "tag", Name: "enemy", Text: `lacks the tag "enemy"; it has "Enemy"`},
		{Kind: "excludedTag", Name: "docked", Text: `has the tag "docked", which is excluded`},
	}, ask(inspecttest.Mount(t, w.World), e, "")[0].Sets[0].Clauses)
}

func TestNoClauseFailsExactlyForTheMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	types, tags := entity.Types(A{}, B{}, C{}, entity.Related[Likes]()), []string{"x", "y"}
	someTypes := func() []entity.Type {
		return slices.DeleteFunc(slices.Clone(types), func(entity.Type) bool { return random.IntN(5) > 0 })
	}
	someTags := func() []string {
		return slices.DeleteFunc(slices.Clone(tags), func(string) bool { return random.IntN(5) > 0 })
	}
	query := func() entity.Query {
		return entity.Query{Required: someTypes(), Excluded: someTypes(), AnyOf: someTypes(), Tags: someTags(), ExcludedTags: someTags()}
	}
	w := worldtest.New(t)
	c, askers := inspecttest.Mount(t, w.World), make([]*Asker, 12)
	for i := range askers {
		askers[i] = &Asker{queries: [3]entity.Query{query(), query(), query()}}
		require.NoError(t, w.AddSystem(askers[i], world.Named(fmt.Sprint(i))))
	}
	e, friend, members, others := w.Spawn(), w.Spawn(), 0, 0
	for range 200 {
		[]func(){
			func() { e.Add(w.Store().Default(types[random.IntN(3)])) },
			func() { e.Remove(types[random.IntN(3)]) },
			func() { e.AddTag(tags[random.IntN(2)]) },
			func() { e.RemoveTag(tags[random.IntN(2)]) },
			func() { e.SetActive(random.IntN(4) > 0) },
			func() { entity.Relate(e, friend, Likes{}) },
			func() { friend.Destroy(); friend = w.Spawn() },
			func() {
				s := askers[random.IntN(len(askers))]
				s.queries[0] = query()
				require.NoError(t, w.Reconfigure(s))
			},
		}[random.IntN(8)]()
		verdicts := ask(c, e, "")
		require.Len(t, verdicts, len(askers))
		for i, v := range verdicts {
			require.Len(t, v.Sets, 3)
			require.Equal(t, slices.ContainsFunc(askers[i].sets, func(s *entity.Set) bool { return s.Has(e) }), v.Member)
			for k, set := range v.Sets {
				visited := slices.Contains(slices.Collect(askers[i].sets[k].All()), e)
				require.Equal(t, []string{"query", "watch", "track"}[k], set.Role)
				require.Equal(t, visited, set.Member)
				require.Equal(t, visited, !slices.ContainsFunc(set.Clauses, func(c clause) bool { return !c.OK }), set.Clauses)
				if visited {
					members++
				} else {
					others++
				}
			}
		}
	}
	assert.Greater(t, min(members, others), 500, "both answers were tried")
}

func TestAMemberIsToldWhyItsSystemDoesNotRun(t *testing.T) {
	w := worldtest.New(t)
	c, sys := inspecttest.Mount(t, w.World), asking(entity.Query{})
	require.NoError(t, w.AddScene(world.Scene{Name: "level", Systems: func() []world.System { return []world.System{sys} }}, world.Scene{Name: "menu"}))
	require.NoError(t, w.SwitchScene("level"))
	e := w.Spawn(A{})
	notes := func() []string {
		w.Step(1)
		v := ask(c, e, "?system=asker")[0]
		require.True(t, v.Member)
		return v.Notes
	}
	assert.Empty(t, notes())
	w.Pause()
	assert.Equal(t, []string{"the system does not update, since the game is paused"}, notes())
	w.Resume()
	require.NoError(t, w.PushScene("menu"))
	w.SetSystemEnabled(sys, false)
	assert.Equal(t, []string{"the system is switched off", "the system does not update, since another scene covers its own"}, notes())
}

func TestASystemWithNoQueryOrNoSuchName(t *testing.T) {
	w := worldtest.New(t, asking(entity.None()))
	c, e := inspecttest.Mount(t, w.World), w.Spawn()

	assert.Empty(t, ask(c, e, ""))
	assert.Equal(t, []string{"the system has no query, so no entity is in it"}, ask(c, e, "?system=Asker")[0].Notes)
	reply := c.Do("GET", "/api/entities/"+e.ID().String()+"/systems?system=Askr", "")
	assert.Equal(t, http.StatusNotFound, reply.Status)
	assert.Contains(t, reply.Error, `did you mean "Asker"`)
}
