package scenefile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

const tankPrefabs = `"prefabs": {
	"Tank": {"components": {"Follow": {"target": "turret/gun"}}, "children": {
		"turret": {"prefab": "Turret", "children": {"gun": {"components": {"Links": {"next": {"at": "."}}}}}},
		"flag": {"active": false, "components": {"Box": {"owner": "turret"}}}}},
	"Turret": {"tags": ["turret"], "components": {"Health": {"current": 1, "max": 2}}, "children": {
		"gun": {"components": {"Links": {"at": ".", "threat": {"gun": 1}}}}}}}`

// below returns the descendant of e at these places among siblings.
func below(e entity.Entity, places ...int) entity.Entity {
	for _, place := range places {
		e = slices.Collect(e.Children())[place]
	}
	return e
}

func assertIsTank(t *testing.T, tank entity.Entity) {
	t.Helper()
	turret, gun, flag := below(tank, 0), below(tank, 0, 0), below(tank, 1)
	assert.Equal(t, Follow{gun.ID()}, *entity.Get[Follow](tank))
	assert.Equal(t, Links{Stop: Stop{At: turret.ID()}, Next: &Stop{tank.ID(), 2}, Threat: map[entity.ID]float64{gun.ID(): 1}}, *entity.Get[Links](gun))
	assert.Equal(t, Follow{turret.ID()}, *entity.Get[Follow](flag), "also through a shorthand")
	assert.Equal(t, []any{"", true, false}, []any{turret.Name(), turret.HasTag("turret"), flag.Active()})
}

type onAdded struct {
	system.Base
	query entity.Query
	fn    func(entity.Entity)
}

func (s *onAdded) Query() entity.Query           { return s.query }
func (s *onAdded) OnEntityAdded(e entity.Entity) { s.fn(e) }

func TestEachUseOfAPrefabHasChildrenThatPointInsideIt(t *testing.T) {
	w, heard := newWorld(), 0
	require.NoError(t, w.AddSystem(&onAdded{query: entity.Query{Tags: []string{"turret"}}, fn: func(e entity.Entity) {
		assertIsTank(t, e.Parent())
		heard++
	}}))

	r := load(t, w, `{`+tankPrefabs+`, "entities": {"A": {"prefab": "Tank"}, "B": {"prefab": "Tank"},
		"Convoy": {"children": {"lead": {"prefab": "Tank"}}}}}`, scenefile.Strict(), scenefile.WithPrefix("red/"))

	for _, tank := range []entity.Entity{r.Find("A"), r.Find("B"), r.Find("Convoy/lead"), w.Spawn(r.Prefabs["Tank"]), w.Spawn(r.Prefabs["Tank"])} {
		assertIsTank(t, tank)
	}
	assert.Equal(t, 5, heard)
	a := w.Find("red/A")
	assert.Equal(t, []entity.Entity{a, r.Find("A/turret"), r.Find("A/turret/gun"), below(a, 1), r.Find("B")}, r.Entities[:5])
	assert.Len(t, r.Entities, 13)
}

func TestAnEntityOverridesAndAddsChildrenFieldByField(t *testing.T) {
	r := load(t, newWorld(), `{`+tankPrefabs+`, "entities": {
		"Boss": {"prefab": "Tank", "children": {"horn": null, "turret": {"tags": ["gold"], "components": {"Health": {"max": 9}}}}},
		"Grunt": {"prefab": "Tank"}}}`, scenefile.Strict())

	assertIsTank(t, r.Find("Boss"))
	assert.Equal(t, Health{1, 9}, *entity.Get[Health](r.Find("Boss/turret")))
	assert.Equal(t, []string{"gold", "turret"}, r.Find("Boss/turret").Tags())
	assert.Equal(t, r.Find("Boss/horn"), below(r.Find("Boss"), 2))
	assert.Equal(t, Health{1, 2}, *entity.Get[Health](r.Find("Grunt/turret")))
}

func TestASecondPrefabOnAChildReplacesTheComponentsThatItHas(t *testing.T) {
	r := load(t, newWorld(), `{"prefabs": {
		"Car": {"children": {"wheel": {"tags": ["a"], "components": {"Health": {"current": 1}, "Score": 3}}}},
		"Spiked": {"tags": ["b"], "components": {"Health": {"max": 5}}}},
		"entities": {"E": {"prefab": "Car", "children": {"wheel": {"prefab": "Spiked"}}}}}`, scenefile.Strict())

	wheel := r.Find("E/wheel")
	assert.Equal(t, []any{Health{100, 5}, Score(3), []string{"a", "b"}}, []any{*entity.Get[Health](wheel), *entity.Get[Score](wheel), wheel.Tags()})
}

func TestALabelComesBeforeANameAndANameBeforeAPath(t *testing.T) {
	follows := func(name string) string { return `"components": {"Follow": {"target": "` + name + `"}}` }
	r := load(t, newWorld(), `{`+tankPrefabs+`, "entities": {
		"Camera": {"parent": "Boss/turret", `+follows("Boss/turret/gun")+`},
		"Boss": {"prefab": "Tank"}, "turret": {}, "Boss/flag": {},
		"Spy": {`+follows("Boss/flag")+`}, "Fan": {`+follows("turret")+`}, "Vain": {`+follows(".")+`}}}`, scenefile.Strict())

	boss := r.Find("Boss")
	assertIsTank(t, boss)
	assert.Equal(t, below(boss, 0), r.Find("Camera").Parent())
	assert.Equal(t, "Boss/flag", r.Find("Boss/flag").Name())
	for name, target := range map[string]string{"Camera": "Boss/turret/gun", "Spy": "Boss/flag", "Fan": "turret", "Vain": "Vain"} {
		assert.Equal(t, Follow{r.Find(target).ID()}, *entity.Get[Follow](r.Find(name)), name)
	}
}

func TestALabelMayBeSpeltAsLooselyAsAName(t *testing.T) {
	r := load(t, newWorld(), `{"prefabs": {"Car": {"components": {"Follow": {"target": "TU\u0308R"}}, "children": {"t\u00fcr": {}}}},
		"entities": {"Taxi": {"prefab": "Car", "children": {"tu\u0308r": {"tags": ["open"]}, "a": {}, "A": {}}},
			"Fare": {"parent": "taxi/T\u00fcr"}}}`, scenefile.Strict())

	door := below(r.Find("Taxi"), 0)
	assert.Equal(t, Follow{door.ID()}, *entity.Get[Follow](r.Find("Taxi")))
	assert.Equal(t, []any{true, door, 5}, []any{door.HasTag("open"), r.Find("Fare").Parent(), len(r.Entities)})
}

func TestAFileWithItsOwnUseForTheseWordsStillMeansTheSame(t *testing.T) {
	for _, key := range []string{`"children": ["Sword"]`, `"Children": {"ids": [1]}`, `"children": 2, "children": 3`, `"relations": ["x"]`,
		`"relations": {"allies": ["x"]}`, `"sourceOrder": 1`} {
		w := newWorld()
		r := load(t, w, `{"entities": {".": {}, "E": {"components": {"Follow": {"target": "."}}, `+key+`}}}`)

		assert.NotEmpty(t, r.Warnings, key)
		assert.Equal(t, 2, w.EntityCount(), key)
		assert.Equal(t, Follow{r.Find(".").ID()}, *entity.Get[Follow](r.Find("E")), key)
	}
}

// assertRefused requires each text to fail with its message, and to leave no trace.
func assertRefused(t *testing.T, newWorld func() *world.World, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		w := newWorld()
		_, err := tryLoad(w, text, scenefile.Strict())
		assert.ErrorContains(t, err, want, text)
		assert.Zero(t, w.EntityCount())
	}
}

func TestAMistakeAmongChildrenSaysWhere(t *testing.T) {
	children := func(text string) string { return `{"prefabs": {"P": {"children": {` + "\n" + text + `}}}}` }
	assertRefused(t, newWorld, map[string]string{
		children(`"gun": {"components": {"Follow": {"target": "gnu"}}}`): `a.json:2:45: prefab "P/gun": Follow.target: unknown entity "gnu" (did you mean "gun"?)`,
		children(`"a": {}, "a": {}`):                                     `a.json:2:10: prefab "P": children: duplicate child "a"`,
		children(`"a/b": {}`):                                            `a.json:2:1: prefab "P": children: "a/b" cannot be a label`,
		children(`"": {}`):                                               `a.json:2:1: prefab "P": children: "" cannot be a label`,
		children(`"a": {"parent": "E"}`):                                 `a.json:2:17: prefab "P/a": parent: a child's parent is`,
		children(`"a": {"unnamed": false}`):                              `a.json:2:18: prefab "P/a": unnamed: not used`,
		children(`"a": {"prefab": "P"}`):                                 `a.json:2:17: prefab "P/a": prefab: a cycle of prefabs, "P" → "P"`,
		children(`"a": {"componets": {}}`):                               `a.json:2:7: prefab "P/a": unknown key "componets"`,
		children(`"a": []`):                                              `a.json:1:20: prefab "P": the key "children" is not used, since it is not an object of entities by label`,
		children(`"` + strings.Repeat("x", 1023) + `": {}`):              `a.json:2:1: prefab "P": children: the path of a child, with the name before it, is longer`,

		`{"entities": {"E": {"parent": "E/a", "children": {"a": {}}}}}`:             `:1:31: entity "E": parent: a cycle of parents, "E" → "E/a" → "E"`,
		`{"entities": {"F": {"parent": "E/gnu"}, "E": {"children": {"gun": {}}}}}`:  `:1:31: entity "F": parent: unknown entity "E/gnu" (did you mean "E/gun"?)`,
		`{"prefabs": {"P": {"parent": "E/a"}}, "entities": {"E": {"prefab": "P"}}}`: `:1:30: prefab "P": parent: "E/a" is below an entity, where a prefab cannot point`,
	})
}

func TestPrefabsThatMultiplyTheirChildrenAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it plans a million children")
	}
	text := `{"prefabs": {"0": {}`
	for i := range 40 {
		text += fmt.Sprintf(`, "%d": {"children": {"a": {"prefab": "%d"}, "b": {"prefab": "%[2]d"}}}`, i+1, i)
	}
	assertRefused(t, newWorld, map[string]string{text + `}}`: "more children than the limit of 1000000"})
}

func TestAnAmendmentSeesChildren(t *testing.T) {
	w, names := newWorld(), []string(nil)
	require.NoError(t, entity.Register(w.Store(), "HardMode", hardMode{}, entity.Amend(func(file []entity.Draft) error {
		for _, draft := range file {
			names = append(names, fmt.Sprint(draft.Name, " ", draft.IsPrefab))
		}
		return nil
	})))

	load(t, w, `{"prefabs": {"P": {"children": {"a": {"components": {"HardMode": {}}}}}}, "entities": {"E": {"prefab": "P"}}}`)

	assert.Equal(t, []string{"E false", "E/a false", "P true", "P/a true"}, names)
}

func dumpWith(t require.TestingT, w *world.World, prefabs map[string]*entity.Prefab) string {
	var b strings.Builder
	require.NoError(t, scenefile.Write(w, &b, scenefile.WithPrefabs(prefabs)))
	return b.String()
}

func TestPrefabsAndTheirCopiesComeBackFromAWrittenFile(t *testing.T) {
	w, again := newWorld(), newWorld()
	text := dumpWith(t, w, load(t, w, `{`+tankPrefabs+`, "entities": {"A": {"prefab": "Tank"}}}`).Prefabs)

	r := load(t, again, text, scenefile.Strict())

	assert.Equal(t, text, dumpWith(t, again, r.Prefabs))
	assertIsTank(t, r.Find("A"))
	assertIsTank(t, again.Spawn(r.Prefabs["Tank"]))
}

func TestAPrefabMadeInGoIsWrittenWithPathsFromItsRoot(t *testing.T) {
	w := relatedWorld()
	home := w.Spawn()
	arm := entity.NewPrefab(Follow{entity.Ref("hand")}, entity.Child("hand", entity.RelatedTo(entity.Ref("."), Likes{2})))
	robot := entity.NewPrefab(entity.ChildOf(home), entity.Tag("b"), entity.Tag("a"), entity.Tag("b"), Handle{},
		entity.RelatedTo(home.ID(), DockedAt{Bay: 1}), entity.RelatedTo(home.ID(), DockedAt{Bay: 2}), entity.Child("", arm))

	text := dumpWith(t, w, map[string]*entity.Prefab{"Robot": robot})

	assert.JSONEq(t, `{"entities": {"#1": {"unnamed": true}}, "prefabs": {"Robot": {
		"parent": "#1", "tags": ["a", "b"], "relations": {"DockedAt": {"#1": {"bay": 2}}},
		"children": {"#2": {"components": {"Follow": {"target": "#2/hand"}},
			"children": {"hand": {"relations": {"Likes": {"#2": {"amount": 2}}}}}}}}}}`, text)
	again := relatedWorld()
	assert.Equal(t, text, dumpWith(t, again, load(t, again, text, scenefile.Strict()).Prefabs))
}

func TestAPrefabThatAFileCannotHoldIsAnError(t *testing.T) {
	w := newWorld()
	gun := w.Spawn()
	require.NoError(t, gun.SetName("gun"))
	for want, prefab := range map[string]*entity.Prefab{
		`prefab "P/a": the component scenefile_test.Cell is not registered`: entity.Child("a", Cell{}),
		`"gun" would mean both an entity and a member`:                      entity.NewPrefab(Follow{gun.ID()}, entity.Child("gun")),
		`with Ref("b"), but no Child has that path`:                         entity.Child("a", Follow{entity.Ref("b")}),
		`parent: it is in another world`:                                    entity.NewPrefab(entity.ChildOf(newWorld().Spawn())),
		`nil prefab`:                                                        nil,
	} {
		var b strings.Builder
		assert.ErrorContains(t, scenefile.Write(w, &b, scenefile.WithPrefabs(map[string]*entity.Prefab{"P": prefab})), want)
		assert.Zero(t, b.Len())
	}
}

func TestASecondPrefabLeavesAnInactiveChildInactive(t *testing.T) {
	r := load(t, newWorld(), `{"prefabs": {"Car": {"children": {"spare": {"active": false}}}, "Spiked": {}}, "entities": {
		"A": {"prefab": "Car", "children": {"spare": {"prefab": "Spiked"}}},
		"B": {"prefab": "Car", "children": {"spare": {"prefab": "Spiked", "active": true}}}}}`, scenefile.Strict())

	assert.False(t, r.Find("A/spare").Active())
	assert.True(t, r.Find("B/spare").Active())
}
