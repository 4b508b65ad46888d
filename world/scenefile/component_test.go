package scenefile_test

import (
	"encoding/json"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func jsonOf[T any](t *testing.T, w *world.World, e entity.Entity) string {
	t.Helper()
	data, err := scenefile.MarshalComponent(w, e, entity.TypeOf[T]())
	require.NoError(t, err)
	require.True(t, json.Valid(data), "%s", data)
	return string(data)
}

func edit[T any](w *world.World, e entity.Entity, text string) error {
	return scenefile.UnmarshalComponent(w, e, entity.TypeOf[T](), []byte(text))
}

func TestAComponentsJSONHasEveryFieldAndReadsBackOverAnyValue(t *testing.T) {
	w, limit := newWorld(), 3
	things := Things{Big: 1 << 62, Items: []string{"a"}, Limit: &limit, Grid: map[Cell]string{{1, 2}: "x"}, Span: time.Second,
		Data: []any{1.5}, More: &Things{Label: "deep"}}
	from, to := w.Spawn(things, Health{100, 100}, Inventory(nil), Cell{1, 2}), w.Spawn(defaultThings(), Inventory{"torch"})

	require.NoError(t, edit[Things](w, to, jsonOf[Things](t, w, from)))
	require.NoError(t, edit[Inventory](w, to, jsonOf[Inventory](t, w, from)))

	assert.Equal(t, things, *entity.Get[Things](to))
	assert.Empty(t, *entity.Get[Inventory](to))
	assert.Equal(t, `{"current": 100, "max": 100}`, jsonOf[Health](t, w, from))
	assert.Equal(t, `[1, 2]`, jsonOf[Cell](t, w, from), "it need not be registered")
}

func TestAnEditChangesOnlyWhatItNamesInPlaceAndAnAdditionRunsHooks(t *testing.T) {
	w := newWorld()
	var heard []Health
	require.NoError(t, w.AddSystem(&onAdded{query: entity.Query{Required: entity.Types(Health{})}, fn: func(e entity.Entity) {
		heard = append(heard, *entity.Get[Health](e))
	}}))
	e := w.Spawn()

	require.NoError(t, edit[Health](w, e, `{"current": 5}`))
	health := entity.Get[Health](e)
	require.NoError(t, edit[Health](w, e, "{\"MAX\": 7, // a comment\n}"))
	require.NoError(t, edit[Health](w, e, `null`))

	assert.Equal(t, Health{5, 7}, *health)
	assert.Equal(t, []Health{{5, 100}}, heard)
}

// Gadget has what JSON cannot hold, and what it shares with others.
type Gadget struct {
	Power  int
	Shared *Health
	Total  *big.Int
	Notes  []string
	OnUse  func()
	Source interface{ String() string }
	Owner  entity.Entity
	secret int
}

func TestAnEditKeepsWhatJSONCannotHoldAndWritesToNothingShared(t *testing.T) {
	w, used := newWorld(), false
	was := Gadget{1, &Health{1, 2}, big.NewInt(5), []string{"a"}, func() { used = true }, time.Second, w.Spawn(), 9}
	e := w.Spawn(was)
	now := entity.Get[Gadget](e)

	require.NoError(t, edit[Gadget](w, e, `{"power": 2}`))
	assert.Same(t, was.Shared, now.Shared)
	assert.Same(t, &was.Notes[0], &now.Notes[0])
	require.NoError(t, edit[Gadget](w, e, jsonOf[Gadget](t, w, e)))
	assert.Same(t, was.Shared, now.Shared, "also when the text names it, but changes nothing")
	require.NoError(t, edit[Gadget](w, e, `{"shared": {"max": 3}, "total": 6, "notes": ["b"]}`))
	text := jsonOf[Gadget](t, w, e)
	require.NoError(t, edit[Gadget](w, e, text))

	assert.Equal(t, `{"power": 2, "shared": {"current": 1, "max": 3}, "total": 6, "notes": ["b"], "owner": {}}`, text)
	assert.Equal(t, []any{Health{1, 2}, "5", "a"}, []any{*was.Shared, was.Total.String(), was.Notes[0]})
	now.OnUse()
	assert.Equal(t, []any{true, was.Source, was.Owner, 9}, []any{used, now.Source, now.Owner, now.secret})
}

func TestAReferenceInJSONIsANameOrAnID(t *testing.T) {
	w := newWorld()
	hero, nameless, mimic, gone := w.Spawn(), w.Spawn(), w.Spawn(), w.Spawn()
	require.NoError(t, hero.SetName("Hero"))
	require.NoError(t, mimic.SetName(nameless.ID().String()))
	e := w.Spawn(Follow{gone.ID()})
	gone.Destroy()
	assert.Equal(t, `{"target": null}`, jsonOf[Follow](t, w, e))
	assert.ErrorContains(t, edit[Follow](w, e, `{"target": "3v1"}`), `unknown entity "3v1"`)

	for text, target := range map[string]entity.Entity{`{"target": "Hero"}`: hero, `{"target": "1v1"}`: nameless, `{"target": "2v1"}`: mimic} {
		require.NoError(t, edit[Follow](w, e, text))
		assert.Equal(t, Follow{target.ID()}, *entity.Get[Follow](e))
		assert.Equal(t, text, jsonOf[Follow](t, w, e))
	}
}

func TestABadEditSaysWhereAndChangesNothing(t *testing.T) {
	for text, want := range map[string]string{
		`{"on": false, "inner": {"max": 7}, "small": 300}`: `:1:45: entity "0v1": Things.small: 300 is out of range for int8`,
		"{\"items\": [],\n \"ratoi\": 2}":                  `:2:2: entity "0v1": Things: unknown field "ratoi" (did you mean "ratio"?)`,
		`{"counts": {"1": 2, "x": 1}}`:                     `Things.counts["x"]: expected a whole number as the key`,
		`{"on": false, "more": {"items": [1,,]}}`:          `:1:36: `,
		`{"on": false`: `ends too soon`,
		`{} {}`:        `:1:4: `,
		`7`:            `expected an object, found 7`,
		``:             `empty`,
	} {
		w := newWorld()
		e, bare := w.Spawn(defaultThings()), w.Spawn()

		err := edit[Things](w, e, text)

		assert.ErrorContains(t, err, want)
		assert.ErrorAs(t, err, new(*scenefile.Error))
		assert.Equal(t, defaultThings(), *entity.Get[Things](e))
		assert.Error(t, edit[Things](w, bare, text))
		assert.Empty(t, bare.Types())
	}
}

func TestWhatIsNotThereOrWouldBeLostIsAnError(t *testing.T) {
	type crate struct{ Gadgets []Gadget }
	w := newWorld()
	dead, e := w.Spawn(Health{}), w.Spawn(crate{[]Gadget{{secret: 1}}})
	dead.Destroy()
	marshal := func(e entity.Entity, sample any) error {
		_, err := scenefile.MarshalComponent(w, e, entity.Types(sample)[0])
		return err
	}

	for _, absent := range []entity.Entity{dead, {}, newWorld().Spawn(Health{})} {
		assert.ErrorIs(t, edit[Health](w, absent, `{}`), entity.ErrDead)
		assert.ErrorIs(t, marshal(absent, Health{}), entity.ErrDead)
	}
	assert.ErrorContains(t, marshal(e, Health{}), "Health: the entity has no such component")
	assert.ErrorContains(t, marshal(e, crate{}), "gadgets[0]: scenefile_test.Gadget has the unexported field secret")
	assert.ErrorContains(t, edit[Box](w, e, `{}`), "a shorthand is no component")
}

func TestEveryStockComponentGoesThroughJSONUnchanged(t *testing.T) {
	w := world.New()
	require.NoError(t, w.Use(render.Plugin(), input.Plugin(), physics2d.Plugin()))
	require.Greater(t, len(w.Store().Registered()), 20)
	for _, typ := range w.Store().Registered() {
		from, to := w.Spawn(w.Store().Default(typ)), w.Spawn()

		data, err := scenefile.MarshalComponent(w, from, typ)
		require.NoError(t, err)
		require.NoError(t, scenefile.UnmarshalComponent(w, to, typ, data))

		assert.Equal(t, from.Get(typ), to.Get(typ), string(data))
	}
}

func TestAConsoleIsToldOfAMissingTextOrType(t *testing.T) {
	w := newWorld()
	e := w.Spawn(Health{})

	assert.ErrorContains(t, scenefile.UnmarshalComponent(w, e, entity.TypeOf[Health](), []byte(" ")), "Health: the text is empty")
	assert.PanicsWithValue(t, "scenefile: MarshalComponent got the zero Type; take one from TypeOf, Entity.Types or Store.TypeNamed",
		func() { _, _ = scenefile.MarshalComponent(w, e, entity.Type{}) })
}
