package scenefile_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// watcher calls added for each entity that joins the world.
type watcher struct {
	system.Base
	added func(entity.Entity)
}

func (*watcher) Query() entity.Query             { return entity.Query{} }
func (s *watcher) OnEntityAdded(e entity.Entity) { s.added(e) }

const linked = `{"entities": {
	"A": {"parent": "B", "components": {"Links": {
		"at": "B", "next": {"at": "A"}, "route": [{"at": "B"}, {"at": "Sun"}], "pair": ["B", null],
		"roles": {"boss": "B"}, "threat": {"A": 1, "B": 2}, "visits": [[{"at": "B"}, ["A"]]]}}},
	"B": {"components": {"Box": {"owner": "A"}, "Links": {}}}}}`

func TestEachCopyRefersToItsOwnMembersWhereverAReferenceSits(t *testing.T) {
	w := newWorld()
	sun := w.Spawn()
	require.NoError(t, sun.SetName("Sun"))
	require.NoError(t, w.Spawn().SetName("B"))

	for _, prefix := range []string{"left/", "right/"} {
		result := load(t, w, linked, scenefile.WithPrefix(prefix), scenefile.WithParent(sun), scenefile.Strict())

		a, b := w.Find(prefix+"A"), w.Find(prefix+"B")
		assert.Equal(t, []entity.Entity{a, b}, result.Entities)
		assert.Equal(t, b, result.Find("B"))
		assert.Equal(t, Links{
			Stop: Stop{At: b.ID()}, Next: &Stop{a.ID(), 2}, Route: []Stop{{At: b.ID()}, {At: sun.ID()}}, Pair: [2]entity.ID{b.ID()},
			Roles: map[string]entity.ID{"boss": b.ID()}, Threat: map[entity.ID]float64{a.ID(): 1, b.ID(): 2},
			Visits: map[Stop][]entity.ID{{At: b.ID()}: {a.ID()}},
		}, *entity.Get[Links](a))
		assert.Equal(t, Links{Next: &Stop{Wait: 2}}, *entity.Get[Links](b), "the defaults are untouched")
		assert.Equal(t, a.ID(), entity.Get[Follow](b).Target)
		assert.Equal(t, []entity.Entity{b, sun}, []entity.Entity{a.Parent(), b.Parent()})
	}
}

func TestHooksSeeTheWholeFileAndNoInactiveEntity(t *testing.T) {
	w := newWorld()
	var seen []string
	require.NoError(t, w.AddSystem(&watcher{added: func(e entity.Entity) {
		seen = append(seen, e.Name()+" in "+e.Parent().Name()+" after "+w.Entity(entity.Get[Follow](e).Target).Name())
	}}))

	load(t, w, `{"entities": {
		"A": {"parent": "C", "components": {"Follow": {"target": "B"}}},
		"B": {"active": false},
		"C": {"parent": "B", "components": {"Follow": {"target": "A"}}}}}`)

	assert.Equal(t, []string{"A in C after B", "C in B after A"}, seen)
}

func TestLoadWorksInAHookInMidFrame(t *testing.T) {
	w := newWorld()
	require.NoError(t, w.AddSystem(&watcher{added: func(e entity.Entity) {
		if e.HasTag("room") {
			load(t, w, `{"entities": {"Bed": {}, "Rug": {}}}`, scenefile.WithParent(e))
		}
	}}))
	var room entity.Entity
	require.NoError(t, w.AddSystem(&once{do: func() { room = w.Spawn(entity.Tag("room")) }}))

	require.NoError(t, w.Update(0.1))

	assert.Equal(t, []entity.Entity{w.Find("Bed"), w.Find("Rug")}, slices.Collect(room.Children()))
}

type once struct {
	system.Base
	do func()
}

func (s *once) OnUpdate(float64) { s.do() }

func TestOverridesMergeOverAChainOfPrefabs(t *testing.T) {
	w := newWorld()
	result := load(t, w, `{
	"entities": {
		"A": {"prefab": "Boss", "tags": ["red"], "components": {"Box": {"position": {"y": 5}}, "Things": {"inner": {"max": 9}}}},
		"B": {"prefab": "Boss", "active": true, "components": {"Health": null}},
		"King": {}},
	"prefabs": {
		"Boss": {"prefab": "Orc", "active": false, "components": {"Health": {"max": 500}, "Things": {}, "Links": {"route": [{"at": "King"}]}}},
		"Orc": {"tags": ["enemy"], "components": {"Health": {"current": 30}, "Box": {"size": 2, "position": [1, 1, 1]}}}}}`,
		scenefile.Strict())
	a, b, c := result.Find("A"), result.Find("B"), w.Spawn(result.Prefabs["Boss"])

	assert.Equal(t, []string{"enemy", "red", "solid"}, a.Tags())
	assert.Equal(t, []bool{false, true}, []bool{a.Active(), b.Active()})
	assert.Equal(t, mgl64.Vec3{1, 5, 1}, entity.Get[Pose](a).Position)
	assert.Equal(t, &Health{1, 9}, entity.Get[Things](a).Inner)
	assert.Equal(t, &Health{1, 2}, entity.Get[Things](b).Inner)
	for _, e := range []entity.Entity{a, b, c} {
		assert.Equal(t, Health{30, 500}, *entity.Get[Health](e))
		assert.Equal(t, Body{2}, *entity.Get[Body](e))
		assert.Equal(t, []Stop{{At: result.Find("King").ID()}}, entity.Get[Links](e).Route)
		entity.Get[Links](e).Route[0].Wait = 1 // the next has its own
	}
}

func TestAWrittenComponentBeatsAShorthandsAndTheFirstShorthandBeatsTheNext(t *testing.T) {
	for components, warnings := range map[string][]string{
		`"Box": {}, "Pose": {"position": [1, 0, 0]}`:                      nil,
		`"Box": {"position": [1, 0, 0]}, "Lamp": {"position": [1, 0, 0]}`: nil,
		`"Box": {"position": [2, 0, 0]}, "Pose": {"position": [1, 0, 0]}`: {
			`a.json:2:1: entity "E": Box: the Pose that it gives is not used, since one is written out`},
		`"Box": {"position": [1, 0, 0]}, "Lamp": {}`: {
			`a.json:2:33: entity "E": Lamp: the Pose that it gives is not used, since Box gives another; put one of them on a child entity`},
	} {
		result := load(t, newWorld(), with(components))

		assert.Equal(t, mgl64.Vec3{1, 0, 0}, entity.Get[Pose](result.Find("E")).Position, components)
		assert.False(t, entity.Has[Box](result.Find("E")))
		assert.Equal(t, warnings, messages(result.Warnings))
	}
}

func TestOtherTopLevelKeysGoToTheCaller(t *testing.T) {
	result := load(t, newWorld(), `{"name": "yard", "config": {"a": [1, /* one */],}, "entites": {}, "clearColor": [0, 0, 1]}`)

	assert.Equal(t, "yard", result.Name)
	assert.Equal(t, map[string]json.RawMessage{
		"config": []byte(`{"a":[1]}`), "entites": []byte(`{}`), "clearColor": []byte(`[0,0,1]`),
	}, result.Extra)
	assert.Equal(t, []string{
		`a.json:1:52: unknown key "entites" (did you mean "entities"?)`,
		`a.json:1:81: clearColor: not used, since no component is registered as "ClearColor"`,
	}, messages(result.Warnings))
}

func TestTheClearColourBecomesAnEntityIfItIsRegistered(t *testing.T) {
	type Sky struct{ Color renderer.Color }
	w := newWorld()
	require.NoError(t, entity.Register(w.Store(), "ClearColor", Sky{}))

	result := load(t, w, `{"clearColor": [0, 0, 1, 1], "entities": {"A": {}}}`, scenefile.Strict(), scenefile.WithPrefix("p"))

	require.Len(t, result.Entities, 2)
	assert.Empty(t, result.Entities[1].Name())
	assert.Equal(t, renderer.RGB(0, 0, 1), entity.Get[Sky](result.Entities[1]).Color)
	_, err := tryLoad(w, `{"clearColor": true}`)
	assert.ErrorContains(t, err, "a.json:1:16: ClearColor.color: renderer: true is not a colour")
}
