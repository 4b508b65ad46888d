package edit_test

import (
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
)

func TestAnEntityShowsItsRelatives(t *testing.T) {
	g := start(t)
	ship := g.named("Ship")
	gun := g.named("Gun", entity.ChildOf(ship), entity.Tag("heavy"))
	g.Spawn(entity.ChildOf(gun))
	entity.Relate(gun, ship, Likes{3})

	d := g.show(gun.ID().String())
	shipLink := field.Link{ID: ship.ID().String(), Name: "Ship"}
	assert.Equal(t, []field.Link{shipLink}, d.Ancestors)
	assert.Equal(t, []string{"heavy"}, d.Tags)
	assert.Equal(t, 1, d.Children)
	assert.Equal(t, shipLink, d.Relations[0].Target)
	assert.Equal(t, "Gun", g.show("Ship").Sources[0].Source.Name)

	g.set("Gun", d.Relations[0].Node.Fields[0].Path, "4")
	assert.Equal(t, 4, entity.Pair[Likes](gun, ship).Amount)

	gun.Destroy()
	assert.Equal(t, http.StatusNotFound, g.Do("GET", "/api/entities/"+gun.ID().String(), "").Status)
}

func TestEachFieldHasItsKind(t *testing.T) {
	g := start(t)
	pal, gone := g.named("Pal"), g.Spawn()
	gone.Destroy()
	g.named("Hero", Kit{
		Seed: math.MaxInt64, Speed: float32(math.Inf(1)), At: mgl64.Vec3{1, math.NaN(), 3}, Tint: renderer.Hex(0xff8000), Shape: renderer.Sphere,
		Mood: 1, Purse: 7, Delay: 1500 * time.Millisecond, Friend: pal.ID(), Handle: gone, Limit: new(2.5), Extra: Gold(2),
		Done: func() {}, Locked: &Guarded{}, secret: 9, inner: &Stop{},
	})
	assert.True(t, g.show("Hero").Components[0].Unregistered)
	nodes := g.fieldsOf("Hero")
	for name, want := range map[string][2]any{
		"On": {field.Bool, false}, "Seed": {field.Int, "9223372036854775807"}, "Speed": {field.Float, "Infinity"}, "Title": {field.String, ""},
		"At": {field.Vec, []any{1.0, "NaN", 3.0}}, "Cell": {field.Vec, []any{0.0, 0.0}}, "Tint": {field.Color, "#ff8000"}, "Ink": {field.Color, "#00000000"},
		"Shape": {field.Enum, "sphere"}, "Mood": {field.Enum, "angry"}, "Purse": {field.Int, 7.0}, "Delay": {field.Parsed, "1.5s"},
		"Friend": {field.Reference, pal.ID().String()}, "Stops": {field.List, nil}, "Bag": {field.Map, nil}, "Home": {field.Nil, nil},
		"Limit": {field.Float, 2.5}, "Extra": {field.Int, 2.0}, "Done": {field.Opaque, "func()"}, "secret": {field.Int, 9.0},
		"Locked": {field.Opaque, "*edit_test.Guarded"}, "inner": {field.Opaque, "*edit_test.Stop"},
	} {
		assert.Equal(t, want, [2]any{nodes[name].Kind, nodes[name].Value}, name)
	}
	for name, n := range nodes {
		assert.Equal(t, strings.Contains("Done Locked Cache secret inner", name), n.ReadOnly, name)
		assert.Equal(t, strings.Contains("Home Limit Locked inner", name), n.Optional, name)
	}
	assert.Equal(t, []any{0.0, 255.0}, []any{nodes["Lives"].Min, nodes["Lives"].Max})
	assert.Equal(t, []string{"calm", "angry"}, nodes["Mood"].Options)
	assert.Equal(t, "Pal", nodes["Friend"].Target.Name)
	assert.True(t, nodes["Handle"].Dead)
}

func TestARotationShowsTheAnglesThatSetIt(t *testing.T) {
	g := start(t)
	g.named("Hero", Kit{})
	assert.Equal(t, []any{0.0, 0.0, 0.0}, g.fieldsOf("Hero")["Turn"].Euler)
	g.set("Hero", "Kit.Turn", "[0.3, -2, 1]")
	assert.InDeltaSlice(t, []any{0.3, -2.0, 1.0}, g.fieldsOf("Hero")["Turn"].Euler, 1e-9)
}

type Knot struct {
	Next  *Knot
	List  []any
	Table map[string]any
	Self  any
}

type Hoard struct {
	Rows  [][]int
	Table map[int]int
	Text  string
	Last  int
}

func TestHugeAndCyclicValuesAreCutOff(t *testing.T) {
	g := start(t)
	knot := &Knot{List: make([]any, 40), Table: map[string]any{}}
	knot.Next, knot.Table["me"], knot.Self = knot, knot.Table, &knot.Self
	for i := range knot.List {
		knot.List[i] = knot.List
	}
	hoard := Hoard{Rows: make([][]int, 100_000), Table: map[int]int{}, Text: strings.Repeat("x", 1<<20), Last: 5}
	for i := range hoard.Rows {
		hoard.Rows[i], hoard.Table[i%5000] = make([]int, 20), i
	}
	g.named("Knot", *knot)
	g.named("Hoard", hoard)

	for _, name := range []string{"Knot", "Hoard"} {
		reply := g.Do("GET", "/api/entities/"+name, "")
		require.Equal(t, http.StatusOK, reply.Status)
		assert.Less(t, len(reply.Body), 80_000, name)
	}
	assert.Equal(t, "(contains itself)", g.fieldsOf("Knot")["Next"].Fields[0].Value)
	nodes := g.fieldsOf("Hoard")
	assert.True(t, nodes["Rows"].Cut && nodes["Table"].Cut && nodes["Text"].Cut)
	assert.Equal(t, 100_000, nodes["Rows"].Len)
	assert.InDelta(t, 5, nodes["Last"].Value, 0, "a large field hides no other")

	more := inspecttest.Get[field.Node](g.Client, "/api/entities/Hoard/field?offset=4990&path="+url.QueryEscape(nodes["Table"].Path))
	require.Len(t, more.Fields, 10)
	assert.Equal(t, "4990", more.Fields[0].Name)
	assert.False(t, more.Cut)
}

func TestTwoTypesOfOneNameStayApart(t *testing.T) {
	g := start(t)
	first := func() any { type Twin struct{ N int }; return Twin{1} }()
	type Twin struct{ N int }
	e := g.named("Hero", first, Twin{2})

	g.set("Hero", g.show("Hero").Components[1].Fields[0].Path, "3")
	assert.Equal(t, Twin{3}, *entity.Get[Twin](e))
}
