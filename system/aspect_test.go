package system_test

import (
	"errors"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// spy is an aspect with every hook.
type spy struct {
	on func(hook string, self system.Self)
}

func (a *spy) OnStart(self system.Self)                   { a.on("start", self) }
func (a *spy) OnEnd(self system.Self)                     { a.on("end", self) }
func (a *spy) OnBeforeUpdate(self system.Self, _ float64) { a.on("before", self) }
func (a *spy) OnFixedUpdate(self system.Self, _ float64)  { a.on("fixed", self) }
func (a *spy) OnUpdate(self system.Self, _ float64)       { a.on("update", self) }
func (a *spy) OnAfterUpdate(self system.Self, _ float64)  { a.on("after", self) }
func (a spy) OnRender(self system.Self, _ float64)        { a.on("render", self) }

// age is an aspect that declares its order.
type age struct{ frames int }

func (a *age) OnUpdate(system.Self, float64) { a.frames++ }
func (*age) Options() []world.SystemOption {
	return []world.SystemOption{world.AfterType[Movement]()}
}

type misspelt struct{}

func (*misspelt) OnUpdate(float64) {}

func TestAnAspectStartsRunsThePhasesAndEndsWithItsEntity(t *testing.T) {
	var ran []string
	w := worldtest.New(t, system.Aspect[spy]())
	e := w.Spawn(spy{func(hook string, self system.Self) {
		assert.Same(t, w.World, self.World())
		assert.True(t, entity.Has[spy](self.Entity()))
		if self.Cause() != 0 {
			hook += " " + self.Cause().String()
		}
		ran = append(ran, hook)
	}})
	w.Step(1)
	e.SetActive(false)
	w.Step(1)
	e.SetActive(true)
	w.Pause()
	w.Step(1)
	e.Destroy()
	assert.Equal(t, []string{
		"start Spawned", "before", "fixed", "update", "after", "render",
		"end Changed", "start Changed", "render", "end Destroyed",
	}, ran)
}

func TestAnAspectsSubscriptionsEndWithItHoweverItEnds(t *testing.T) {
	for name, end := range map[string]func(*worldtest.World, entity.Entity){
		"destroyed":      func(_ *worldtest.World, e entity.Entity) { e.Destroy() },
		"removed":        func(_ *worldtest.World, e entity.Entity) { entity.Remove[spy](e) },
		"deactivated":    func(_ *worldtest.World, e entity.Entity) { e.SetActive(false) },
		"system removed": func(w *worldtest.World, _ entity.Entity) { w.RemoveSystem(w.System("spy")) },
	} {
		t.Run(name, func(t *testing.T) {
			var kept system.Self
			w, heard := worldtest.New(t, system.Aspect[spy]()), 0
			e := w.Spawn(spy{func(hook string, self system.Self) {
				kept = self
				if ping.On(self.Events(), func(int) { heard++ }); hook == "end" {
					panic("even so")
				}
			}})
			ping.Emit(w.Events(), 1)
			require.ErrorContains(t, w.CatchErrors(func() { end(w, e) }), "even so")
			ping.On(kept.Events(), func(int) { heard++ })
			ping.Emit(w.Events(), 2)
			assert.Equal(t, 1, heard)
			assert.Zero(t, w.Stats().Listeners)
		})
	}
}

func TestAPanicInOneEntitysAspectNamesItAndSparesTheOthers(t *testing.T) {
	w, updates := worldtest.New(t, system.Aspect[spy]()), 0
	for _, name := range []string{"a", "b"} {
		require.NoError(t, w.Spawn(spy{func(hook string, _ system.Self) {
			if hook == "update" {
				updates++
				panic("jammed")
			}
		}}).SetName(name))
	}
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), `spy, frame 1, Update: panic in OnUpdate of entity "b"`)
	assert.Equal(t, 2, updates)
}

func TestAnAspectThatDestroysItsEntityGetsNoMoreTurns(t *testing.T) {
	var ran []string
	w := worldtest.New(t, system.Aspect[spy]())
	w.Spawn(spy{func(hook string, self system.Self) {
		if ran = append(ran, hook); hook == "fixed" {
			self.Entity().Destroy()
		}
	}})
	w.Step(2)
	assert.Equal(t, []string{"start", "before", "fixed", "end"}, ran)
}

func TestAspectsAndSystemsShareOneOrder(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, errors.Join(w.AddSystem(&idle{}, world.AfterType[age]()), w.AddSystem(system.Aspect[age]()),
		w.AddSystem(&Movement{}), w.AddSystem(system.Aspect[spy](world.Priority(-1)))))
	assert.Equal(t, []string{"spy", "Movement", "age", "idle"}, w.SystemNames())
}

func TestAspectsAreFoundOnTheirEntityAndListedByType(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn(age{})
	w.Spawn(age{}).SetActive(false)
	assert.Empty(t, maps.Collect(system.Aspects[age](w.World)))

	require.NoError(t, w.AddSystem(system.Aspect[age]()))
	w.Step(3)
	assert.Equal(t, 3, entity.Get[age](e).frames)
	assert.Equal(t, map[entity.Entity]*age{e: {3}}, maps.Collect(system.Aspects[age](w.World)))
}

func TestAnAspectThatCouldNotWorkIsRefusedWithTheFix(t *testing.T) {
	w := worldtest.New(t, system.Aspect[age]())
	assert.ErrorContains(t, w.AddSystem(system.Aspect[Position]()), "has no hook")
	assert.ErrorContains(t, w.AddSystem(system.Aspect[misspelt]()), "must be a func(*system_test.misspelt, system.Self, float64)")
	assert.ErrorIs(t, w.AddSystem(system.Aspect[age](world.Named("twice"))), world.ErrDuplicate)
	assert.Equal(t, 1, w.SystemCount())
}

func TestAFrameOfAspectsAllocatesNothing(t *testing.T) {
	w := worldtest.New(t, system.Aspect[age]())
	w.SpawnMany(100, entity.NewPrefab(age{}), nil)
	assert.Zero(t, testing.AllocsPerRun(10, func() { _ = w.Update(w.FixedStep()) }))
}
