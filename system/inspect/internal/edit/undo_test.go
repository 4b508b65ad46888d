package edit_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
)

func TestAComponentIsAddedWithItsDefault(t *testing.T) {
	g := start(t)
	require.NoError(t, entity.Register(g.Store(), "Health", Health{10, 10}))
	hero := g.named("Hero")

	out := g.post("entities/Hero", `{"add": "health"}`)
	assert.Equal(t, Health{10, 10}, *entity.Get[Health](hero))
	assert.Equal(t, "add Health to Hero", out.Undo)

	g.post("entities", `{"name": "Squire", "parent": "Hero", "components": ["Health"]}`)
	assert.Equal(t, hero, g.Find("Squire").Parent())
	assert.Equal(t, Health{10, 10}, *entity.Get[Health](g.Find("Squire")))
}

func TestABadChangeIsRefused(t *testing.T) {
	g := start(t)
	g.named("Gun", entity.ChildOf(g.named("Ship", Health{})), Homing{})
	before := g.describe()
	for _, c := range []struct{ path, body, field, message string }{
		{"/Ship", `{"parent": "Gun"}`, "parent", "its own ancestor"},
		{"/Ship", `{"parent": "Ship"}`, "parent", "its own ancestor"},
		{"/Ship", `{"parent": "77v7"}`, "parent", "no entity"},
		{"/Ship", `{"name": "Gun"}`, "name", "another entity has"},
		{"/Ship", `{"add": "Health"}`, "add", "already"},
		{"/Ship", `{"add": "Helth"}`, "add", `did you mean "Health"`},
		{"/Ship", `{"remove": "Homing"}`, "remove", "has no"},
		{"/Ship", `{"addTag": ""}`, "addTag", "empty"},
		{"/Ship", `{"removeTag": "x"}`, "removeTag", "no tag"},
		{"/Ship", `{"relate": "Health", "target": "Nobody"}`, "target", "no entity"},
		{"/Ship", `{"unrelate": "Health", "target": "Gun"}`, "unrelate", "has no"},
		{"/Ship", `{"name": "A", "active": false}`, "", "give one of"},
		{"", `{"name": "Ship"}`, "name", "another entity has"},
		{"", `{"components": ["Nope"]}`, "components", "unknown component"},
	} {
		reply := g.Do("POST", "/api/entities"+c.path, c.body)
		assert.Equal(t, http.StatusBadRequest, reply.Status, c.body)
		assert.Equal(t, c.field, reply.Field, c.body)
		assert.Contains(t, reply.Error, c.message, c.body)
		require.Equal(t, before, g.describe(), c.body)
	}
}

// describe gives the world without its IDs. Each entity goes by its Health.Max, or else its name.
func (g game) describe() []string {
	call := func(e entity.Entity) string {
		if h := entity.Get[Health](e); h != nil {
			return fmt.Sprint(h.Max)
		}
		return e.Name()
	}
	var lines []string
	for e := range g.Entities() {
		line := fmt.Sprint(call(e), e.Name(), e.Active(), e.Tags(), entity.Get[Health](e), " children")
		for child := range e.Children() {
			line += " " + call(child)
		}
		if h := entity.Get[Homing](e); h != nil {
			line += " homing " + call(g.Entity(h.Target))
		}
		var pairs []string
		for target, likes := range entity.Targets[Likes](e) {
			pairs = append(pairs, fmt.Sprint("likes ", call(target), likes))
		}
		for target := range entity.Targets[Aims](e) {
			pairs = append(pairs, "aims "+call(target))
		}
		for target := range entity.Targets[Bound](e) {
			pairs = append(pairs, "bound "+call(target))
		}
		slices.Sort(pairs)
		lines = append(lines, line+strings.Join(pairs, ","))
	}
	slices.Sort(lines)
	return lines
}

func TestAnyRunOfEditsUndoesAndRedoes(t *testing.T) {
	for seed := range uint64(6) {
		g, random := start(t), rand.New(rand.NewPCG(seed, 5))
		for i := range 12 {
			g.Spawn(Health{Max: i}, Homing{})
		}
		pick := func() entity.Entity {
			all := append(slices.Collect(g.Entities()), entity.Entity{})
			return all[random.IntN(max(1, len(all)-1))]
		}
		entity.Relate(pick(), pick(), Likes{1})
		entity.Relate(pick(), pick(), Aims{})
		entity.Relate(pick(), pick(), Bound{})
		states := [][]string{g.describe()}
		for range 70 {
			other, relation := pick().ID(), []string{"Likes", "Aims", "Bound"}[random.IntN(3)]
			edits := [][2]string{
				{"/destroy"}, {"/clone"}, {"", `{"active": false}`}, {"", `{"addTag": "x"}`}, {"", `{"removeTag": "x"}`},
				{"", `{"add": "Homing"}`}, {"", `{"remove": "Homing"}`}, {"", `{"parent": ""}`},
				{"", fmt.Sprintf(`{"name": "n%d"}`, random.IntN(4))},
				{"", fmt.Sprintf(`{"parent": "%v"}`, other)}, {"", fmt.Sprintf(`{"parent": "%v"}`, other)},
				{"", fmt.Sprintf(`{"relate": %q, "target": "%v"}`, relation, other)},
				{"", fmt.Sprintf(`{"unrelate": %q, "target": "%v"}`, relation, other)},
				{"/field", setting("Homing.Target", `"`+other.String()+`"`)},
				{"/field", setting("Health.Current", fmt.Sprint(random.IntN(9)))},
				{"/field", setting(fmt.Sprintf("Likes(%v).Amount", other), "7")},
			}
			edit := edits[random.IntN(len(edits))]
			if g.Do("POST", "/api/entities/"+pick().ID().String()+edit[0], edit[1]).Status == http.StatusOK {
				states = append(states, g.describe())
			}
			require.Equal(t, states[len(states)-1], g.describe(), "a refusal changes nothing")
		}
		require.Greater(t, len(states), 10)
		for range 2 {
			for i := len(states) - 2; i >= 0; i-- {
				did := g.post("undo", "").Did
				require.Equal(t, states[i], g.describe(), "seed %d: %s", seed, did)
			}
			for _, state := range states[1:] {
				did := g.post("redo", "").Did
				require.Equal(t, state, g.describe(), "seed %d: %s", seed, did)
			}
		}
	}
}

// Regen raises each Max, and counts the whole entities that it hears of.
type Regen struct {
	system.Base
	whole, deaths int
}

func (*Regen) Query() entity.Query { return entity.Query{Required: entity.Types(Health{})} }

func (s *Regen) OnUpdate(float64) {
	for e := range s.Entities().All() {
		entity.Get[Health](e).Max++
	}
}

func (s *Regen) OnEntityAdded(e entity.Entity) {
	if e.Name() != "" && len(slices.Collect(e.Children())) > 0 {
		s.whole++
	}
}

func (s *Regen) OnEntityRemoved(entity.Entity) {
	if s.Cause() == entity.Destroyed {
		s.deaths++
	}
}

func TestUndoDoesNotTurnBackTheGame(t *testing.T) {
	regen := &Regen{}
	g := start(t, regen)
	health := entity.Get[Health](g.named("Hero", Health{Current: 1}))
	for _, value := range []string{"2", "3", "4"} {
		g.post("entities/Hero/field", `{"path": "Health.Current", "gesture": "drag", "value": `+value+"}")
		g.Step(1)
	}
	g.post("entities/Hero/clone", "")
	g.post("undo", "")
	assert.Zero(t, regen.deaths, "taking back a spawn is no death")

	assert.Empty(t, g.post("undo", "").Undo, "a gesture is one step")
	assert.Equal(t, Health{Current: 1, Max: 3}, *health)
}

func TestUndoOfADestroyMendsReferences(t *testing.T) {
	regen := &Regen{}
	g := start(t, regen)
	var kept struct{ Boss entity.ID }
	require.NoError(t, save.Keep(g.World.World, "kept", &kept))
	ship := g.named("Ship", Health{Current: 5})
	gun := g.named("Gun", entity.ChildOf(ship), Homing{ship.ID()})
	missile := g.Spawn(Kit{Grudges: map[entity.ID]Stop{gun.ID(): {}}, Friend: ship.ID()})
	rival := g.named("Rival")
	entity.Relate(missile, ship, Likes{2})
	entity.Relate(rival, ship, Aims{})
	kept.Boss = ship.ID()

	g.post("entities/Ship/destroy", "")
	assert.Equal(t, 1, regen.deaths)
	entity.Relate(rival, missile, Aims{})
	g.named("Gun")
	g.Step(2)
	out := g.post("undo", "")

	back := g.Find("Ship")
	gunBack := slices.Collect(back.Children())[0]
	assert.False(t, ship.Alive(), "a dead handle stays dead")
	assert.Equal(t, map[string]string{ship.ID().String(): out.ID, gun.ID().String(): gunBack.ID().String()}, out.Renamed)
	assert.Equal(t, 1, regen.whole)
	assert.Equal(t, Health{Current: 5}, *entity.Get[Health](back))
	assert.Equal(t, []entity.ID{back.ID(), back.ID(), back.ID()}, []entity.ID{entity.Get[Homing](gunBack).Target, entity.Get[Kit](missile).Friend, kept.Boss})
	assert.Equal(t, []entity.ID{gunBack.ID()}, slices.Collect(maps.Keys(entity.Get[Kit](missile).Grudges)))
	assert.Equal(t, &Likes{2}, entity.Pair[Likes](missile, back))
	assert.NotNil(t, entity.Pair[Aims](rival, missile), "what the game did since stays")
	assert.Contains(t, out.Notes[0], `another entity has the name "Gun"`)
	assert.Contains(t, out.Notes[1], "Rival keeps")
}

func TestAnUndoThatNoLongerAppliesSaysWhyAndIsDropped(t *testing.T) {
	g := start(t)
	kit := entity.Get[Kit](g.named("Hero", Kit{}))
	g.named("Gun", entity.ChildOf(g.named("Ship", Health{})))
	g.set("Hero", "Kit.Lives", "1")
	g.post("entities/Hero/field", `{"path": "Kit.Stops", "op": "insert"}`)
	g.set("Ship", "Health.Current", "1")
	g.post("entities/Gun/destroy", "")
	g.Find("Ship").Destroy()
	kit.Stops[0].Name = "the game's own"

	assert.Equal(t, `cannot undo "destroy Gun": its parent has been destroyed since`, g.refusedUndo())
	assert.Contains(t, g.refusedUndo(), "Ship has been destroyed since")
	assert.Contains(t, g.refusedUndo(), "the list has changed since")
	g.post("undo", "")
	assert.Zero(t, kit.Lives)
}

func TestAfterARewindOnlyTheEditsThatStillShowUndo(t *testing.T) {
	g := start(t)
	health := entity.Get[Health](g.named("Hero", Health{}))
	g.named("Rock")
	g.set("Hero", "Health.Max", "5")
	then, err := rewind.Take(g.World.World, nil)
	require.NoError(t, err)
	g.set("Hero", "Health.Current", "7")
	spawned := g.post("entities", "").ID
	g.post("entities/Rock/destroy", "")
	require.NoError(t, rewind.Restore(g.World.World, then))
	stranger := g.Spawn()
	require.Equal(t, spawned, stranger.ID().String())

	for range 3 {
		assert.Contains(t, g.refusedUndo(), "rewound since")
	}
	assert.True(t, stranger.Alive())
	g.post("undo", "")
	assert.Equal(t, Health{}, *health)
}

func TestALoadOrALeftSceneEndsUndo(t *testing.T) {
	g := start(t)
	require.NoError(t, g.AddScene(world.Scene{Name: "level"}, world.Scene{Name: "title"}))
	require.NoError(t, g.SwitchScene("level"))
	g.named("Rock")
	assert.Equal(t, "level", g.show("Rock").Scene)
	g.post("entities/Rock/destroy", "")
	require.NoError(t, g.SwitchScene("title"))
	assert.Contains(t, g.refusedUndo(), `its scene "level" has been left`)

	g.post("entities", "")
	g.post("entities", "")
	var file bytes.Buffer
	require.NoError(t, save.Write(g.World.World, &file))
	require.NoError(t, save.Read(g.World.World, &file))
	assert.Contains(t, g.refusedUndo(), "loaded since")
	assert.Equal(t, "there is nothing to undo", g.refusedUndo())
}

func TestAnEditInAPastFrameUndoes(t *testing.T) {
	g := start(t, &Regen{})
	health := entity.Get[Health](g.named("Hero", Health{}))
	g.OK("GET", "/api/time", "", nil) // which starts the history
	g.Step(10)
	g.post("time/seek", `{"frame": 5}`)
	then := *health

	g.set("Hero", "Health.Current", "7")
	g.post("entities/Hero/destroy", "")
	g.Step(2)
	g.post("undo", "")
	g.post("undo", "")
	assert.Equal(t, then, *entity.Get[Health](g.Find("Hero")))
}
