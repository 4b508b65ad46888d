package render_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// loadLeniently loads an entity whose components are on line 2, draws it, and returns it as written.
func loadLeniently(t *testing.T, components string) (written string, warnings []*scenefile.Error) {
	t.Helper()
	w := newWorld(t)
	file, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {"It": {"components": {`+"\n"+components+`}}}}`))
	require.NoError(t, err, components)
	w.Step(1)
	var b strings.Builder
	require.NoError(t, scenefile.Write(w.World, &b))
	return b.String(), file.Warnings
}

func TestABadValueOfAFieldThatTheFirstReleasePassedOverIsLeftOut(t *testing.T) {
	for around, fields := range map[string][]string{
		`"DirectionalLight": {%s"intensity": 2}`: {
			`"shadowEnabled": "yes"`, `"shadowMapSize": -1`, `"shadowMapSize": 1.5`, `"shadowMapSize": "big"`, `"shadowMaxZ": -2`,
			`"shadowMaxZ": "NaN"`, `"shadowMaxZ": "Infinity"`, `"shadowMinZ": []`, `"position": [1, 2]`, `"position": "Hero"`,
		},
		`"Light": {%s"intensity": 2}`: {`"shadows": "soft"`, `"shadowDistance": -1`, `"shadowSize": 8`, `"shadowSize": 8192`},
		`"Mesh": {%s"width": 2}`:      {`"noShadow": 1`, `"unshadowed": {}`},
		`"Mesh": {"material": {%s"transparency": 0.5}}`: {
			`"alphaCutoff": 128`, `"pbr": true`, `"pbr": {"gloss": 1}`, `"pbr": {"metallic": 1, "normal": "n.png"}`,
			`"shader": "toon"`, `"shader": {"name": "toon"}`,
		},
		`"Mesh": {"material": {"pbr": {%s"roughness": 0.5}}}`: {`"metallic": "NaN"`, `"transmission": "none"`},
		`"Text": {%s"text": "a"}`:                             {`"wrapWidth": "50%"`, `"wrapWidth": 1e30`, `"lineHeight": 24`, `"fontFiles": []`, `"clip": true`},
		`"Rect": {%s"width": 2}`: {
			`"borderWidth": -1`, `"borderColor": "red"`, `"borderColor": [255, 0, 0]`, `"hollow": 1`, `"texture": {}`,
			`"picture": "a.png"`, `"region": "north"`, `"clip": {"x": "NaN"}`,
		},
		`"Model": {%s"loop": true}`: {
			`"noShadow": 0`, `"unshadowed": 0`, `"pbr": {}`, `"shader": 3`, `"lights": ["Sun"]`, `"lightShadows": 1`,
			`"lightExposure": "NaN"`, `"camera": {"fov": 1}`,
		},
	} {
		want, _ := loadLeniently(t, fmt.Sprintf(around, ""))
		for _, field := range fields {
			text := fmt.Sprintf(around, field+", ")
			got, warnings := loadLeniently(t, text)

			assert.Equal(t, want, got, text)
			require.Len(t, warnings, 1, text)
			name, _, _ := strings.Cut(field, ":")
			assert.ErrorContains(t, warnings[0], "so this "+name+" is left out")
			assert.Equal(t, 2, warnings[0].Line, text)
			assert.Error(t, loadIt(newWorld(t), text), "under Strict: %s", text)
		}
	}
}

func TestOfWhatTheFirstReleasePassedOverTwiceTheFirstCounts(t *testing.T) {
	for twice, once := range map[string]string{
		`"Light": {"shadows": true, "shadows": false}`:              `"Light": {"shadows": true}`,
		`"Mesh": {}, "Shadow": {"castShadow": false}, "Shadow": {}`: `"Mesh": {"noShadow": true}`,
	} {
		want, _ := loadLeniently(t, once)
		got, warnings := loadLeniently(t, twice)

		assert.Equal(t, want, got)
		assert.Len(t, warnings, 1)
		assert.ErrorContains(t, loadIt(newWorld(t), twice), "duplicate")
	}
}

func TestAValueThatIsLeftOutLeavesThatOfThePrefab(t *testing.T) {
	file, err := scenefile.Load(newWorld(t).World, strings.NewReader(`{
		"prefabs": {"P": {"components": {"Mesh": {"material": {"shader": {"path": "a.glsl"}}}}}},
		"entities": {"It": {"prefab": "P", "components": {"Mesh": {"material": {"shader": {"path": "b.glsl", "params": 1}}}}}}}`))

	require.NoError(t, err)
	assert.Equal(t, &renderer.Shader{Path: "a.glsl"}, entity.Get[render.Mesh](file.Find("It")).Material.Shader)
}

// A field that one of these types gains goes in the table of package jsonvalue.
func TestOnlyTheFieldsOfTheFirstReleaseCanKeepAFileFromLoading(t *testing.T) {
	for around, released := range map[string]struct {
		value  any
		fields int
	}{
		`"Mesh": {%s}`:                            {render.Mesh{}, 13},
		`"Mesh": {"material": {%s}}`:              {renderer.Material{}, 11},
		`"Mesh": {"geometry": {%s}}`:              {renderer.Geometry{}, 5},
		`"Mesh": {"material": {"picture": {%s}}}`: {renderer.Picture{}, 4},
		`"Model": {%s}`:                           {render.Model{}, 10},
		`"Light": {%s}`:                           {render.Light{}, 9},
		`"Camera": {%s}`:                          {render.Camera{}, 9},
		`"Orbit": {%s}`:                           {render.Orbit{}, 16},
		`"Follow": {%s}`:                          {render.Follow{}, 6},
		`"Text": {%s}`:                            {render.Text{}, 9},
		`"Rect": {%s}`:                            {render.Rect{}, 8},
	} {
		var refused []string
		for field := range reflect.TypeOf(released.value).Fields() {
			text := `{"entities": {"It": {"components": {` + fmt.Sprintf(around, `"`+field.Name+`": [[true]]`) + `}}}}`
			if _, err := scenefile.Load(newWorld(t).World, strings.NewReader(text)); err != nil {
				refused = append(refused, field.Name)
			}
		}
		assert.Len(t, refused, released.fields, around)
	}
}
