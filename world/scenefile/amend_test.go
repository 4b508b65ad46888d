package scenefile_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type hardMode struct{}

func TestAnAmendmentRunsOnceAndOnlyForAFileThatHasItsType(t *testing.T) {
	w := newWorld()
	require.NoError(t, entity.Register(w.Store(), "HardMode", hardMode{}, entity.Amend(func(file []entity.Draft) error {
		for _, draft := range file {
			for _, part := range draft.Parts {
				if health, ok := part.(*Health); ok {
					health.Max *= 2
				}
			}
		}
		return nil
	})))

	hard := load(t, w, `{
		"prefabs": {"Orc": {"tags": ["enemy"], "components": {"Health": {}, "HardMode": {}}}},
		"entities": {"Grunt": {"prefab": "Orc"}, "Rat": {"components": {"Health": {"max": 5}}}, "Rules": {"components": {"HardMode": {}}}}}`)
	easy := load(t, w, with(`"Health": {}`))

	assert.EqualValues(t, 200, entity.Get[Health](hard.Find("Grunt")).Max)
	assert.True(t, hard.Find("Grunt").HasTag("enemy"))
	assert.EqualValues(t, 10, entity.Get[Health](hard.Find("Rat")).Max)
	assert.EqualValues(t, 200, entity.Get[Health](w.Spawn(hard.Prefabs["Orc"])).Max)
	assert.EqualValues(t, 100, entity.Get[Health](easy.Find("E")).Max)
}

func TestAnAmendmentTellsEntitiesFromPrefabsAlsoWhenAShorthandGaveItsType(t *testing.T) {
	type nightmare struct{}
	var seen []entity.Draft
	w := newWorld()
	require.NoError(t, entity.Register(w.Store(), "HardMode", hardMode{}, entity.Amend(func(file []entity.Draft) error {
		seen = file
		return nil
	})))
	require.NoError(t, entity.Register(w.Store(), "Nightmare", nightmare{},
		entity.Shorthand(func(nightmare) ([]any, error) { return []any{hardMode{}}, nil })))

	load(t, w, `{
		"prefabs": {"Orc": {}},
		"entities": {"Sleeper": {"active": false, "tags": ["enemy"]}, "Rules": {"components": {"Nightmare": {}}}}}`,
		scenefile.WithPrefix("cave/"))

	assert.Equal(t, []entity.Draft{
		{Name: "Sleeper", Inactive: true}, {Name: "Rules", Parts: []any{&hardMode{}, &nightmare{}}}, {Name: "Orc", IsPrefab: true},
	}, seen)
}

func TestAnAmendmentThatFailsOrPanicsFailsTheLoad(t *testing.T) {
	for _, amend := range []func([]entity.Draft) error{
		func([]entity.Draft) error { return errors.New("too hard") },
		func([]entity.Draft) error { panic("too hard") },
	} {
		w := newWorld()
		require.NoError(t, entity.Register(w.Store(), "HardMode", hardMode{}, entity.Amend(amend)))

		_, err := tryLoad(w, with(`"HardMode": {}`))

		assert.ErrorContains(t, err, ":2:1: HardMode")
		assert.ErrorContains(t, err, "too hard")
		assert.Zero(t, w.EntityCount())
	}
}
