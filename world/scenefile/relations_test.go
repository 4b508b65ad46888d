package scenefile_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type Likes struct{ Amount int }

type DockedAt struct {
	entity.Exclusive
	Bay   int
	Pilot entity.ID
}

func relatedWorld() *world.World {
	w := newWorld()
	check(errors.Join(entity.Register(w.Store(), "Likes", Likes{1}), entity.Register(w.Store(), "DockedAt", DockedAt{})))
	return w
}

// others lists the other sides of pairs by name, each with its amount.
func others(pairs iter.Seq2[entity.Entity, *Likes]) (list []string) {
	for e, likes := range pairs {
		list = append(list, fmt.Sprint(e.Name(), likes.Amount))
	}
	return list
}

func TestAFileRelatesEntitiesByNameInItsOwnOrder(t *testing.T) {
	w, heard := relatedWorld(), 0
	require.NoError(t, w.Spawn().SetName("Old"))
	require.NoError(t, w.AddSystem(&onAdded{query: entity.Query{Tags: []string{"first"}}, fn: func(e entity.Entity) {
		heard = len(others(entity.Sources[Likes](e)))
	}}))

	r := load(t, w, `{"entities": {
		"A": {"tags": ["first"], "relations": {"Likes": {"C": {"amount": 3}, "B": null, "Old": {}}, "DockedAt": {"B": {"pilot": "C"}}}},
		"B": {"relations": {"likes": ["A", "B"]}},
		"C": {"relations": {"Likes": "A"}}}}`, scenefile.Strict())

	assert.Equal(t, []string{"C3", "B1", "Old1"}, others(entity.Targets[Likes](r.Find("A"))))
	assert.Equal(t, []string{"B1", "C1"}, others(entity.Sources[Likes](r.Find("A"))))
	assert.Equal(t, &DockedAt{Pilot: r.Find("C").ID()}, entity.Pair[DockedAt](r.Find("A"), r.Find("B")))
	assert.Equal(t, 2, heard)
}

func TestThePairsOfAPrefabPointInsideEachCopyAndCanBeOverridden(t *testing.T) {
	w := relatedWorld()
	r := load(t, w, `{"prefabs": {"Ship": {
			"relations": {"DockedAt": {"Port": {"bay": 2, "pilot": "crew"}}, "Likes": {"crew": {"amount": 5}}},
			"children": {"crew": {"relations": {"Likes": "."}}}}},
		"entities": {"Port": {}, "Yard": {}, "A": {"prefab": "Ship"},
			"B": {"prefab": "Ship", "relations": {"DockedAt": "Yard", "Likes": {"crew": {"amount": 6}}}}}}`, scenefile.Strict())

	for ship, want := range map[entity.Entity][]any{r.Find("A"): {"Port", 5}, r.Find("B"): {"Yard", 6}, w.Spawn(r.Prefabs["Ship"]): {"Port", 5}} {
		crew := below(ship, 0)
		port, docked := entity.Target[DockedAt](ship)
		assert.Equal(t, want, []any{port.Name(), entity.Pair[Likes](ship, crew).Amount})
		assert.Equal(t, &DockedAt{Bay: 2, Pilot: crew.ID()}, docked)
		assert.NotNil(t, entity.Pair[Likes](crew, ship))
		assert.Len(t, others(entity.Targets[Likes](ship)), 1)
	}
}

const crossed = `{"entities": {"A": {"relations": {"Likes": ["X", "Y"]}}, "B": {"relations": {"Likes": ["Y", "X"]}},` + "\n"

func TestATargetMaySayTheOrderOfItsSources(t *testing.T) {
	r := load(t, relatedWorld(), crossed+`"X": {"sourceOrder": {"Likes": ["B", "A"]}}, "Y": {}}}`, scenefile.Strict())

	assert.Equal(t, []string{"B1", "A1"}, others(entity.Sources[Likes](r.Find("X"))))
	assert.Equal(t, []string{"X1", "Y1"}, others(entity.Targets[Likes](r.Find("A"))))
	assert.Equal(t, []string{"Y1", "X1"}, others(entity.Targets[Likes](r.Find("B"))))
}

func TestAMistakeInRelationsSaysWhere(t *testing.T) {
	relations := func(text string) string { return `{"entities": {"F": {}, "E": {"relations": {` + "\n" + text + `}}}}` }
	assertRefused(t, relatedWorld, map[string]string{
		relations(`"Lieks": "F"`):                    `:2:1: entity "E": relations: unknown relation "Lieks" (did you mean "Likes"?)`,
		relations(`"Box": "F"`):                      `:2:1: entity "E": relations: "Box" is not used, since a shorthand`,
		relations(`"Likes": "F", "likes": "E"`):      `:2:15: entity "E": relations: duplicate relation "likes"`,
		relations(`"Likes": ["F", "f"]`):             `:2:16: entity "E": Likes: duplicate target "f"`,
		relations(`"Likes": ["Gone"]`):               `:2:11: entity "E": Likes: unknown entity "Gone"`,
		relations(`"Likes": [null]`):                 `:2:11: entity "E": Likes: expected an entity's name, found null`,
		relations(`"Likes": {"F": {"amount": "x"}}`): `:2:27: entity "E": Likes["F"].amount: expected a whole number`,
		relations(`"DockedAt": ["F", "E"]`):          `:2:19: entity "E": DockedAt: the relation is exclusive`,

		crossed + `"X": {"sourceOrder": {"Likes": ["Y"]}}, "Y": {}}}`:      `:2:33: entity "X": sourceOrder.Likes: this is no entity of the file whose`,
		crossed + `"X": {"sourceOrder": {"Likes": ["A", "A"]}}, "Y": {}}}`: `:2:38: entity "X": sourceOrder.Likes: duplicate source`,
		crossed + `"X": {"sourceOrder": {"Likes": "A"}}, "Y": {}}}`:        `:2:32: entity "X": sourceOrder.Likes: expected an array of names`,
		crossed + `"X": {"sourceOrder": {"Likes": ["B", "A"]}},
			"Y": {"sourceOrder": {"Likes": ["A", "B"]}}}}`: `:2:32: entity "X": sourceOrder.Likes: no order of relating gives this`,
		`{"prefabs": {"P": {"sourceOrder": {}}}}`: `:1:35: prefab "P": sourceOrder: not used in a prefab`,
	})
}

func TestRandomPairsComeBackInBothOrders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, again := relatedWorld(), relatedWorld()
		all := make([]entity.Entity, 5)
		for i := range all {
			all[i] = w.Spawn()
			require.NoError(t, all[i].SetName(strconv.Itoa(i)))
		}
		for amount := range rapid.IntRange(0, 40).Draw(t, "changes") {
			from, to := rapid.SampledFrom(all).Draw(t, "from"), rapid.SampledFrom(all).Draw(t, "to")
			if !entity.Unrelate[Likes](from, to) {
				entity.Relate(from, to, Likes{amount})
			}
			entity.Relate(to, from, DockedAt{Bay: amount, Pilot: to.ID()})
		}

		text := dump(t, w)
		load(t, again, text, scenefile.Strict())

		require.Equal(t, text, dump(t, again))
		for _, e := range all {
			require.Equal(t, others(entity.Targets[Likes](e)), others(entity.Targets[Likes](again.Find(e.Name()))))
			require.Equal(t, others(entity.Sources[Likes](e)), others(entity.Sources[Likes](again.Find(e.Name()))))
		}
	})
}

func TestATransientRelationIsNotWrittenAndAnUnregisteredOneIsAnError(t *testing.T) {
	w := relatedWorld()
	e := w.Spawn()
	before := dump(t, w)

	entity.Relate(e, e, Handle{})
	assert.Equal(t, before, dump(t, w))

	entity.Relate(e, e, Cell{})
	assert.ErrorContains(t, scenefile.Write(w, io.Discard), "relations: the relation scenefile_test.Cell is not registered")
}

func TestTheConvoyOfTheManualLoads(t *testing.T) {
	text, err := os.ReadFile("testdata/convoy.json")
	require.NoError(t, err)

	r := load(t, relatedWorld(), string(text), scenefile.Strict())

	assert.Equal(t, Health{20, 90}, *entity.Get[Health](r.Find("Camera").Parent()))
	assert.Equal(t, []string{"Boss3", "Camera1"}, others(entity.Targets[Likes](r.Find("Grunt"))))
	assert.Equal(t, []string{"Grunt1"}, others(entity.Targets[Likes](r.Find("Grunt/turret/gun"))))
}
