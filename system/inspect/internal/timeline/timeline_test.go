package timeline_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type status struct {
	Frame  uint64
	Paused bool
	Speed  float64
	Game   struct {
		Paused, Held bool
		TimeScale    float64
	}
	History struct {
		On             bool
		Oldest, Newest uint64
		Bytes, Budget  int
	}
}

type diff struct {
	Total  int
	Capped bool
	Rows   []row
}

type row struct {
	Entity, Name           string
	Alive                  bool
	Component, Field, A, B string
}

// game moves all that has a Transform by 1 in each fixed step.
type game struct {
	*worldtest.World
	c    *inspecttest.Client
	hero entity.Entity
}

func mover() world.System {
	return system.ForEach("Move", entity.Query{Required: entity.Types(transform.Transform{})}, world.FixedUpdate,
		func(e entity.Entity, _ float64) { entity.Get[transform.Transform](e).Position[0]++ })
}

func newGame(t *testing.T) game {
	w := worldtest.New(t, mover())
	require.NoError(t, w.Use(render.Plugin()))
	hero := w.Spawn(transform.Transform{}, render.Mesh{})
	require.NoError(t, hero.SetName("Hero"))
	return game{w, inspecttest.Mount(t, w.World), hero}
}

func (g game) x() float64  { return entity.Get[transform.Transform](g.hero).Position[0] }
func (g game) now() status { return inspecttest.Get[status](g.c, "/api/time") }

func (g game) post(path, body string) (s status) {
	g.c.OK("POST", "/api/time"+path, body, &s)
	return s
}

func TestPauseStepAndSpeedLeaveTheGamesOwnAlone(t *testing.T) {
	g := newGame(t)
	g.post("", `{"paused":true}`)
	g.Step(5)
	assert.Zero(t, g.x())

	g.post("/step", `{"frames":3}`)
	for range 5 {
		require.NoError(t, g.Update(0.1))
	}
	assert.InDelta(t, 3, g.x(), 0, "a step is one fixed step, whatever the dt")

	g.SetTimeScale(0.5)
	g.post("", `{"paused":false,"speed":4}`)
	g.Step(5)
	assert.InDelta(t, 13, g.x(), 0)
	assert.InDelta(t, 0.5, g.TimeScale(), 0)

	g.Pause()
	g.post("", `{"paused":true}`)
	s := g.post("", `{"paused":false}`)
	g.Step(5)
	assert.True(t, s.Game.Paused)
	assert.InDelta(t, 13, g.x(), 0)
}

func TestThePictureFollowsASeekAndPlayResumesThere(t *testing.T) {
	g := newGame(t)
	g.Step(2)
	g.now()
	g.Step(8)

	for _, seek := range [][2]int{{4, 4}, {9, 9}, {0, 2}, {99, 10}, {6, 6}} {
		s := g.post("/seek", fmt.Sprintf(`{"frame":%d}`, seek[0]))
		g.Step(2)
		assert.True(t, s.Paused)
		assert.EqualValues(t, seek[1], g.Frame())
		assert.InDelta(t, seek[1], g.Mock.Meshes()[0].Position()[0], 0)
	}

	g.post("", `{"paused":false}`)
	g.Step(1)
	assert.InDelta(t, 7, g.x(), 0)
	assert.EqualValues(t, 7, g.now().History.Newest)
}

func TestASwitchOutlastsASeek(t *testing.T) {
	g := newGame(t)
	g.now()
	g.Step(5)

	g.c.OK("POST", "/api/systems", `{"name":"Move","enabled":false}`, nil)
	g.post("/seek", `{"frame":2}`)
	g.post("", `{"paused":false}`)
	g.Step(5)

	assert.InDelta(t, 2, g.x(), 0)
}

func TestASwitchThatTheGameHasSetSinceIsRewound(t *testing.T) {
	g := newGame(t)
	g.now()
	g.c.OK("POST", "/api/systems", `{"name":"Move","enabled":true}`, nil)
	g.Step(5)
	g.SetSystemEnabled(g.System("Move"), false)
	g.Step(5)

	g.post("/seek", `{"frame":2}`)

	assert.True(t, g.SystemEnabled(g.System("Move")))
}

func TestAStepIsOneFixedStepAtAnyTimeScale(t *testing.T) {
	for scale, want := range map[float64]float64{0.1: 3, 0.3: 3, 7: 3, 0: 0} {
		g := newGame(t)
		g.SetTimeScale(scale)

		g.post("/step", `{"frames":3}`)
		g.Step(5)

		assert.InDelta(t, want, g.x(), 0, "at %v", scale)
	}
}

func TestTheSpeedLeavesTheGamesFPSTrue(t *testing.T) {
	for _, speed := range []string{"0.25", "4"} {
		g := newGame(t)
		g.SetStatsEnabled(true)

		g.post("", `{"speed":`+speed+`}`)
		g.Step(5)

		assert.InDelta(t, 1/g.FixedStep(), g.Stats().FPS, 1e-6)
	}
}

// A game that is watched, timed, tapped and kept plays as one that is not.
func TestBeingLookedAtChangesNothing(t *testing.T) {
	type spark struct{}
	play := func(looked bool) (log []string, sum uint64) {
		g, hit := newGame(t), eventbus.NewTopic[int]("hit")
		for _, name := range []string{"A", "B"} {
			require.NoError(t, g.AddSystem(system.Func(name, func(s *system.Setup) error {
				note := func(what string, v any) { log = append(log, fmt.Sprint(g.Frame(), name, what, v)) }
				s.Watch(entity.Query{Required: entity.Types(spark{})}, func(e entity.Entity) { note("added", e) }, func(e entity.Entity) { note("removed", e) })
				s.Events().OnMatch("*", func(event string, _ any) { note("heard", event) })
				s.On(world.Update, func(dt float64) {
					hit.Once(s.Events(), func(int) { g.Spawn(spark{}).Destroy() })
					hit.Emit(s.Events(), 1)
					note("dt", dt)
				})
				return nil
			})))
		}
		g.Step(2)
		if looked {
			g.c.OK("POST", "/api/watches", `{"entity":"Hero","path":"Transform"}`, nil)
		}
		for range 4 {
			for _, route := range []string{"time", "systems", "events", "memory", "picture", "picture/pick?x=0.5&y=0.5"} {
				if looked {
					g.c.OK("GET", "/api/"+route, "", nil)
				}
			}
			g.Step(1)
		}
		sum, err := rewind.Checksum(g.World.World)
		require.NoError(t, err)
		return log, sum
	}

	wantLog, wantSum := play(false)
	log, sum := play(true)

	assert.Equal(t, wantLog, log)
	assert.Equal(t, wantSum, sum)
}

func TestItWorksBesideTheGamesOwnHistory(t *testing.T) {
	g := newGame(t)
	own, err := rewind.NewHistory(g.World.World, 1<<20)
	require.NoError(t, err)
	g.Step(5)
	g.now()
	g.Step(5)

	g.post("/seek", `{"frame":7}`)
	g.post("", `{"paused":false}`)
	g.Step(1)
	require.NoError(t, own.Rollback(2, nil), "the game's history is whole")
	assert.InDelta(t, 8, g.x(), 0)

	own.Pause()
	assert.True(t, g.post("", `{"paused":false}`).Game.Held)
	assert.Equal(t, http.StatusConflict, g.c.Do("POST", "/api/time/step", "").Status)
	g.Step(3)
	own.Resume()
	g.post("", `{"paused":true,"history":false}`)
	g.Step(3)
	assert.InDelta(t, 8, g.x(), 0, "neither ends the other's pause")
}

func TestTheHistoryHasABudgetAndASwitch(t *testing.T) {
	g := newGame(t)
	for range 1000 {
		g.Spawn(transform.Transform{})
	}
	g.post("", `{"budget":1048576}`)
	g.Step(60)

	h := g.now().History
	assert.LessOrEqual(t, h.Bytes, 1<<20)
	assert.Positive(t, h.Oldest)
	assert.Less(t, h.Oldest, h.Newest)

	g.post("", `{"history":false}`)
	assert.Zero(t, g.now().History.Bytes)
	assert.Equal(t, http.StatusConflict, g.c.Do("POST", "/api/time/seek", `{"frame":59}`).Status)
	assert.True(t, g.post("", `{"history":true}`).History.On)
}

func TestAGameGoesOnWhenThePageHasGone(t *testing.T) {
	g := newGame(t)
	g.Step(1)
	g.post("", `{"paused":true,"speed":3,"lease":0.05}`)

	time.Sleep(60 * time.Millisecond)
	g.Step(5)

	assert.InDelta(t, 6, g.x(), 0)
	assert.EqualValues(t, 6, g.now().History.Oldest, "no frame was kept meanwhile")
}

func TestAVisitRenewsTheLease(t *testing.T) {
	g := newGame(t)
	g.post("", `{"paused":true,"lease":0.05}`)
	g.now()

	time.Sleep(60 * time.Millisecond)
	g.Step(5)

	assert.Zero(t, g.x())
}

func TestAGameInRunIsPausedAndTakenBack(t *testing.T) {
	w := world.New(world.WithMaxFrameRate(500), world.WithFixedStep(0.002))
	c := inspecttest.Mount(t, w)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- w.Run(ctx) }()
	defer func() { stop(); assert.ErrorIs(t, <-done, context.Canceled) }()
	ask := func(method, path, body string) (s status) {
		reply := c.During(func() {}, method, "/api/time"+path, body)
		require.Equal(t, http.StatusOK, reply.Status, reply.Error)
		require.NoError(t, json.Unmarshal(reply.Body, &s))
		return s
	}

	first := ask("GET", "", "").Frame
	for ask("GET", "", "").Frame < first+3 {
		time.Sleep(time.Millisecond)
	}
	ask("POST", "/seek", fmt.Sprintf(`{"frame":%d}`, first+1))
	assert.Equal(t, first+1, ask("GET", "", "").Frame)
	ask("POST", "/step", "")
	assert.Equal(t, first+2, ask("GET", "", "").Frame)
	assert.Equal(t, first+2, ask("GET", "", "").Frame)
}

func TestADiffLinksItsEntities(t *testing.T) {
	g := newGame(t)
	doomed := g.Spawn()
	id := doomed.ID().String()
	g.now()
	g.Step(1)
	doomed.Destroy()
	g.Step(1)

	moved := row{g.hero.ID().String(), "Hero", true, "Transform", "Position[0]", "1", "2"}
	rows := inspecttest.Get[diff](g.c, "/api/time/diff?a=1&b=2").Rows
	assert.Contains(t, rows, moved)
	assert.Contains(t, rows, row{Entity: id, Field: "alive", A: "true", B: "false"})
	assert.Equal(t, []row{moved}, inspecttest.Get[diff](g.c, "/api/time/diff?entity=Hero").Rows)
	assert.Equal(t, []row{moved}, inspecttest.Get[diff](g.c, "/api/time/diff?filter=position").Rows)
	assert.Equal(t, 1, inspecttest.Get[diff](g.c, "/api/time/diff?entity="+id).Total)
	assert.Equal(t, http.StatusNotFound, g.c.Do("GET", "/api/time/diff?a=1&b=3", "").Status)
}

func TestALargeDiffIsPagedAndCapped(t *testing.T) {
	g := newGame(t)
	var last entity.Entity
	for range 8000 {
		last = g.Spawn(transform.Transform{})
	}
	g.now()
	g.Step(1)

	d := inspecttest.Get[diff](g.c, "/api/time/diff?limit=20")
	assert.True(t, d.Capped)
	assert.Less(t, d.Total, 5100)
	assert.Equal(t, d.Rows[10:], inspecttest.Get[diff](g.c, "/api/time/diff?offset=10&limit=10").Rows)
	assert.Equal(t, 1, inspecttest.Get[diff](g.c, "/api/time/diff?entity="+last.ID().String()).Total)
}

func TestABadSettingIsRefusedAndChangesNothing(t *testing.T) {
	g := newGame(t)
	for _, bad := range [][3]string{
		{"", `{"paused":true,"speed":0}`, "speed"}, {"", `{"budget":5}`, "budget"}, {"", `{"lease":-1}`, "lease"},
		{"/step", `{"frames":0}`, "frames"}, {"/seek", `{}`, "frame"}, {"/seek", `{"frame":-1}`, "frame"},
	} {
		reply := g.c.Do("POST", "/api/time"+bad[0], bad[1])
		assert.Equal(t, http.StatusBadRequest, reply.Status, bad)
		assert.Equal(t, bad[2], reply.Field)
	}
	assert.False(t, g.now().Paused)
}
