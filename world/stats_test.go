package world_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestStatisticsTimeEachSystemAndPhaseOfTheLastFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := worldtest.New(t,
			system.ForEach("physics", hulls, world.FixedUpdate, func(entity.Entity, float64) { time.Sleep(time.Millisecond) }),
			every("hud", world.Render, func(float64) { time.Sleep(5 * time.Millisecond) }, world.Priority(-1)))
		w.SpawnMany(3, entity.NewPrefab(hull{}), nil)
		w.Step(1)
		assert.Zero(t, w.Stats().FrameTime, "timing is off at first")

		w.SetStatsEnabled(true)
		w.Step(1)
		require.NoError(t, w.Update(2*frame))
		w.SetStatsEnabled(true)

		stats := w.Stats()
		hud, physics := stats.Systems[0], stats.Systems[1]
		assert.Equal(t, 11*time.Millisecond, stats.FrameTime)
		assert.Equal(t, []int{3, 2, 3, 0}, []int{stats.Entities, stats.Sets, physics.Entities, hud.Entities})
		assert.Equal(t, 6*time.Millisecond, physics.Time(world.FixedUpdate))
		assert.Zero(t, physics.Time(world.Update)+physics.Time(99))
		assert.Equal(t, 5*time.Millisecond, hud.Total())

		w.SetStatsEnabled(false)
		w.SetSystemEnabled(w.System("hud"), false)
		assert.Equal(t, world.SystemStats{Name: "hud"}, w.Stats().Systems[0])
		assert.Zero(t, w.Stats().FPS)
	})
}

func TestFramesPerSecondSettleSoonAfterATinyFirstFrame(t *testing.T) {
	w := worldtest.New(t)
	w.SetStatsEnabled(true)
	w.SetTimeScale(0.1)
	require.NoError(t, w.Update(1e-9))
	w.Step(60)
	assert.InDelta(t, 60, w.Stats().FPS, 1)
}
