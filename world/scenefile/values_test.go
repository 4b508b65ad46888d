package scenefile_test

import (
	"encoding/binary"
	"math"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func TestFieldsTakeTheFormsThatPeopleWrite(t *testing.T) {
	for fields, change := range map[string]func(*Things){
		`"on": null, "ratio": null`:                       func(*Things) {},
		`"small": 3.0, "big": 1e3, "huge": -0.0`:          func(v *Things) { v.Small, v.Big = 3, 1000 },
		`"small": -0.128E+3, "big": 12000e-3`:             func(v *Things) { v.Small, v.Big = -128, 12 },
		`"big": -9007199254740993.0`:                      func(v *Things) { v.Big = -9007199254740993 },
		`"huge": 18446744073709551615`:                    func(v *Things) { v.Huge = math.MaxUint64 },
		`"ratio": "-Infinity"`:                            func(v *Things) { v.Ratio = math.Inf(-1) },
		`"title": "\u00e9\n"`:                             func(v *Things) { v.Label = "é\n" },
		`"Label": "a", "UVSCALE": [1, 2]`:                 func(v *Things) { v.Label, v.UVScale = "a", mgl64.Vec2{1, 2} },
		`"Hp": 1, "HP": 2`:                                func(v *Things) { v.Hp, v.HP = 1, 2 },
		`"uvScale": {"Y": 2}, "cell": [3, 4]`:             func(v *Things) { v.UVScale[1], v.Cell = 2, Cell{3, 4} },
		`"items": ["a"], "counts": {"2": 3}`:              func(v *Things) { v.Items, v.Counts = []string{"a"}, map[int]int{2: 3} },
		`"items": null, "inner": null, "color": null`:     func(v *Things) { v.Items, v.Inner, v.Color = nil, nil, renderer.Color{} },
		`"limit": 0, "inner": {"max": 5}`:                 func(v *Things) { v.Limit, v.Inner.Max = new(0), 5 },
		`"color": [1, 0, /* none */ 0,], "shape": "disc"`: func(v *Things) { v.Color, v.Shape = renderer.RGB(1, 0, 0), renderer.Disc },
		`"span": "1.5s"`:                                  func(v *Things) { v.Span = 1500 * time.Millisecond },
		`"data": {"a": [1, null]}`:                        func(v *Things) { v.Data = map[string]any{"a": []any{1.0, nil}} },
	} {
		want := defaultThings()
		change(&want)
		assert.Equal(t, want, loaded[Things](t, `"Things": {`+fields+`}`), fields)
	}
}

func TestAComponentMayBeAScalarAnArrayOrNull(t *testing.T) {
	assert.Equal(t, Score(3), loaded[Score](t, `"Score": 3`))
	assert.Equal(t, Inventory{"a", "b"}, loaded[Inventory](t, `"Inventory": ["a", "b"]`))
	assert.Equal(t, Inventory{"torch"}, loaded[Inventory](t, `"Inventory": null`))
	assert.Equal(t, Health{100, 100}, loaded[Health](t, `"Life": null`))
}

func TestEulerAnglesRollThenPitchThenYaw(t *testing.T) {
	q := loaded[Pose](t, `"Pose": {"rotation": [0.3, 0.5, 0.7]}`).Rotation
	want := mgl64.Rotate3DY(0.5).Mul3(mgl64.Rotate3DX(0.3)).Mul3(mgl64.Rotate3DZ(0.7))

	assert.True(t, want.ApproxEqualThreshold(q.Mat4().Mat3(), 1e-12))
	assert.Equal(t, q, loaded[Pose](t, `"Pose": {"rotation": {"x": 0.3, "y": 0.5, "z": 0.7}}`).Rotation)
	for _, exact := range []string{`[1, 2, 3, 4]`, `{"x": 1, "y": 2, "z": 3, "w": 4}`, `{"W": 4, "V": [1, 2, 3]}`} {
		assert.Equal(t, mgl64.Quat{W: 4, V: mgl64.Vec3{1, 2, 3}}, loaded[Pose](t, `"Pose": {"rotation": `+exact+`}`).Rotation)
	}
}

func TestAnotherLetterCaseDoesWhereOnlyOneNameFits(t *testing.T) {
	w := newWorld()
	require.NoError(t, w.Spawn().SetName("Солнце"))

	result := load(t, w, `{"Prefabs": {"Orc": {"TAGS": ["x"]}}, "Entities": {"Éa": {},
		"b": {"Prefab": "orc", "Parent": "éA", "Components": {"follow": {"TARGET": "СОЛНЦЕ"}}}}}`, scenefile.Strict())

	b := result.Find("b")
	assert.Equal(t, "Éa", b.Parent().Name())
	assert.Equal(t, w.Find("Солнце").ID(), entity.Get[Follow](b).Target)
	assert.True(t, b.HasTag("x"))
}

func TestAnAccentMayBeSavedApartFromItsLetter(t *testing.T) {
	result := load(t, newWorld(), `{"entities": {"H\u00e9ros": {}, "Hat": {"parent": "He\u0301ros"}}}`, scenefile.Strict())

	assert.Equal(t, result.Find("Héros"), result.Find("Hat").Parent())
}

func readYard(t testing.TB) string {
	data, err := os.ReadFile("testdata/yard.json")
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestFilesAsPeopleSaveThemLoadLikeCleanOnes(t *testing.T) {
	yard, clean := readYard(t), newWorld()
	load(t, clean, yard, scenefile.Strict())
	encoded := func(order binary.ByteOrder, units any) string {
		data, err := binary.Append(nil, order, units)
		require.NoError(t, err)
		return string(data)
	}
	for name, text := range map[string]string{
		"byte order mark":     "\ufeff" + yard,
		"UTF-16 LE":           encoded(binary.LittleEndian, utf16.Encode([]rune("\ufeff"+yard))),
		"UTF-16 BE":           encoded(binary.BigEndian, utf16.Encode([]rune("\ufeff"+yard))),
		"UTF-16 LE, unmarked": encoded(binary.LittleEndian, utf16.Encode([]rune(yard))),
		"UTF-16 BE, unmarked": encoded(binary.BigEndian, utf16.Encode([]rune(yard))),
		"UTF-32":              encoded(binary.LittleEndian, []rune("\ufeff"+yard)),
		"CRLF":                strings.ReplaceAll(yard, "\n", "\r\n"),
		"CR and comments":     strings.ReplaceAll(yard, "\n", " // it's \"[\r"),
		"comments":            "/* caf\xe9 {\n*/" + yard + "// the end",
		"trailing commas":     strings.NewReplacer("]", ",]", "}\n", "},\n").Replace(strings.TrimSpace(yard)),
	} {
		w := newWorld()
		load(t, w, text, scenefile.Strict())
		assert.Equal(t, dump(t, clean), dump(t, w), name)
		assert.Equal(t, "a // b", entity.Get[Things](w.Find("Héros")).Label, name)
	}
}
