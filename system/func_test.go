package system_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAFunctionSystemSetsUpOnceAndRunsItsCallbacksInOrder(t *testing.T) {
	var ran []string
	note := func(what string) func() { return func() { ran = append(ran, what) } }
	sys := system.Func("f", func(s *system.Setup) error {
		note("set-up")()
		for phase := world.Render; phase >= world.BeforeUpdate; phase-- {
			s.On(phase, func(float64) { note(phase.String())() })
		}
		s.On(world.Update, func(float64) { note("Update again")() })
		s.OnReconfigure(note("reconfigure"))
		s.OnShutdown(note("close first"))
		s.OnShutdown(note("close second"))
		return nil
	})
	w := worldtest.New(t)
	for range 2 { // adding it again starts it afresh
		ran = nil
		require.NoError(t, w.AddSystem(sys))
		w.Step(1)
		require.NoError(t, w.Reconfigure(sys))
		w.RemoveSystem(sys)
		assert.Equal(t, []string{
			"set-up", "BeforeUpdate", "FixedUpdate", "Update", "Update again", "AfterUpdate", "Render",
			"reconfigure", "close second", "close first",
		}, ran)
	}
}

func TestNoCallbackRunsAfterAFunctionSystemHasShutDown(t *testing.T) {
	w := worldtest.New(t)
	remove, late := func() { w.RemoveSystem(w.System("f")) }, func() { t.Error("it ran after OnShutdown") }
	sys := system.Func("f", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { remove() })
		s.On(world.Update, func(float64) { late() })
		s.OnReconfigure(remove)
		s.OnReconfigure(late)
		return nil
	})
	require.NoError(t, w.AddSystem(sys))
	w.Step(1)
	require.NoError(t, errors.Join(w.AddSystem(sys), w.Reconfigure(sys)))
	assert.Zero(t, w.SystemCount())
}

func TestAPanicInOneShutdownCallbackDoesNotStopTheOthers(t *testing.T) {
	freed := false
	w := worldtest.New(t, system.Func("f", func(s *system.Setup) error {
		s.OnShutdown(func() { freed = true })
		s.OnShutdown(func() { panic("boom") })
		return nil
	}))
	assert.EqualError(t, w.CatchErrors(func() { _ = w.Close() }), "f, frame 0: panic in OnShutdown: boom")
	assert.True(t, freed)
}

func TestWhatASetupAsksForEndsWithItsSystem(t *testing.T) {
	w := worldtest.New(t)
	err := w.CatchErrors(func() {
		require.NoError(t, w.AddSystem(system.Func("f", func(s *system.Setup) error {
			set := s.Track(positions)
			s.Watch(positions, func(entity.Entity) { ping.Emit(s.Events(), set.Len()) }, nil)
			ping.On(s.Events(), func(n int) { s.Report(world.LevelWarning, "count", "%d %v", n, s.Cause()) })
			return world.Provide(s.World(), set)
		})))
		w.Spawn(Position{}).Destroy()
	})
	assert.EqualError(t, err, "f, frame 0: count: 1 Spawned")
	w.RemoveSystem(w.System("f"))
	assert.Zero(t, w.Stats())
	_, err = world.Service[*entity.Set](w.World)
	assert.ErrorIs(t, err, world.ErrNotFound)
}

func TestForEachVisitsItsQueryInItsPhaseOnTheCommonSchedule(t *testing.T) {
	var seen []Position
	w := worldtest.New(t, &Movement{}, system.ForEach("look", positions, world.Update, func(e entity.Entity, _ float64) {
		seen = append(seen, *entity.Get[Position](e))
	}, world.BeforeType[Movement]()))
	w.Spawn(Position{}, Velocity{X: 60})
	w.Spawn(Velocity{})
	w.Step(2)
	assert.Equal(t, []Position{{X: 0}, {X: 1}}, seen)
}

func TestMisuseOfAFunctionSystemNamesTheFix(t *testing.T) {
	assert.PanicsWithValue(t, "system: Func got a nil function; pass one", func() { system.Func("f", nil) })
	assert.Panics(t, func() { system.ForEach("f", positions, world.Update, nil) })
	for message, misuse := range map[string]func(*system.Setup){
		"0 is no phase":           func(s *system.Setup) { s.On(0, func(float64) {}) },
		"On got a nil":            func(s *system.Setup) { s.On(world.Update, nil) },
		"OnShutdown got a nil":    func(s *system.Setup) { s.OnShutdown(nil) },
		"OnReconfigure got a nil": func(s *system.Setup) { s.OnReconfigure(nil) },
	} {
		assert.ErrorContains(t, world.New().AddSystem(system.Func("f", func(s *system.Setup) error { misuse(s); return nil })), message)
	}
}
