package scenefile_test

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func named(w *world.World, name string, components ...any) entity.Entity {
	e := w.Spawn(components...)
	check(e.SetName(name))
	return e
}

func TestEveryKindOfValueComesBack(t *testing.T) {
	w := newWorld()
	want := Things{
		Small: -128, Big: math.MinInt64, Huge: math.MaxUint64, Ratio: math.Inf(1), Narrow: 0.1, Label: "\"<é>\\\x00\u2028",
		UVScale: mgl64.Vec2{5e-324, math.MaxFloat64}, Cell: Cell{1, 2}, Grid: map[Cell]string{{1, 2}: "a", {}: ""},
		Items: []string{}, Limit: new(0), Inner: &Health{}, Shape: renderer.Disc, Keys: map[renderer.Key]bool{renderer.KeyA: true},
		When: time.Date(2020, 1, 2, 3, 4, 5, 6, time.UTC), Span: time.Second, Dice: *rand.NewPCG(1, 2),
		Data: []any{"a", 1.5, nil, map[string]any{}}, More: &Things{Color: renderer.Black}, Hp: 1, HP: 2,
	}
	pose := Pose{mgl64.Vec3{math.NaN(), math.Copysign(0, -1), 0.1}, mgl64.QuatRotate(1, mgl64.Vec3{0.6, 0.8, 0})}
	named(w, "E", want, pose, Score(0), Inventory(nil), Handle{1})

	e := reload(t, w).Find("E")

	assert.Equal(t, want, *entity.Get[Things](e))
	got := entity.Get[Pose](e)
	assert.Equal(t, pose.Rotation, got.Rotation)
	assert.True(t, math.IsNaN(got.Position[0]) && math.Signbit(got.Position[1]))
	assert.Zero(t, *entity.Get[Score](e))
	assert.Empty(t, *entity.Get[Inventory](e))
	assert.False(t, entity.Has[Handle](e))
}

func TestOnlyWhatDiffersFromTheDefaultsIsWritten(t *testing.T) {
	w, things := newWorld(), defaultThings()
	things.On, things.Inner.Max, things.Cache = false, 0, func() {}
	gone := w.Spawn()
	gone.Destroy()
	named(w, "E", things, Follow{gone.ID()})

	assert.Contains(t, dump(t, w), `"Follow": {},`+"\n"+`        "Things": {"on": false, "inner": {"max": 0}}`)
}

func TestUnnamedEntitiesStayUnnamedAndKeepTheirPlaceAndReferences(t *testing.T) {
	w := newWorld()
	root := named(w, "#1")
	b, a := w.Spawn(Score(2)), w.Spawn(Score(1), entity.ChildOf(root))
	require.NoError(t, b.SetParent(root))
	root.Add(Follow{b.ID()})
	a.SetActive(false)

	root = reload(t, w).Find("#1")

	children := slices.Collect(root.Children())
	require.Len(t, children, 2)
	assert.Equal(t, Score(1), *entity.Get[Score](children[0]))
	assert.False(t, children[0].Active())
	assert.Equal(t, children[1].ID(), entity.Get[Follow](root).Target)
	assert.Empty(t, children[1].Name())
}

func TestTheDumpOfARandomWorldLoadsToTheSameDump(t *testing.T) {
	for seed := range uint64(40) {
		w, random := newWorld(), rand.New(rand.NewPCG(seed, 0))
		all := []entity.Entity{w.Spawn()}
		pick := func() entity.Entity { return all[random.IntN(len(all))] }
		for i := range 600 {
			parts := []any{Health{i, 100}, Follow{pick().ID()}, Handle{}, entity.Tag("x"), Links{Route: []Stop{{At: pick().ID()}}}}
			part := parts[random.IntN(len(parts))]
			switch e := pick(); random.IntN(9) {
			case 0:
				e.Destroy()
			case 1:
				_ = e.SetParent(pick())
			case 2:
				_ = e.SetName("#" + string(rune('1'+random.IntN(40))))
			case 3:
				e.Add(part)
			case 4:
				e.SetActive(false)
			default:
				all = append(all, w.Spawn(part))
			}
		}

		assert.Equal(t, w.EntityCount(), reload(t, w).EntityCount())
	}
}

type stubborn int

func (stubborn) MarshalText() ([]byte, error) { return []byte("a"), nil }
func (*stubborn) UnmarshalText([]byte) error  { return errFlat }

func TestWhatCannotBeWrittenIsAnErrorThatNamesIt(t *testing.T) {
	type Odd struct {
		Do    func()
		Who   entity.Entity
		Moody stubborn
	}
	loop := &Things{}
	loop.More = loop
	for want, component := range map[string]any{
		`the component scenefile_test.Cell is not registered`:             Cell{},
		`Box: a shorthand would load as other components`:                 Box{},
		`Things: scenefile_test.Things has the unexported field internal`: Things{internal: 1},
		`Things.data: this int would not come back`:                       Things{Data: 1},
		`Things.title: "\xff" is not UTF-8`:                               Things{Label: "\xff"},
		`Things.shape: `:                                                  Things{Shape: 99},
		`Things.more.more`:                                                *loop,
		`Links.threat: two keys are written as ""`:                        Links{Threat: map[entity.ID]float64{9 << 32: 1, 8 << 32: 1}},
		`Odd.do: a file cannot hold a func()`:                             Odd{Do: func() {}},
		`Odd.who: a file cannot hold an entity.Entity`:                    Odd{Who: newWorld().Spawn()},
		`Odd.moody: scenefile_test.stubborn cannot read what is written`:  Odd{Moody: 1},
	} {
		w, out := newWorld(), &strings.Builder{}
		require.NoError(t, entity.Register(w.Store(), "Odd", Odd{}))
		named(w, "E", component)

		assert.ErrorContains(t, scenefile.Write(w, out), `scenefile: entity "E": `+want)
		assert.Empty(t, out.String())
	}
}

func TestWriteCanNameTheScene(t *testing.T) {
	var out strings.Builder
	require.NoError(t, scenefile.Write(newWorld(), &out, scenefile.WithSceneName("yard")))

	assert.Equal(t, "yard", load(t, newWorld(), out.String()).Name)
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		readYard(f), level, linked, `{` + tankPrefabs + `, "entities": {"A": {"prefab": "Tank", "relations": {"Health": {"A/turret": {}}}}}}`,
		"\xff\xfe{\x00}\x00",
		with(`"Things": {"small": 3.0, "huge": 1e3, "narrow": "NaN", "uvScale": {"x": -0}, "grid": [[[1, 2], "a"]], "counts": {"2": 1}}`),
		with(`"Things": {"data": {"a": [1, null]}, "more": {"limit": 0, "inner": {}}, "keys": {"A": true}, "items": null}`),
		with(`"Things": {"when": "2020-01-02T03:04:05Z", "span": "1s", "color": [0, 0, 1]}, "Lamp": null, "Handle": {}`),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w := newWorld()
		if _, err := tryLoad(w, text); err != nil {
			var placed *scenefile.Error
			require.ErrorAs(t, err, &placed)
			require.Positive(t, placed.Line)
			require.Zero(t, w.EntityCount())
			return
		}
		// A type may read what it cannot write, as a time does with a zone of +24:00.
		if err := scenefile.Write(w, io.Discard); err != nil {
			require.Regexp(t, `Things[.more]*\.(when: Time.MarshalJSON|color: json: unsupported value)`, err.Error())
			return
		}
		reload(t, w)
	})
}
