package watch_test

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Health struct{ Points int }
	Body   struct{ At mgl64.Vec3 }
	Bag    struct{ Items []string }
	Potion struct{}
)

var hit = eventbus.NewTopic[int]("hit")

type report struct {
	ID      int
	Present bool
	Value   string
	Frames  []uint64
	Series  []struct {
		Name   string
		Values []*float64
	}
	Total   int
	Changes []struct {
		Frame              uint64
		Kind, By, From, To string
	}
}

type status struct {
	Frame  uint64
	Paused bool
	Why    string
}

type game struct {
	*worldtest.World
	c *inspecttest.Client
}

func newGame(t *testing.T) game {
	w := worldtest.New(t)
	require.NoError(t, entity.Register(w.Store(), "Health", Health{}))
	require.NoError(t, entity.Register(w.Store(), "Body", Body{}))
	require.NoError(t, entity.Register(w.Store(), "Bag", Bag{}))
	require.NoError(t, w.Spawn(Health{}, Body{}, Bag{Items: []string{"key"}}).SetName("Hero"))
	return game{w, inspecttest.Mount(t, w.World)}
}

func (g game) health() *Health { return entity.Get[Health](g.Find("Hero")) }

func (g game) each(t *testing.T, name string, phase world.Phase, fn func()) {
	require.NoError(t, g.AddSystem(system.Func(name, func(s *system.Setup) error {
		s.On(phase, func(float64) { fn() })
		return nil
	})))
}

func (g game) watch(path string, pause bool) {
	g.c.OK("POST", "/api/watches", fmt.Sprintf(`{"entity":"Hero","path":%q,"pause":%v}`, path, pause), nil)
}

func (g game) all() []report {
	return inspecttest.Get[struct{ Watches []report }](g.c, "/api/watches").Watches
}

// story returns the changes of the first watch, oldest first.
func (g game) story() (lines []string) {
	for _, c := range g.all()[0].Changes {
		lines = append([]string{fmt.Sprintf("%d %s: %s: %s>%s", c.Frame, c.Kind, c.By, c.From, c.To)}, lines...)
	}
	return lines
}

func TestEachWriterIsNamed(t *testing.T) {
	for _, examined := range []bool{false, true} {
		t.Run(fmt.Sprint("beside CheckRewind: ", examined), func(t *testing.T) {
			g := newGame(t)
			if examined {
				worldtest.CheckRewind(t, g.World.World)
			}
			g.each(t, "Poison", world.FixedUpdate, func() { g.health().Points++ })
			g.watch("Health.Points", false)
			// These come after the watch.
			require.NoError(t, g.AddSystem(system.Func("Healer", func(s *system.Setup) error {
				s.Watch(entity.Query{Required: entity.Types(Potion{})}, func(entity.Entity) {
					if !g.Loading() {
						g.health().Points++
					}
				}, nil)
				hit.On(s.Events(), func(int) { g.health().Points++ })
				return nil
			})))
			g.each(t, "Fight", world.Update, func() {
				g.health().Points++
				hit.Emit(g.Events(), 1)
				g.Spawn(Potion{})
				g.health().Points++
			})

			g.Step(1)
			g.health().Points = 50

			assert.Equal(t, []string{
				"1 system: Poison in OnFixedUpdate: 0>1",
				"1 system: Fight in OnUpdate: 1>2",
				`1 listener: Healer in a listener of "hit": 2>3`,
				"1 hook: Healer in OnEntityAdded: 3>4",
				"1 system: Fight in OnUpdate: 4>5",
				"1 outside: code between frames: 5>50",
			}, g.story())
		})
	}
}

func TestTheInspectorsOwnEditIsNamedAndDoesNotPause(t *testing.T) {
	g := newGame(t)
	g.watch("Health.Points", true)

	g.c.OK("POST", "/api/entities/Hero/field", `{"path":"Health.Points","value":5}`, nil)
	g.c.OK("POST", "/api/undo", "", nil)

	assert.Equal(t, []string{"0 inspector: the inspector: 0>5", "0 inspector: the inspector: 5>0"}, g.story())
	assert.False(t, inspecttest.Get[status](g.c, "/api/time").Paused)
}

func TestAVectorIsPlottedByAxisWithGaps(t *testing.T) {
	g := newGame(t)
	g.watch("Body.At", false)
	for _, x := range []float64{1, math.NaN(), 3} {
		entity.Get[Body](g.Find("Hero")).At = mgl64.Vec3{x, 7, 0}
		g.Step(1)
	}

	got := g.all()[0]
	assert.Equal(t, []uint64{0, 1, 2, 3}, got.Frames)
	require.Len(t, got.Series, 3)
	assert.Equal(t, "x", got.Series[0].Name)
	assert.Equal(t, []*float64{new(0.0), new(1.0), nil, new(3.0)}, got.Series[0].Values)
	assert.Equal(t, 3, got.Total)
}

func TestAChangeInsideASliceIsSeen(t *testing.T) {
	g := newGame(t)
	g.watch("Bag", false)
	g.each(t, "Thief", world.Update, func() { entity.Get[Bag](g.Find("Hero")).Items[0] = "rock" })

	g.Step(3)

	assert.Equal(t, []string{`1 system: Thief in OnUpdate: {Items: ["key"]}>{Items: ["rock"]}`}, g.story())
}

func TestAChangeBehindAPointerOrInATransientFieldIsSeen(t *testing.T) {
	type Pet struct {
		Health *Health
		Mood   int `orrery:"transient"`
	}
	g := newGame(t)
	entity.Add(g.Find("Hero"), Pet{Health: &Health{}})
	g.watch("Pet", false)
	g.each(t, "Vet", world.Update, func() { entity.Get[Pet](g.Find("Hero")).Health.Points = 1 })
	g.each(t, "Play", world.Update, func() { entity.Get[Pet](g.Find("Hero")).Mood = 2 })

	g.Step(2)

	assert.Equal(t, []string{
		"1 system: Vet in OnUpdate: {Health: {Points: 0}, Mood: 0}>{Health: {Points: 1}, Mood: 0}",
		"1 system: Play in OnUpdate: {Health: {Points: 1}, Mood: 0}>{Health: {Points: 1}, Mood: 2}",
	}, g.story())
}

func TestOnlyNumbersThatAreShownArePlotted(t *testing.T) {
	type Brain struct {
		Foe   entity.Entity
		state any
		fear  int
	}
	g := newGame(t)
	entity.Add(g.Find("Hero"), Brain{Foe: g.Spawn(), fear: 1})
	g.watch("Brain", false)
	entity.Get[Brain](g.Find("Hero")).state = 5

	g.Step(1)

	series := g.all()[0].Series
	require.Len(t, series, 1)
	assert.Equal(t, "fear", series[0].Name)
}

func TestWhatOtherGoroutinesMayUseIsNotRead(t *testing.T) {
	type inbox struct {
		sync.Mutex
		Count int
	}
	type Link struct {
		Inbox  *inbox
		hidden *Health
	}
	g, link := newGame(t), Link{new(inbox), new(Health)}
	entity.Add(g.Find("Hero"), link)
	g.watch("Link.Inbox", false)
	g.watch("Link.hidden", false)

	link.Inbox.Count, link.hidden.Points = 1, 1
	g.Step(1)
	for _, got := range g.all() {
		assert.Zero(t, got.Total)
		assert.Empty(t, got.Series)
	}

	entity.Get[Link](g.Find("Hero")).Inbox = nil
	assert.Equal(t, []string{"1 outside: code between frames: *watch_test.inbox>nil"}, g.story())
}

func TestAChangePausesAtTheEndOfItsFrame(t *testing.T) {
	g := newGame(t)
	g.each(t, "Trap", world.Update, func() {
		if g.Frame()%5 == 0 {
			g.health().Points--
		}
	})
	g.watch("Health.Points", true)

	g.Step(20)
	assert.Equal(t, status{5, true, "Hero Health.Points changed in frame 5, by Trap in OnUpdate"}, inspecttest.Get[status](g.c, "/api/time"))

	g.c.OK("POST", "/api/time", `{"paused":false}`, nil)
	g.Step(20)
	assert.EqualValues(t, 10, g.Frame())

	g.c.OK("PATCH", "/api/watches/1", `{"pause":false}`, nil)
	g.c.OK("POST", "/api/time", `{"paused":false}`, nil)
	g.Step(20)
	assert.EqualValues(t, 30, g.Frame())
}

func TestPlayingOnFromThePastDropsTheOldFuture(t *testing.T) {
	g := newGame(t)
	g.each(t, "Grow", world.Update, func() { g.health().Points++ })
	g.c.OK("GET", "/api/time", "", nil)
	g.watch("Health.Points", false)
	g.Step(4)

	g.c.OK("POST", "/api/time/seek", `{"frame":2}`, nil)
	g.c.OK("POST", "/api/time/seek", `{"frame":1}`, nil)
	g.Step(3)
	assert.Equal(t, []uint64{0, 1, 2, 3, 4}, g.all()[0].Frames, "one may still go forward")

	g.c.OK("POST", "/api/time/step", "", nil)
	g.Step(3)
	assert.Equal(t, []uint64{0, 1, 2}, g.all()[0].Frames)
	assert.Equal(t, []string{"1 system: Grow in OnUpdate: 0>1", "1 rewind: a rewind: 4>1", "2 system: Grow in OnUpdate: 1>2"}, g.story())
}

func TestAWatchOutlastsDeathAndLoadsAndTheseDoNotPause(t *testing.T) {
	g := newGame(t)
	g.watch("Health.Points", false)
	var file bytes.Buffer
	require.NoError(t, save.Write(g.World.World, &file))
	before, err := rewind.Take(g.World.World, nil)
	require.NoError(t, err)

	entity.Remove[Health](g.Find("Hero"))
	assert.False(t, g.all()[0].Present)
	g.Find("Hero").Destroy()
	g.Step(1)
	g.c.OK("PATCH", "/api/watches/1", `{"pause":true}`, nil)
	require.NoError(t, rewind.Restore(g.World.World, before))
	g.c.OK("PATCH", "/api/watches/1", `{"pause":false}`, nil)
	assert.False(t, inspecttest.Get[status](g.c, "/api/time").Paused)
	g.health().Points = 9
	g.all()
	g.c.OK("PATCH", "/api/watches/1", `{"pause":true}`, nil)
	require.NoError(t, save.Read(g.World.World, &file))
	g.Step(2)

	assert.Equal(t, []string{
		"0 outside: code between frames: 0>(absent)", "0 outside: code between frames: (absent)>(dead)",
		"0 rewind: a rewind: (dead)>0", "0 outside: code between frames: 0>9", "0 load: a load: 9>0",
	}, g.story())
	assert.Equal(t, []uint64{1, 2}, g.all()[0].Frames)
}

func TestARewindOrALoadIsOneChangeInTheFrameThatItLeadsTo(t *testing.T) {
	for _, kind := range []string{"rewind", "load"} {
		g := newGame(t)
		g.Find("Hero").Destroy()
		require.NoError(t, g.AddSystem(system.Func("Mourner", func(s *system.Setup) error {
			s.Watch(entity.Query{Required: entity.Types(Body{})}, nil, func(entity.Entity) {})
			return nil
		})))
		g.Step(2)
		var file bytes.Buffer
		require.NoError(t, save.Write(g.World.World, &file))
		before, err := rewind.Take(g.World.World, nil)
		require.NoError(t, err)
		require.NoError(t, g.Spawn(Health{}, Body{}).SetName("Hero"))
		g.Spawn(Body{})
		g.watch("Health.Points", false)
		g.Step(5)

		if kind == "load" {
			require.NoError(t, save.Read(g.World.World, &file))
		} else {
			require.NoError(t, rewind.Restore(g.World.World, before))
		}
		g.Step(1)

		assert.Equal(t, []string{fmt.Sprintf("2 %s: a %[1]s: 0>(dead)", kind)}, g.story())
	}
}

func TestFramesThatAreForeseenLeaveNoTrace(t *testing.T) {
	g := newGame(t)
	g.each(t, "Grow", world.Update, func() { g.health().Points++ })
	g.watch("Health.Points", true)

	require.NoError(t, rewind.Ahead(g.World.World, func() error { return g.Simulate(0.1) }))

	assert.Empty(t, g.story())
	assert.False(t, inspecttest.Get[status](g.c, "/api/time").Paused)
}

func TestTheLastWatchLeavesHooksAndListenersAsTheyWere(t *testing.T) {
	for name, end := range map[string]func(game){
		"removed": func(g game) { g.c.OK("DELETE", "/api/watches/1", "", nil) },
		"left": func(g game) {
			g.c.OK("POST", "/api/time", `{"lease":0.05}`, nil)
			time.Sleep(60 * time.Millisecond)
			g.Step(1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, calls := newGame(t), 0
			require.NoError(t, g.AddSystem(system.Func("Count", func(s *system.Setup) error {
				s.Watch(entity.Query{Required: entity.Types(Potion{})}, func(entity.Entity) { calls++ }, nil)
				hit.On(s.Events(), func(int) { calls++ })
				return nil
			})))
			hero := g.Find("Hero")
			work := func() {
				hit.Emit(g.Events(), 1000)
				entity.Add(hero, Potion{})
				entity.Remove[Potion](hero)
			}
			g.watch("Health", false)
			work()

			end(g)

			assert.Empty(t, g.all())
			g.c.Server.Close() // so that its goroutines allocate nothing
			assert.Zero(t, testing.AllocsPerRun(100, work))
			assert.Equal(t, 2*102, calls)
		})
	}
}

func TestBadWatchesAreRefused(t *testing.T) {
	g := newGame(t)
	assert.Equal(t, "entity", g.c.Do("POST", "/api/watches", `{"entity":"Nobody","path":"Health"}`).Field)
	assert.Equal(t, "path", g.c.Do("POST", "/api/watches", `{"entity":"Hero","path":"Health.Pints"}`).Field)
	assert.Equal(t, http.StatusNotFound, g.c.Do("DELETE", "/api/watches/7", "").Status)

	for range 16 {
		body := fmt.Sprintf(`{"entity":"%v","path":"Health"}`, g.Spawn(Health{}).ID())
		g.c.OK("POST", "/api/watches", body, nil)
		g.c.OK("POST", "/api/watches", body, nil)
	}
	assert.Len(t, g.all(), 16)
	assert.Equal(t, http.StatusConflict, g.c.Do("POST", "/api/watches", `{"entity":"Hero","path":"Health"}`).Status)
}
