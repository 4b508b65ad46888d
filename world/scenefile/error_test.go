package scenefile_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func TestAnErrorSaysWhereAndLeavesNoTrace(t *testing.T) {
	for text, want := range map[string]string{
		"":                         `1:1: the file is empty`,
		"[]":                       `1:1: expected an object with "entities", found an array of 0`,
		`{"entities": {`:           `1:15: entities: the file ends too soon`,
		"{\r\n/*é*/ \"é\" 1}":      `2:11: invalid character '1' after object name`,
		"{\r\r name: 1}":           `3:2: name is not JSON`,
		`{'name': 1}`:              `1:2: invalid character '\'' at start of value; use straight double quotes`,
		`{"name": "C:\games"}`:     `1:10: name: this string is not closed on its line, or holds a tab or a bad escape`,
		"{\"name\": \"\xe9a\"}":    `1:11: name: the byte 0xE9 is not UTF-8`,
		"\xff\xfe{\x00}":           `1:2: the file is cut short`,
		`{"config": {"a": [1 2]}}`: `1:21: config.a: invalid character '2'`,
		`{"entities": {"A": {"tags": [], "B": {}}}`:    `1:42: entities: the file ends too soon`,
		`{"entities": {"A": {"tags": ["x]}, "B": {}}}`: `1:37: entity "A": tags: invalid character 'B'`,
		`{} /* a`: `1:4: this comment is never closed`,

		with(`"Health": {"max": }`):                      `2:19: entity "E": Health.max: invalid character '}'`,
		with(`"Health": {"max": "9"}`):                   `2:19: entity "E": Health.max: expected a whole number, found "9"`,
		with(`"Health": {"max": 1.5}`):                   `2:19: entity "E": Health.max: expected a whole number, found 1.5`,
		with(`"Health": {"max": 1e99999999999}`):         `2:19: entity "E": Health.max: 1e99999999999 is out of range for int`,
		with(`"Health": {"max": 1, "Max": 2}`):           `2:22: entity "E": Health: duplicate field "Max"`,
		with(`"Health": {}, "Life": {}`):                 `2:15: entity "E": duplicate component "Life"`,
		with(`"Things": {"small": 128}`):                 `2:21: entity "E": Things.small: 128 is out of range for int8`,
		with(`"Things": {"narrow": 1e39}`):               `2:22: entity "E": Things.narrow: 1e39 is out of range for float32`,
		with(`"Things": {"shape": 2}`):                   `2:21: entity "E": Things.shape: expected a string, found 2`,
		with(`"Things": {"counts": {"1": 1, "1.0": 1}}`): `2:31: entity "E": Things.counts["1.0"]: duplicate key`,
		with(`"Pose": {"position": [1, 2]}`):             `2:22: entity "E": Pose.position: expected [x, y, z], found an array of 2`,
		with(`"Links": {"route": [{"at": "Sum"}]}`):      `2:28: entity "E": Links.route[0].at: unknown entity "Sum" (did you mean "Sun"?)`,
		with(`"Pose": {"position": [1, null, 2]}`):       `2:26: entity "E": Pose.position: expected a number, found null`,
		with(`"Body": {"size": NaN}`):                    `2:18: entity "E": Body.size: NaN is not JSON; write "NaN"`,
		with(`"Follow": {"target": 5}`):                  `2:22: entity "E": Follow.target: expected an entity's name, found 5`,
		with(`"Box": {"size": 0}`):                       `2:1: entity "E": Box: the size must be above 0`,

		`{"entities": {"A": {}, "A": {}}}`:                              `1:24: entity "A": duplicate name`,
		`{"entities": {"A": {}, "Sun": {}}}`:                            `1:24: entity "Sun": the name is taken`,
		`{"entities": {"A": {"tags": "x"}}}`:                            `1:29: entity "A": tags: expected an array of strings`,
		`{"entities": {"A": {"active": 0}}}`:                            `1:31: entity "A": active: expected true or false`,
		`{"entities": {"ab": {"parent": "Ab"}, "AB": {}}}`:              `1:32: entity "ab": parent: unknown entity "Ab" (it could be "ab" or "AB"`,
		`{"entities": {"A": {"parent": "B"}, "B": {"parent": "A"}}}`:    `1:31: entity "A": parent: a cycle of parents, "A" → "B" → "A"`,
		`{"prefabs": {"A": {"prefab": "B"}, "B": {"prefab": "A"}}}`:     `1:52: prefab "B": prefab: a cycle of prefabs, "B" → "A" → "B"`,
		`{"entities": {"A": {"prefab": "Ork"}}, "prefabs": {"Orc":{}}}`: `1:31: entity "A": prefab: unknown prefab "Ork" (did you mean "Orc"?)`,
	} {
		w, untouched, hooks := newWorld(), newWorld(), 0
		require.NoError(t, w.Spawn().SetName("Sun"))
		untouched.Spawn()
		require.NoError(t, w.AddSystem(&watcher{added: func(entity.Entity) { hooks++ }}))

		result, err := tryLoad(w, text)

		assert.ErrorContains(t, err, "a.json:"+want)
		assert.Nil(t, result)
		assert.Equal(t, 1, hooks, "only for the Sun")
		assert.Equal(t, untouched.Spawn().ID(), w.Spawn().ID())
		assert.Equal(t, untouched.Spawn(Health{}).ID(), w.Spawn(Health{}).ID())
	}
}

func TestErrorsCanBeTakenApart(t *testing.T) {
	w := newWorld()
	_, err := tryLoad(w, `{"entities": {"A": {"components": {"Box": {"size": 0}}, "parent": "A"}, "A": {}}}`)

	var first *scenefile.Error
	require.ErrorAs(t, err, &first)
	assert.Equal(t, "a.json 1 36 A Box", fmt.Sprint(first.File, " ", first.Line, first.Column, " ", first.Entity, " ", first.Field))
	assert.ErrorIs(t, err, errFlat)
	assert.ErrorIs(t, err, entity.ErrCycle)
	assert.ErrorIs(t, err, entity.ErrNameTaken)

	_, err = scenefile.Load(w, iotest.ErrReader(io.ErrClosedPipe))
	assert.ErrorIs(t, err, io.ErrClosedPipe)
	_, err = tryLoad(w, `{}`, scenefile.WithParent(newWorld().Spawn()))
	assert.ErrorIs(t, err, entity.ErrDead)
}

func TestErrorsStopAtTwenty(t *testing.T) {
	_, err := tryLoad(newWorld(), with(`"Inventory": [`+strings.Repeat("1,", 100)+`]`))

	require.Error(t, err)
	lines := strings.Split(err.Error(), "\n")
	assert.Equal(t, []string{"a.json: there are more errors"}, lines[20:])
}

func TestABrokenShorthandIsAnError(t *testing.T) {
	for want, expand := range map[string]func(Lamp) ([]any, error){
		"panicked: oh":      func(Lamp) ([]any, error) { panic("oh") },
		"pass the value":    func(Lamp) ([]any, error) { return []any{&Body{}}, nil },
		"expands to itself": func(l Lamp) ([]any, error) { return []any{l}, nil },
	} {
		w := newWorld()
		require.NoError(t, entity.Register(w.Store(), "Lamp", Lamp{}, entity.Shorthand(expand)))

		_, err := tryLoad(w, with(`"Lamp": {}`))

		assert.ErrorContains(t, err, want)
		assert.Zero(t, w.EntityCount())
	}
}

func TestWhatIsNotUsedIsAWarningAndUnderStrictAnError(t *testing.T) {
	for text, want := range map[string]string{
		with(`"Helth": {}`):                          `2:1: entity "E": unknown component "Helth" (did you mean "Health"?)`,
		with(`"Health": {"mxa": 1}`):                 `2:12: entity "E": Health: unknown field "mxa" (did you mean "max"?)`,
		with(`"Health": {"currently at": 1}`):        `2:12: entity "E": Health: unknown field "currently at" (the nearest known is "current")`,
		with(`"Things": {"hp": 1}`):                  `2:12: entity "E": Things: unknown field "hp" (it could be "Hp" or "HP"; match the letter case)`,
		with(`"Things": {"cache": 1}`):               `2:12: entity "E": Things: the field "cache" is transient, so files cannot set it`,
		with(`"Things": {"data": 9007199254740993}`): `2:20: entity "E": Things.data: 9007199254740993 is rounded to a float64; give the field an integer type`,
		with(`"Pose": {"position": {"w": 1}}`):       `2:23: entity "E": Pose.position: unknown field "w" (this vector has x, y, z)`,
		`{"entities": {"E": {"Health": {}}}}`:        `1:21: entity "E": unknown key "Health" (a component goes inside "components")`,

		`{"prefabs": {"P": {"tag": []}}, "entities": {"E": {"prefab": "P"}}}`: `1:20: prefab "P": unknown key "tag" (did you mean "tags"?)`,
	} {
		result := load(t, newWorld(), text)
		_, err := tryLoad(newWorld(), text, scenefile.Strict())

		assert.True(t, result.Find("E").Alive())
		assert.Equal(t, []string{"a.json:" + want}, messages(result.Warnings))
		assert.EqualError(t, err, "a.json:"+want)
	}
}

// numbered joins n copies of format, each with its number and the next.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+",", i, i+1)
	}
	return b.String()
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) { return copy(p, strings.Repeat(" ", 1<<16)), nil }

func TestFilesPastALimitAreRefused(t *testing.T) {
	for want, text := range map[string]string{
		"1:201: values are nested deeper than the limit of 200": strings.Repeat("[", 1_000_000),
		"more values than the limit of 8000000":                 "[" + strings.Repeat("0,", 8_000_000) + "]",
		"more tags than the limit of 256":                       `{"entities": {"A": {"tags": [` + numbered(257, `"%d-%d"`) + `]}}}`,
		"chain of prefabs is longer than the limit of 200":      `{"prefabs": {` + numbered(300, `"%d": {"prefab": "%d"}`) + `"300": {}}}`,
		"larger than the limit of 256 MiB": `{"prefabs": {"P": {"tags": ["` + strings.Repeat("x", 1<<20) + `"]}}, "entities": {` +
			numbered(300, `"%d-%d": {"prefab": "P"}`) + `}}`,
	} {
		_, err := tryLoad(newWorld(), text)
		assert.ErrorContains(t, err, want)
	}
	_, err := scenefile.Load(newWorld(), spaces{})
	assert.EqualError(t, err, "scenefile: the file is larger than the limit of 128 MiB")
}

func TestAChainOfParentsMayBeLong(t *testing.T) {
	w := newWorld()
	load(t, w, `{"entities": {`+numbered(20_000, `"%d": {"parent": "%d"}`)+`"20000": {}}}`)

	assert.Equal(t, "20000", reload(t, w).Find("19999").Parent().Name())
}
