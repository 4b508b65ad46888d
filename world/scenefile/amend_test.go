package scenefile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type hardMode struct{}

func TestAnAmendmentRunsOnceAndOnlyForAFileThatHasItsType(t *testing.T) {
	w := newWorld()
	require.NoError(t, entity.Register(w.Store(), "HardMode", hardMode{}, entity.Amend(func(file [][]any) {
		for _, parts := range file {
			for _, part := range parts {
				if health, ok := part.(*Health); ok {
					health.Max *= 2
				}
			}
		}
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

func TestAnAmendmentThatPanicsFailsTheLoad(t *testing.T) {
	w := newWorld()
	require.NoError(t, entity.Register(w.Store(), "HardMode", hardMode{}, entity.Amend(func([][]any) { panic("too hard") })))

	_, err := tryLoad(w, with(`"HardMode": {}`))

	assert.ErrorContains(t, err, ":2:1: HardMode")
	assert.ErrorContains(t, err, "too hard")
	assert.Zero(t, w.EntityCount())
}

func TestAnAliasYieldsToAnyOtherClaim(t *testing.T) {
	type rain struct{}
	type rival struct{}
	for want, c := range map[string]struct {
		name   string
		option entity.RegisterOption
	}{
		"weather.Rain": {"Snow", entity.Alias("Sleet")},
		"Rain":         {"Rain", entity.Alias("")},
		"RAIN":         {"RAIN", entity.Alias("")},
		"Shower":       {"Shower", entity.FormerName("Rain")},
		"":             {"sound.Rain", entity.Alias("rain")},
	} {
		w := newWorld()
		require.NoError(t, entity.Register(w.Store(), "weather.Rain", rain{}, entity.Alias("Rain")))
		require.NoError(t, entity.Register(w.Store(), c.name, rival{}, c.option))

		_, err := tryLoad(w, with(`"Rain": {}`), scenefile.Strict())

		if want == "" {
			assert.ErrorContains(t, err, `unknown component "Rain"`)
		} else {
			require.NoError(t, err)
			assert.Contains(t, dump(t, w), `"`+want+`": {}`)
		}
	}
}
