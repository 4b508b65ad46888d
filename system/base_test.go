package system_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var (
	ping      = eventbus.NewTopic[int]("test.ping")
	positions = entity.Query{Required: entity.Types(Position{})}
)

type idle struct{ system.Base }

func TestBaseAloneIsASystemThatMatchesNothing(t *testing.T) {
	s := &idle{}
	w := worldtest.New(t, s)
	w.Spawn(Position{})
	w.Step(1)
	require.NoError(t, w.Reconfigure(s))
	assert.Zero(t, s.Entities().Len())
	assert.Same(t, w.World, s.World())
	assert.Same(t, w.Mock, s.Renderer())
	assert.Same(t, w.Input(), s.Input())
	assert.Zero(t, s.Cause())
}

func TestUsingBaseBeforeAddSystemPanicsWithTheFix(t *testing.T) {
	assert.PanicsWithValue(t, "system: this system is in no world yet; call World.AddSystem first, and do set-up in OnInitialize",
		func() { new(idle).Events() })
}

func TestWhatASystemTracksWatchesAndSubscribesEndsWithIt(t *testing.T) {
	s := &idle{}
	w := worldtest.New(t, s)
	w.Spawn(Position{})
	var heard []string
	note := func(what string) func(entity.Entity) {
		return func(entity.Entity) { heard = append(heard, fmt.Sprint(what, " ", s.Cause())) }
	}
	tracked := s.Track(positions)
	s.Watch(positions, note("added"), nil)
	s.Watch(positions, nil, note("removed"))
	ping.On(s.Events(), func(int) { heard = append(heard, "ping") })
	assert.Equal(t, 1, tracked.Len())

	w.RemoveSystem(s)
	ping.On(s.Events(), func(int) { heard = append(heard, "late ping") })
	s.Watch(positions, note("late"), nil)
	ping.Emit(w.Events(), 1)

	assert.Equal(t, []string{"added Changed", "removed Teardown"}, heard)
	assert.Zero(t, tracked.Len())
	assert.Equal(t, world.Stats{Entities: 1}, w.Stats())
}

func TestAReportNamesItsSystemWhoeverCalls(t *testing.T) {
	s := &idle{}
	w := worldtest.New(t, s)
	assert.EqualError(t, w.CatchErrors(func() { s.Report(world.LevelWarning, "ammo.low", "%d left", 3) }),
		"idle, frame 0: ammo.low: 3 left")
}

func TestASystemCanDriveTheRendererItself(t *testing.T) {
	w := worldtest.New(t, &Movement{}, &Cubes{})
	gone := w.Spawn(Position{})
	w.Spawn(Position{}, Velocity{X: 2})
	gone.Destroy()
	w.Step(30)
	require.Len(t, w.Mock.Meshes(), 1)
	assert.InDelta(t, 1, w.Mock.Meshes()[0].Position().X(), 1e-9)
}
