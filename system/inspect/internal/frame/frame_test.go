package frame_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Big   struct{ Cells [8]float64 }
	Small struct{ N uint8 }
	Hit   struct{ Damage int }
)

var (
	hit  = eventbus.NewTopic[Hit]("ship.hit")
	tick = eventbus.NewTopic[int]("tick")
)

type Slow struct{ system.Base }

func (*Slow) Query() entity.Query { return entity.Query{Required: entity.Types(Big{})} }
func (*Slow) OnUpdate(float64)    { time.Sleep(time.Millisecond) }

func each(name string, phase world.Phase, fn func(*system.Setup), opts ...world.SystemOption) world.System {
	return system.Func(name, func(s *system.Setup) error {
		s.On(phase, func(float64) { fn(s) })
		return nil
	}, opts...)
}

type systems struct {
	Frames  []uint64
	Total   int
	Systems []struct {
		Name     string
		Enabled  bool
		Entities int
		Phases   []struct {
			Phase string
			Mean  float64
			MS    []float64
		}
	}
}

func TestSystemsComeInOrderWithTheirPhasesAndTimes(t *testing.T) {
	turns := 0
	w := worldtest.New(t, &Slow{}, each("First", world.Render, func(*system.Setup) { turns++ }, world.Priority(-1)))
	w.Spawn(Big{})
	c := inspecttest.Mount(t, w.World)
	w.Step(1)
	assert.Empty(t, inspecttest.Get[systems](c, "/api/systems").Frames, "nothing is timed until it is asked for")
	w.Step(3)

	got := inspecttest.Get[systems](c, "/api/systems")
	assert.Equal(t, []uint64{2, 3, 4}, got.Frames)
	first, slow := got.Systems[0], got.Systems[1]
	assert.Equal(t, []any{"First", 1, "Render"}, []any{first.Name, len(first.Phases), first.Phases[0].Phase})
	assert.Equal(t, []any{"Slow", 1, "Update", 1}, []any{slow.Name, len(slow.Phases), slow.Phases[0].Phase, slow.Entities})
	assert.Len(t, slow.Phases[0].MS, 3)
	assert.Positive(t, slow.Phases[0].Mean)

	c.OK("POST", "/api/systems", `{"name":"First","enabled":false}`, nil)
	w.Step(2)
	assert.Equal(t, 4, turns)
	assert.False(t, inspecttest.Get[systems](c, "/api/systems?limit=1").Systems[0].Enabled)
	assert.Equal(t, "Slow", inspecttest.Get[systems](c, "/api/systems?offset=1").Systems[0].Name)
	assert.Equal(t, http.StatusNotFound, c.Do("POST", "/api/systems", `{"name":"Nobody","enabled":true}`).Status)
	assert.Equal(t, "enabled", c.Do("POST", "/api/systems", `{"name":"First"}`).Field)
}

func TestMemoryIsCountedByComponent(t *testing.T) {
	w := worldtest.New(t)
	for i := range 3000 {
		switch e := w.Spawn(Small{}, Big{}); i % 3 {
		case 0:
			e.Destroy()
		case 1:
			entity.Remove[Big](e)
		}
	}
	got := inspecttest.Get[struct {
		Components []struct {
			Name                     string
			Count, Size, Used, Bytes int
		}
	}](inspecttest.Mount(t, w.World), "/api/memory").Components

	require.Len(t, got, 2)
	assert.Contains(t, got[0].Name, "Big")
	assert.Equal(t, []int{1000, 64, 64000, 2000}, []int{got[0].Count, got[0].Size, got[0].Used, got[1].Count})
	assert.GreaterOrEqual(t, got[0].Bytes, 2000*64)
}

type events struct {
	Next, Dropped int
	Events        []event
}

type event struct {
	Frame             uint64
	Name, Payload, By string
	Heard             []string
}

func TestEventsSayWhoEmittedAndWhoHeard(t *testing.T) {
	listens := func(name string, fn func(*system.Setup)) world.System {
		return system.Func(name, func(s *system.Setup) error {
			hit.On(s.Events(), func(Hit) { fn(s) })
			return nil
		})
	}
	w := worldtest.New(t,
		listens("Score", func(s *system.Setup) { tick.Emit(s.Events(), 7) }),
		listens("Sound", func(*system.Setup) {}),
		each("Guns", world.Update, func(s *system.Setup) { hit.Emit(s.Events(), Hit{3}) }))
	worldtest.CheckRewind(t, w.World)
	c := inspecttest.Mount(t, w.World)
	listeners := w.Stats().Listeners
	inspecttest.Get[events](c, "/api/events")
	w.Spawn(Small{})
	w.Step(1)

	got := inspecttest.Get[events](c, "/api/events")
	assert.Equal(t, events{Next: 2, Events: []event{
		{1, "ship.hit", "{Damage: 3}", "Guns in OnUpdate", []string{"Score", "Sound"}},
		{1, "tick", "7", `Score in a listener of "ship.hit"`, []string{}},
	}}, got)
	assert.Empty(t, inspecttest.Get[events](c, "/api/events?since=2").Events)
	assert.Equal(t, got.Events[:1], inspecttest.Get[events](c, "/api/events?filter=-TICK").Events)
	assert.Equal(t, listeners, w.Stats().Listeners)
}

func TestAFloodIsDroppedAndPushesOutNothingThatIsAskedFor(t *testing.T) {
	w := worldtest.New(t, each("Flood", world.Update, func(s *system.Setup) {
		for i := range 3000 {
			if tick.Emit(s.Events(), i); i == 1500 {
				hit.Emit(s.Events(), Hit{})
			}
		}
	}))
	c := inspecttest.Mount(t, w.World)
	inspecttest.Get[events](c, "/api/events")
	inspecttest.Get[events](c, "/api/events?filter=ship")
	w.Step(2)

	all := inspecttest.Get[events](c, "/api/events?limit=50")
	assert.Equal(t, []int{6002, 5952, 50}, []int{all.Next, all.Dropped, len(all.Events)})
	rare := inspecttest.Get[events](c, "/api/events?filter=ship")
	assert.Equal(t, []int{0, 2}, []int{rare.Dropped, len(rare.Events)})
}

type (
	sulkyName  int
	sulkyError struct{}
)

func (sulkyName) String() string { panic("no name") }
func (sulkyError) Error() string { panic("no message") }

func TestAnyPayloadHasAShortText(t *testing.T) {
	type loop struct{ Next *loop }
	cycle := &loop{}
	cycle.Next = cycle
	w := worldtest.New(t)
	c := inspecttest.Mount(t, w.World)
	inspecttest.Get[events](c, "/api/events")
	payloads := []any{
		nil, cycle, (*loop)(nil), make([]int, 1e5), func() {}, w.Spawn(), w.World, fmt.Errorf("lost"), map[any]any{1: nil},
		sulkyName(1), sulkyError{}, strings.Repeat("long", 1e5),
	}
	for _, payload := range payloads {
		w.Events().Emit("odd", payload)
	}

	got := inspecttest.Get[events](c, "/api/events").Events
	require.Len(t, got, len(payloads))
	for _, e := range got {
		assert.Less(t, len(e.Payload), 210)
	}
	assert.Equal(t, "lost", got[7].Payload)
}

type errorList struct {
	Total, Dropped int
	Errors         []struct {
		Level, Code, Owner, Phase, Message, Stack string
		Frame, LastFrame                          uint64
		Count                                     int
	}
}

func explode() { panic("boom") }

func TestErrorsAreKeptFromTheStartAndStillReachTheGame(t *testing.T) {
	handled := 0
	w := world.New(world.WithErrorHandler(func(error) { handled++ }))
	c := inspecttest.Mount(t, w)
	require.NoError(t, w.AddSystem(each("AI", world.Update, func(*system.Setup) { explode() })))
	for range 3 {
		require.ErrorContains(t, w.Update(0.1), "boom")
	}
	for i := range 500 {
		w.Report(world.LevelWarning, "chatter", "number %d", i)
	}

	got := inspecttest.Get[errorList](c, "/api/errors")
	assert.Equal(t, []int{503, 503, 490, 11}, []int{handled, got.Total, got.Dropped, len(got.Errors)})
	assert.Equal(t, "number 499", got.Errors[0].Message)
	e := got.Errors[10]
	assert.Equal(t, "error panic AI Update 1 3 3", fmt.Sprint(e.Level+" "+e.Code+" "+e.Owner+" "+e.Phase+" ", e.Frame, e.LastFrame, e.Count))
	assert.Contains(t, e.Stack, "frame_test.explode")

	for i := range 500 {
		w.Report(world.LevelWarning, fmt.Sprint("code", i), "again")
	}
	assert.Len(t, inspecttest.Get[errorList](c, "/api/errors").Errors, 100)
	c.OK("DELETE", "/api/errors", "", nil)
	assert.Zero(t, inspecttest.Get[struct{ Errors int }](c, "/api/time").Errors)
}
