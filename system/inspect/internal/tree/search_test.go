package tree_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
)

type (
	Health struct {
		Current float32
		Shape   renderer.Shape
		Healer  entity.ID
		Title   string
	}
	Frozen struct{}
	Likes  struct{}
)

func cast(t *testing.T) (hero entity.Entity, c *inspecttest.Client) {
	t.Helper()
	w, c := start(t)
	require.NoError(t, entity.Register(w.Store(), "Frozen", Frozen{}))
	hero = named(t, w, "Big Hero", Health{Current: 80, Title: "Sir"}, entity.Tag("player"))
	named(t, w, "Orc", Health{Current: 0.1, Shape: renderer.Sphere, Healer: hero.ID()}, entity.Tag("enemy"))
	named(t, w, "Troll", Frozen{}, entity.Tag("enemy"), entity.ChildOf(hero)).SetActive(false)
	entity.Relate(w.Find("Orc"), hero, Likes{})
	return hero, c
}

func search(q string) string { return "/api/search?q=" + url.QueryEscape(q) }

func TestASearchFinds(t *testing.T) {
	hero, c := cast(t)
	for q, want := range map[string]string{
		"": "Big Hero,Orc,Troll", "HER": "Big Hero", `"g h"`: "Big Hero", "enem": "Orc,Troll", hero.ID().String(): "Big Hero",
		"#enemy": "Orc,Troll", "#enem": "", "health": "Big Hero,Orc", "has:Health -#enemy": "Big Hero", "!has:Health": "Troll",
		"has:tree_test.Health": "Big Hero,Orc", "has:Likes": "Orc", "#player | has:Frozen": "Big Hero,Troll", "orc|troll is:active": "Orc",
		"is:inactive": "Troll", "!is:root": "Troll", "!orc": "Big Hero,Troll",
		"Health.Current<10": "Orc", "health.current >= 80": "Big Hero", "Health.Current=0.1": "Orc", "Health.Current != 80": "Orc",
		"Health.Shape=sphere": "Orc", `Health.Healer="Big Hero"`: "Orc", "Health.Healer=none": "Big Hero", "Health.Title=sir": "Big Hero",
	} {
		var names []string
		for _, r := range inspecttest.Get[page](c, search(q)).Rows {
			names = append(names, r.Name)
		}
		assert.Equal(t, want, strings.Join(names, ","), q)
	}
	second := inspecttest.Get[page](c, search("")+"&offset=1&limit=1")
	assert.Equal(t, 3, second.Total)
	require.Len(t, second.Rows, 1)
	assert.Equal(t, "Orc", second.Rows[0].Name)
}

func TestASearchLooksIntoPairs(t *testing.T) {
	type Owes struct{ Coins int }
	w, c := start(t)
	ann, bob, cy := named(t, w, "Ann"), named(t, w, "Big Bob"), named(t, w, "Cy", Owes{Coins: 50})
	named(t, w, "Di", Owes{Coins: 9})
	entity.Relate(ann, bob, Owes{Coins: 1})
	entity.Relate(ann, cy, Owes{Coins: 9})
	entity.Relate(bob, cy, Owes{Coins: 2})
	entity.Relate(cy, ann, Owes{Coins: 3})

	for q, want := range map[string][]string{
		"Owes.Coins=9": {"Ann", "Di"}, "Owes.Coins<3": {"Ann", "Big Bob"}, "Owes.Coins=3": {"Cy"}, "Owes.Coins=50": {"Cy"},
		"Owes(Cy).Coins>2": {"Ann"}, `Owes("Big Bob").Coins<5`: {"Ann"}, "Owes(Di).Coins>0": nil,
		"has:Owes(Cy)": {"Ann", "Big Bob"}, `has:Owes("Big Bob")`: {"Ann"}, "-has:Owes(" + cy.ID().String() + ")": {"Cy", "Di"},
	} {
		var names []string
		for _, r := range inspecttest.Get[page](c, search(q)).Rows {
			names = append(names, r.Name)
		}
		assert.ElementsMatch(t, want, names, q)
	}
	for route, want := range map[string]string{
		"/api/entities/Ann/field?path=Owes.Coins": "name the target, as in tree_test.Owes(" + bob.ID().String() + ").Coins",

		search("Owes=Cy"): "has:Owes(TARGET)", search("Owes.Coin>1"): `did you mean "Coins"`, search("has:Ows(Cy)"): `did you mean "Owes"`,
		search("has:Owes(Anne)"): `did you mean "Ann"`, search("Owes().Coins>1"): "no entity is given", search("has:Owes.Coins)"): "unknown component",
	} {
		assert.Contains(t, c.Do("GET", route, "").Error, want)
	}
}

func TestAStringIsComparedAsItIs(t *testing.T) {
	w, c := start(t)
	for _, title := range []string{`maps\cave`, strings.Repeat("long", 100), "Éowyn"} {
		w.Spawn(Health{Title: title})
		assert.Equal(t, 1, inspecttest.Get[page](c, search("Health.Title="+strings.ToLower(title))).Total, title)
	}
	named(t, w, "Lady Éowyn")
	assert.Equal(t, 1, inspecttest.Get[page](c, search("éOW")).Total)
}

func TestASearchAllocatesNothingForEachEntity(t *testing.T) {
	const entities = 20_000
	w, c := start(t)
	w.SpawnMany(entities, entity.NewPrefab(Health{Title: "Sir", Healer: named(t, w, "Nurse").ID()}), func(_ int, e entity.Entity) {
		entity.Relate(e, w.Find("Nurse"), Health{})
	})
	for _, q := range []string{"has:Health(Nurse)", "Health(Nurse).Current>1", "Health.Current>1", "Health.Title=sir", "Health.Shape=box", "Health.Healer=Nurse", "Health.Current<1", "nobody"} {
		assert.Less(t, testing.AllocsPerRun(1, func() { c.OK("GET", search(q)+"&limit=0", "", nil) }), entities/10.0, q)
	}
}

func TestATypeMayBeAComponentAndARelation(t *testing.T) {
	hero, c := cast(t)
	entity.Relate(hero, hero, Frozen{})
	known := inspecttest.Get[struct {
		Components []struct{ Name string }
		Relations  []string
	}](c, "/api/components")
	assert.Contains(t, known.Components, struct{ Name string }{"Frozen"})
	assert.Contains(t, known.Relations, "Frozen")
}

func TestASearchThatFindsNothingSaysWhatWasMeant(t *testing.T) {
	_, c := cast(t)
	for q, want := range map[string]string{
		"#enmy":        `no entity has the tag "enmy" (did you mean "enemy"?)`,
		"orc Helth":    `nothing is called "Helth" (did you mean "Health"?)`,
		"Trol1":        `nothing is called "Trol1" (did you mean "Troll"?)`,
		"#player orc ": "",
	} {
		assert.Equal(t, want, inspecttest.Get[page](c, search(q)).Hint, q)
	}
}

func TestABadQueryIsRefused(t *testing.T) {
	_, c := cast(t)
	for q, want := range map[string]string{
		"has:Helth": `did you mean "Health"`, "Health.Currnt<1": `did you mean "Current"`, "Health.Current<low": "it is a number",
		"Health.Shape=ball": "use one of", "Health<3": "compare a part", "Health.Title<a": "= or !=", "is:asleep": "is:inactive",
		`"open`: "not closed", "a|": "missing", "!": "missing", "Health.Current<": "no comparison",
		strings.Repeat("a ", 40): "more than 32", strings.Repeat("a", 2000): "longer than",
	} {
		reply := c.Do("GET", search(q), "")
		assert.Equal(t, http.StatusBadRequest, reply.Status, q)
		assert.Equal(t, "q", reply.Field)
		assert.Contains(t, reply.Error, want)
	}
}

func TestTheVocabularyNeedsNoRegistration(t *testing.T) {
	_, c := cast(t)
	type component struct {
		Name       string
		Registered bool
	}
	known := inspecttest.Get[struct {
		Components      []component
		Relations, Tags []string
	}](c, "/api/components")
	assert.Subset(t, known.Components, []component{{"Frozen", true}, {"tree_test.Health", false}})
	assert.Equal(t, []string{"tree_test.Likes"}, known.Relations)
	assert.Equal(t, []string{"enemy", "player"}, known.Tags)
}
