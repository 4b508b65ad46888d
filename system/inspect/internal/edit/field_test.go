package edit_test

import (
	"image/color"
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func packed(pal entity.ID) Kit {
	return Kit{
		Stops: []Stop{{"a", 1}, {"b", 2}}, Bag: map[string]int{"gold": 1, `odd "key"]`: 2}, Grudges: map[entity.ID]Stop{pal: {}},
		Home: &Stop{Name: "home"}, Extra: Gold(1), Material: renderer.Material{PBR: &renderer.PBR{}}, secret: 9, inner: &Stop{},
	}
}

func TestAnEditChangesOneFieldAndUndoAndRedoFollow(t *testing.T) {
	g := start(t)
	pal := g.named("Pal")
	kit := entity.Get[Kit](g.named("Hero", packed(pal.ID())))
	for body, change := range map[string]func(*Kit){
		setting("Kit.On", "true"):                    func(k *Kit) { k.On = true },
		setting("edit_test.Kit.Lives", "255"):        func(k *Kit) { k.Lives = 255 },
		setting("kit.level", "2"):                    func(k *Kit) { k.Level = 2 },
		setting("Kit.Seed", `"9223372036854775807"`): func(k *Kit) { k.Seed = math.MaxInt64 },
		setting("Kit.Speed", `"-Infinity"`):          func(k *Kit) { k.Speed = float32(math.Inf(-1)) },
		setting("Kit.caption", `"<b>"`):              func(k *Kit) { k.Title = "<b>" },
		setting("Kit.At", "[1, 2, 3]"):               func(k *Kit) { k.At = mgl64.Vec3{1, 2, 3} },
		setting("Kit.At.y", "2"):                     func(k *Kit) { k.At[1] = 2 },
		setting("Kit.Cell[1]", "2"):                  func(k *Kit) { k.Cell.Y = 2 },
		setting("Kit.Turn", "[0, 1, 0, 0]"):          func(k *Kit) { k.Turn.V[1] = 1 },
		setting("Kit.Tint", `"#000000"`):             func(k *Kit) { k.Tint = renderer.Black },
		setting("Kit.Ink", `"#01020304"`):            func(k *Kit) { k.Ink = color.NRGBA{R: 1, G: 2, B: 3, A: 4} },
		setting("Kit.Ink", "[1, 0, 0]"):              func(k *Kit) { k.Ink.R = 255 },
		setting("Kit.Shape", `"Sphere"`):             func(k *Kit) { k.Shape = renderer.Sphere },
		setting("Kit.Mood", `"angry"`):               func(k *Kit) { k.Mood = 1 },
		setting("Kit.Delay", `"2s"`):                 func(k *Kit) { k.Delay = 2 * time.Second },
		setting("Kit.Friend", `"Pal"`):               func(k *Kit) { k.Friend = pal.ID() },
		setting("Kit.Handle", `"Pal"`):               func(k *Kit) { k.Handle = pal },
		setting("Kit.Stops[1].Wait", "5"):            func(k *Kit) { k.Stops[1].Wait = 5 },
		setting(`Kit.Bag["odd \"key\"]"]`, "5"):      func(k *Kit) { k.Bag[`odd "key"]`] = 5 },
		setting("Kit.Grudges[Pal].Wait", "5"):        func(k *Kit) { k.Grudges[pal.ID()] = Stop{Wait: 5} },
		setting("Kit.Home.Wait", "5"):                func(k *Kit) { k.Home.Wait = 5 },
		setting("Kit.Home", "null"):                  func(k *Kit) { k.Home = nil },
		setting("Kit.Limit", "5"):                    func(k *Kit) { k.Limit = new(5.0) },
		setting("Kit.Extra", "5"):                    func(k *Kit) { k.Extra = Gold(5) },
		setting("Kit", `{"lives": 3}`):               func(k *Kit) { k.Lives = 3 },
		`{"path": "Kit.Limit", "op": "insert"}`:      func(k *Kit) { k.Limit = new(0.0) },
		`{"path": "Kit.Stops", "op": "insert"}`:      func(k *Kit) { k.Stops = append(k.Stops, Stop{}) },
		`{"path": "Kit.Stops[0]", "op": "delete"}`:   func(k *Kit) { k.Stops = k.Stops[1:] },
		`{"path": "Kit.Bag[gold]", "op": "delete"}`:  func(k *Kit) { delete(k.Bag, "gold") },

		`{"path": "Kit.Bag", "op": "insert", "key": "x", "value": 4}`:             func(k *Kit) { k.Bag["x"] = 4 },
		`{"path": "Kit.Stops", "op": "insert", "index": 1, "value": {"wait": 4}}`: func(k *Kit) { k.Stops = []Stop{{"a", 1}, {"", 4}, {"b", 2}} },
	} {
		want := packed(pal.ID())
		change(&want)
		g.post("entities/Hero/field", body)
		require.Equal(t, want, *kit, body)
		g.post("undo", "")
		require.Equal(t, packed(pal.ID()), *kit, body)
		g.post("redo", "")
		require.Equal(t, want, *kit, body)
		g.post("undo", "")
	}
}

func TestABadValueIsRefusedAtItsFieldAndChangesNothing(t *testing.T) {
	g := start(t)
	pal, gone := g.named("Pal"), g.Spawn()
	gone.Destroy()
	kit := entity.Get[Kit](g.named("Hero", packed(pal.ID())))
	for _, c := range []struct{ body, field, message string }{
		{setting("Kit.On", "1"), "Kit.On", "expected true or false"},
		{setting("Kit.Lives", "256"), "Kit.Lives", "out of range for uint8"},
		{setting("Kit.Lives", "-1"), "Kit.Lives", "out of range"},
		{setting("Kit.Lives", "1.5"), "Kit.Lives", "whole number"},
		{setting("Kit.Lives", `""`), "Kit.Lives", "whole number"},
		{setting("Kit.Lives", "null"), "Kit.Lives", "cannot be null"},
		{setting("Kit.Seed", `"9223372036854775808"`), "Kit.Seed", "out of range"},
		{setting("Kit.Speed", "1e39"), "Kit.Speed", "out of range for float32"},
		{setting("Kit.At", `[1, "x", 3]`), "Kit.At[1]", "expected a number"},
		{setting("Kit.Tint", `"red"`), "Kit.Tint", "not a colour"},
		{setting("Kit.Tint", "[-1, 0, 0]"), "Kit.Tint", "from 0 to 16"},
		{setting("Kit.Shape", `"ball"`), "Kit.Shape", "use one of"},
		{setting("Kit.Shape", "99"), "Kit.Shape", "expected a string"},
		{setting("Kit.Mood", `"sad"`), "Kit.Mood", "use one of calm, angry"},
		{setting("Kit.Mood", "2"), "Kit.Mood", "use one of calm, angry"},
		{setting("Kit.Delay", `"soon"`), "Kit.Delay", "duration"},
		{setting("Kit.Friend", `"`+gone.ID().String()+`"`), "Kit.Friend", "destroyed"},
		{setting("Kit.Handle", `"Pol"`), "Kit.Handle", `did you mean "Pal"`},
		{setting("Kit.Material.AlphaCutoff", "2"), "Kit.Material.AlphaCutoff", "from 0 to 1"},
		{setting("Kit", `{"on": true, "home": {"wait": 3}, "lives": 300}`), "Kit.lives", "out of range"},
		{setting("Kit.Livs", "1"), "Kit.Livs", `did you mean "Lives"`},
		{setting("Kat.On", "true"), "Kat.On", `did you mean "Kit"`},
		{setting("Kit.Stops[2].Wait", "1"), "Kit.Stops[2].Wait", "has 2 elements"},
		{setting("Kit.Stops[", "1"), "Kit.Stops[", "expected .field"},
		{setting("Kit.Bag[tin]", "1"), "Kit.Bag[tin]", "no key"},
		{setting("Kit.Limit.X", "1"), "Kit.Limit.X", "is nil"},
		{setting("Kit.secret", "1"), "Kit.secret", "unexported"},
		{setting("Kit.inner.Wait", "1"), "Kit.inner.Wait", "shows no parts"},
		{setting("Kit.Cache", "1"), "Kit.Cache", "transient"},
		{setting("Kit.Done", "1"), "Kit.Done", "cannot be set"},
		{`{"path": "Kit.On"}`, "Kit.On", "missing"},
		{`{"value": 1}`, "path", "give a path"},
		{`{"path": "Kit.On", "op": "flip"}`, "op", "unknown op"},
		{`{"path": "Kit.Stops", "op": "insert", "index": 3}`, "Kit.Stops", "no index 3"},
		{`{"path": "Kit.Stops", "op": "insert", "index": -1}`, "Kit.Stops", "no index -1"},
		{`{"path": "Kit.Bag", "op": "insert", "key": "gold"}`, "Kit.Bag", "already"},
		{`{"path": "Kit.Grudges", "op": "insert", "key": "Nobody"}`, "Kit.Grudges", "no entity"},
		{`{"path": "Kit.At[0]", "op": "delete"}`, "Kit.At[0]", "slice or a map"},
	} {
		reply := g.Do("POST", "/api/entities/Hero/field", c.body)
		assert.Equal(t, http.StatusBadRequest, reply.Status, c.body)
		assert.Equal(t, c.field, reply.Field, c.body)
		assert.Contains(t, reply.Error, c.message, c.body)
		require.Equal(t, packed(pal.ID()), *kit, c.body)
	}
	assert.Equal(t, "there is nothing to undo", g.refusedUndo())
}

func TestAnEditLeavesAloneWhatOthersShare(t *testing.T) {
	g := start(t)
	shared := packed(0)
	kit := entity.Get[Kit](g.named("Hero", shared))

	g.set("Hero", "Kit.Stops[0].Wait", "9")
	g.set("Hero", "Kit.Bag[gold]", "9")
	g.set("Hero", "Kit.Home.Wait", "9")
	assert.Equal(t, packed(0), shared)

	g.post("undo", "")
	assert.Same(t, shared.Home, kit.Home, "and undo shares it again")
}

func TestAnEditOfWhatIsStaticShows(t *testing.T) {
	g := start(t)
	require.NoError(t, g.Use(transform.Plugin(), render.Plugin()))
	level := g.named("Level", transform.Static{}, transform.Transform{})
	room := g.named("Room", entity.ChildOf(level), transform.Transform{})
	g.named("Crate", entity.ChildOf(room), transform.Transform{}, render.Mesh{})
	drawnAt := func() mgl64.Vec3 {
		g.Step(3)
		return g.Mock.Meshes()[0].Position()
	}
	require.Equal(t, mgl64.Vec3{}, drawnAt())
	assert.True(t, g.show("Crate").Static)

	g.set("Crate", "Transform.Position.x", "1")
	assert.Equal(t, mgl64.Vec3{1, 0, 0}, drawnAt())
	g.set("Level", "Transform.Position.y", "2")
	assert.Equal(t, mgl64.Vec3{1, 2, 0}, drawnAt())
	g.post("entities/Level", `{"remove": "Transform"}`)
	assert.Equal(t, mgl64.Vec3{1, 0, 0}, drawnAt())
	g.post("undo", "")
	assert.Equal(t, mgl64.Vec3{1, 2, 0}, drawnAt())
	g.set("Crate", "Mesh.Material.Color", `"#ff0000"`)
	g.Step(1)
	assert.Equal(t, renderer.Hex(0xff0000), g.Mock.Meshes()[0].Spec.Material.Color)
}
