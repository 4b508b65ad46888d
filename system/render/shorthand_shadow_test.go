package render_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func loadText(t *testing.T, w *world.World, text string) *scenefile.Result {
	t.Helper()
	result, err := scenefile.Load(w, strings.NewReader(text), scenefile.Strict())
	require.NoError(t, err)
	return result
}

type shadowPart struct{ casts, receives bool }

func shadowPartOf(e entity.Entity) shadowPart {
	if model := entity.Get[render.Model](e); model != nil {
		return shadowPart{!model.NoShadow, !model.Unshadowed}
	}
	mesh := entity.Get[render.Mesh](e)
	return shadowPart{!mesh.NoShadow, !mesh.Unshadowed}
}

func TestADirectionalLightsShadowSettingsReachTheRenderer(t *testing.T) {
	type settings struct {
		on       bool
		size     int
		distance float64
	}
	for fields, want := range map[string]settings{
		``:                         {},
		`"position": [15, 30, 15]`: {},
		`"shadowEnabled": true`:    {on: true},
		`"shadowMinZ": -5`:         {on: true},
		`"shadowMapSize": 2048`:    {on: true, size: 2048},
		`"shadowMapSize": 8192`:    {on: true, size: 4096},
		`"shadowMapSize": 0`:       {on: true, size: 16},
		`"shadowMaxZ": 60`:         {on: true, distance: 60},
		`"shadowMaxZ": 0`:          {on: true, distance: 1e-6},

		`"shadowEnabled": false, "shadowMapSize": 512`: {size: 512},
	} {
		w, _ := written(t, `"DirectionalLight": {`+fields+`}`)
		got := w.Mock.Lights()[0].Spec
		assert.Equal(t, want, settings{got.Shadows, got.ShadowSize, got.ShadowDistance}, fields)
	}
	assert.ErrorContains(t, loadIt(newWorld(t), `"DirectionalLight": {"shadowMapSize": -1}`), "shadowMapSize: it is -1; it must be 0 or more")
	assert.ErrorContains(t, loadIt(newWorld(t), `"DirectionalLight": {"shadowMaxZ": -2}`), "shadowMaxZ: it is -2; it must be 0 or more")
}

func TestAShadowCombinesWithAnyShapeInEitherOrder(t *testing.T) {
	for _, shape := range []string{`"MeshPrimitive": {}`, `"Mesh": {}`, `"Model": {}`} {
		for fields, want := range map[string]shadowPart{
			``: {true, true}, `"castShadow": false`: {receives: true}, `"receiveShadow": false`: {casts: true},
		} {
			shadow := `"Shadow": {` + fields + `}`
			for _, text := range []string{shape + "," + shadow, shadow + "," + shape} {
				_, it := written(t, text)
				assert.Equal(t, want, shadowPartOf(it), text)
			}
		}
	}
	_, it := written(t, `"Mesh": {"noShadow": true, "unshadowed": true}, "Shadow": {"receiveShadow": true}`)
	assert.Equal(t, shadowPart{receives: true}, shadowPartOf(it), "a Shadow overrules only what it names")
}

func TestAShadowGoesThroughPrefabs(t *testing.T) {
	w := newWorld(t)
	file := loadText(t, w.World, `{
		"prefabs": {
			"Flat": {"tags": ["flat"], "components": {"Shadow": {"castShadow": false}}},
			"Rug":  {"prefab": "Flat", "components": {"MeshPrimitive": {}}},
			"Box":  {"components": {"MeshPrimitive": {}}}},
		"entities": {
			"Sun":    {"components": {"DirectionalLight": {}}},
			"Rug":    {"prefab": "Rug"},
			"Roll":   {"prefab": "Rug", "components": {"Shadow": {"castShadow": true}}},
			"Puddle": {"prefab": "Flat", "components": {"Model": {}}},
			"Crate":  {"prefab": "Box", "components": {"Shadow": null}},
			"Dome":   {"prefab": "Box"}}}`)

	for name, want := range map[string]shadowPart{
		"Rug": {receives: true}, "Roll": {true, true}, "Puddle": {receives: true}, "Crate": {true, true}, "Dome": {},
	} {
		assert.Equal(t, want, shadowPartOf(file.Find(name)), name)
	}
	later := w.Spawn(file.Prefabs["Rug"])
	assert.Equal(t, shadowPart{receives: true}, shadowPartOf(later))
	assert.True(t, later.HasTag("flat"))
}

func TestTheRestOfTheFileDecidesWhatAPrimitiveWithoutAShadowDoes(t *testing.T) {
	const sun, shadow, around = `"DirectionalLight": {}`, `"Shadow": {}`, `"render.Environment": {}`
	for others, want := range map[string]struct {
		takesPart, sunAsks bool
	}{
		sun:                               {takesPart: true},
		shadow:                            {takesPart: true},
		sun + "," + shadow:                {sunAsks: true},
		sun + "," + around:                {takesPart: true},
		sun + "," + shadow + "," + around: {takesPart: true, sunAsks: true},

		`"DirectionalLight": {"shadowEnabled": true}`:            {takesPart: true, sunAsks: true},
		`"DirectionalLight": {"shadowEnabled": false},` + shadow: {},
		`"Light": {"kind": "hemispheric"},` + sun + "," + shadow: {},
	} {
		file := loadText(t, newWorld(t).World, `{"entities": {
			"Primitive": {"components": {"MeshPrimitive": {}}},
			"Mesh": {"components": {"Mesh": {}}},
			"Others": {"components": {`+others+`}}}}`)

		assert.Equal(t, shadowPart{want.takesPart, want.takesPart}, shadowPartOf(file.Find("Primitive")), others)
		assert.Equal(t, shadowPart{true, true}, shadowPartOf(file.Find("Mesh")), others)
		light := entity.Get[render.Light](file.Find("Others"))
		assert.Equal(t, want.sunAsks, light != nil && light.Shadows, others)
	}
}

func TestASunThatRefusesShadowsHasNoneInItsFilesEnvironment(t *testing.T) {
	for fields, want := range map[string]bool{``: false, `"shadowEnabled": true`: false, `"shadowEnabled": false`: true} {
		w, _ := written(t, `"Environment": {}, "DirectionalLight": {`+fields+`}`)
		assert.Equal(t, want, w.Mock.Environment().NoSunShadows, fields)
	}
}

func TestAFilesSunIsItsFirstDirectionalLightThatShines(t *testing.T) {
	const shadowless = `"Second": {"components": {"DirectionalLight": {"shadowEnabled": false}, "Environment": {}}}`
	for first, isSun := range map[string]bool{
		`"components": {"Light": {}}`:                             true,
		`"components": {"Light": {"kind": "point"}}`:              false,
		`"components": {"DirectionalLight": {"intensity": 0}}`:    false,
		`"components": {"DirectionalLight": {}}, "active": false`: false,
	} {
		file := loadText(t, newWorld(t).World, `{"entities": {"First": {`+first+`}, `+shadowless+`}}`)
		assert.Equal(t, !isSun, entity.Get[render.Environment](file.Find("Second")).NoSunShadows, first)

		file = loadText(t, newWorld(t).World, `{"entities": {"First": {`+first+`},
			"Second": {"components": {"DirectionalLight": {}, "Mesh": {}, "Shadow": {}}}}}`)
		assert.True(t, entity.Get[render.Light](file.Find("Second")).Shadows, first)
	}
}

func TestAGamesOwnShadowKeepsItsName(t *testing.T) {
	type own struct{ Depth int }
	for _, name := range []string{"Shadow", "Environment", "Effect"} {
		for _, first := range []bool{true, false} {
			w := worldtest.New(t)
			if !first {
				require.NoError(t, w.Use(render.Plugin()))
			}
			require.NoError(t, entity.Register(w.Store(), name, own{}))
			if first {
				require.NoError(t, w.Use(render.Plugin()))
			}

			require.NoError(t, loadIt(w, `"Mesh": {}, "`+name+`": {"depth": 3}, "render.Shadow": {"castShadow": false}`))

			assert.Equal(t, &own{3}, entity.Get[own](w.Find("It")), name)
			assert.Equal(t, shadowPart{receives: true}, shadowPartOf(w.Find("It")))
		}
	}
}
