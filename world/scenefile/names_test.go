package scenefile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type (
	rain  struct{}
	rival struct{}
)

func renderWorld(t *testing.T) *world.World {
	t.Helper()
	w := world.New()
	require.NoError(t, w.Use(render.Plugin()))
	return w
}

func TestAnAliasYieldsToAnyOtherClaim(t *testing.T) {
	for want, c := range map[string]struct {
		name    string
		options []entity.RegisterOption
	}{
		"weather.Rain": {"Snow", []entity.RegisterOption{entity.Alias("Sleet")}},
		"Rain":         {"Rain", nil},
		"RAIN":         {"RAIN", nil},
		"Shower":       {"Shower", []entity.RegisterOption{entity.FormerName("Rain")}},
		"":             {"sound.Patter", []entity.RegisterOption{entity.Alias("rain")}},
	} {
		w := newWorld()
		require.NoError(t, entity.Register(w.Store(), "weather.Rain", rain{}, entity.Alias("Rain")))
		require.NoError(t, entity.Register(w.Store(), c.name, rival{}, c.options...))

		_, err := tryLoad(w, with(`"Rain": {}`), scenefile.Strict())

		if want == "" {
			assert.ErrorContains(t, err, `unknown component "Rain" (did you mean "sound.Patter" or "weather.Rain"?)`)
		} else {
			require.NoError(t, err)
			assert.Contains(t, dump(t, w), `"`+want+`": {}`)
		}
	}
}

func TestAStockAliasYieldsToAGamesAlias(t *testing.T) {
	w := renderWorld(t)
	require.NoError(t, entity.Register(w.Store(), "spells.Effect", rival{}, entity.Alias("Effect")))

	e := load(t, w, with(`"Effect": {}`), scenefile.Strict()).Find("E")

	assert.NotNil(t, entity.Get[rival](e))
	assert.Nil(t, entity.Get[render.Effect](e))
}

func TestAComponentMayHaveSeveralAliasesButNoEmptyOne(t *testing.T) {
	for _, alias := range []string{"Rain", "Drizzle"} {
		w := newWorld()
		require.NoError(t, entity.Register(w.Store(), "weather.Rain", rain{}, entity.Alias("Rain"), entity.Alias("Drizzle")))
		assert.NotNil(t, entity.Get[rain](load(t, w, with(`"`+alias+`": {}`)).Find("E")), alias)
	}
	assert.ErrorContains(t, entity.Register(newWorld().Store(), "weather.Rain", rain{}, entity.Alias("")), "a name is empty")
}

func TestAnUnknownBareNameLeadsToTheQualifiedOne(t *testing.T) {
	w := newWorld()
	require.NoError(t, entity.Register(w.Store(), "weather.Rain", rain{}))

	_, err := tryLoad(w, with(`"rain": {}`), scenefile.Strict())

	assert.ErrorContains(t, err, `unknown component "rain" (did you mean "weather.Rain"?)`)
}

func TestAFileThatMeansSomethingElseByAnAliasLoadsWithoutIt(t *testing.T) {
	for component, want := range map[string]string{
		`"Environment": {"gravity": 9.8}`:          `:2:17: entity "E": render.Environment: unknown field "gravity"`,
		`"environment": {"bloom": 1, "fog": true}`: `:2:36: entity "E": render.Environment.fog: expected an object`,
		`"Effect": "poison"`:                       `:2:11: entity "E": render.Effect: expected an object`,
		`"Hidden": {"untilLevel": 3}`:              `unknown field "untilLevel"`,
		`"Static": true`:                           `so this "Static" is left out`,
		`"Shadow": {"blob": 0.5}`:                  `so this "Shadow" is left out`,
	} {
		const rest = `"MeshPrimitive": {}, "DirectionalLight": {}`
		w, without := renderWorld(t), renderWorld(t)
		load(t, without, with(rest))

		warnings := load(t, w, with(component+", "+rest)).Warnings

		require.Len(t, warnings, 1, component)
		assert.ErrorContains(t, warnings[0], want)
		assert.Equal(t, dump(t, without), dump(t, w), component)
		_, err := tryLoad(renderWorld(t), with(component), scenefile.Strict())
		assert.Error(t, err, component)
	}
}

func TestAnAliasKeepsItsComponentDespiteOneSlip(t *testing.T) {
	for _, fields := range []string{`"bloom": 0.5, "exposur": 1`, `"fog": {"densty": 1}`} {
		result := load(t, renderWorld(t), with(`"Environment": {`+fields+`}`))

		require.Len(t, result.Warnings, 1, fields)
		assert.ErrorContains(t, result.Warnings[0], "did you mean")
		assert.NotNil(t, entity.Get[render.Environment](result.Find("E")), fields)
	}
}

func TestAWrongValueUnderTheFullNameIsAnError(t *testing.T) {
	_, err := tryLoad(renderWorld(t), with(`"render.Environment": {"fog": true}`))

	assert.ErrorContains(t, err, "render.Environment.fog: expected an object")
}
