package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAModelThatComesToRestBelowAStaticRootEndsWhereItStands(t *testing.T) {
	for name, between := range map[string]bool{"the model": false, "its parent": true} {
		t.Run(name, func(t *testing.T) {
			w, _ := newModelWorld(t)
			require.NoError(t, w.AddSystem(system.ForEach("fall", entity.Query{Required: entity.Types(transform.Interpolated{})}, world.FixedUpdate,
				func(e entity.Entity, _ float64) { e.Add(transform.At(0, 1, 0)) })))
			rubble := w.Spawn(transform.Transform{}, transform.Interpolated{}, entity.ChildOf(w.Spawn(transform.Static{})))
			if between {
				rubble = w.Spawn(entity.ChildOf(rubble))
			}
			rubble.Add(render.Model{Path: "slider.glb"})

			require.NoError(t, w.Update(1.5*w.FixedStep()))
			w.Step(2)

			assert.InDelta(t, 1, w.Mock.Meshes()[0].Position().Y(), 1e-9)
			entity.Get[render.Model](rubble).Hidden = true
			assert.Empty(t, sent(w), "it is asleep by now")
		})
	}
}

func TestStaticModelsAreNotLookedAtUntilTheyWakeAndThenKeepTime(t *testing.T) {
	w, _ := newModelWorld(t)
	ended := worldtest.Collect(w, render.AnimationEnded)
	level := w.Spawn(transform.Static{})
	gate := w.Spawn(render.Model{Path: "slider.glb"}, entity.ChildOf(level))
	free := w.Spawn(render.Model{Path: "slider.glb"})
	w.Step(2)
	asleep, awake := entity.Get[render.Model](gate), entity.Get[render.Model](free)

	asleep.Play("slide")
	w.Step(1)
	require.Zero(t, asleep.Time)

	markAgain(level)
	awake.Play("slide")
	w.Step(1)
	assert.Positive(t, asleep.Time)
	assert.Equal(t, awake.Time, asleep.Time)
	w.Step(70)
	assert.Equal(t, []entity.ID{gate.ID(), free.ID()}, *ended, "in the order of a loop, whichever woke first")
}

func BenchmarkStaticModels(b *testing.B) {
	w := world.New()
	b.Cleanup(func() { assert.NoError(b, w.Close()) })
	require.NoError(b, w.Use(render.Plugin()))
	for range 100_000 {
		w.Spawn(transform.Static{}, render.Model{})
	}
	require.NoError(b, w.Update(1.0/60))
	for b.Loop() {
		_ = w.Update(1.0 / 60)
	}
}
