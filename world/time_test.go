package world_test

import (
	"encoding/json"
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// turns counts what a system is given in each phase.
type turns struct {
	system.Base
	count [world.Render + 1]int
	last  [world.Render + 1]float64
}

func (s *turns) take(phase world.Phase, arg float64) { s.count[phase]++; s.last[phase] = arg }
func (s *turns) OnBeforeUpdate(dt float64)           { s.take(world.BeforeUpdate, dt) }
func (s *turns) OnFixedUpdate(dt float64)            { s.take(world.FixedUpdate, dt) }
func (s *turns) OnUpdate(dt float64)                 { s.take(world.Update, dt) }
func (s *turns) OnAfterUpdate(dt float64)            { s.take(world.AfterUpdate, dt) }
func (s *turns) OnRender(alpha float64)              { s.take(world.Render, alpha) }

func TestASecondHasExactlySixtyStepsAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{1, 7, 30, 59, 60, 144, 1000} {
		s := &turns{}
		w := worldtest.New(t, s)
		for second := 1; second <= 20; second++ {
			for range fps {
				require.NoError(t, w.Update(1/float64(fps)))
			}
			require.Equal(t, 60*second, s.count[world.FixedUpdate], "at %d frames a second", fps)
		}
		assert.InDelta(t, 20, w.Elapsed(), 1e-9)
		assert.EqualValues(t, 20*fps, w.Frame())
	}
}

func TestStepsBeyond64AreDroppedAndCounted(t *testing.T) {
	s := &turns{}
	w := worldtest.New(t, s)
	require.NoError(t, w.Update(100.25*frame))
	assert.Equal(t, 64, s.count[world.FixedUpdate])
	assert.EqualValues(t, 36, w.Stats().DroppedSteps)
	assert.InDelta(t, 0.25, s.last[world.Render], 1e-9)
	w.Step(1)
	assert.Equal(t, 65, s.count[world.FixedUpdate])
}

func TestAPauseStopsTheUpdatePhasesExceptOfUnpausableSystems(t *testing.T) {
	game, menu := &turns{}, &turns{}
	w := worldtest.New(t, game)
	require.NoError(t, w.AddSystem(menu, world.Named("menu"), world.Unpausable()))
	w.Pause()
	w.Step(3)
	assert.True(t, w.Paused())
	assert.Equal(t, []int{0, 0, 0, 0, 3}, game.count[1:])
	assert.Equal(t, []int{3, 3, 3, 3, 3}, menu.count[1:])
	assert.Zero(t, w.Elapsed())
	assert.EqualValues(t, 3, w.Frame())

	w.Resume()
	w.Step(1)
	assert.Equal(t, []int{1, 1, 1, 1, 4}, game.count[1:], "nothing is caught up")
}

func TestAPauseInMidFrameLetsTheFrameFinish(t *testing.T) {
	w, s := worldtest.New(t), &turns{}
	add(t, w, every("pause", world.BeforeUpdate, func(float64) { w.Pause() }), s)
	w.Step(2)
	assert.Equal(t, []int{1, 1, 1, 1, 2}, s.count[1:])
}

func TestSingleStepPlaysOneFixedStepAndStaysPaused(t *testing.T) {
	s := &turns{}
	w := worldtest.New(t, s)
	w.SingleStep()
	require.NoError(t, errors.Join(w.Update(0.5), w.Update(0.5)))
	assert.Equal(t, []int{1, 1, 1, 1, 2}, s.count[1:])
	assert.Equal(t, frame, s.last[world.Update])
	assert.Equal(t, frame, w.Elapsed())
	assert.True(t, w.Paused())
}

func TestTheTimeScaleChangesDtAndTheNumberOfStepsButNotTheirLength(t *testing.T) {
	for scale, steps := range map[float64]int{0: 0, 0.5: 30, 2: 120} {
		s := &turns{}
		w := worldtest.New(t, s)
		w.SetTimeScale(scale)
		w.Step(60)
		assert.Equal(t, []int{60, steps, 60, 60, 60}, s.count[1:])
		assert.Equal(t, frame*w.TimeScale(), s.last[world.Update])
		assert.InDelta(t, scale, w.Elapsed(), 1e-9)
		assert.InDelta(t, scale, float64(steps)*s.last[world.FixedUpdate], 1e-9)
	}
}

func TestImpossibleTimeSettingsPanicWithTheFix(t *testing.T) {
	for _, bad := range []float64{-1, math.NaN(), math.Inf(1)} {
		assert.Panics(t, func() { world.New().SetTimeScale(bad) })
		assert.Panics(t, func() { world.WithMaxFrameRate(bad) })
	}
	assert.PanicsWithValue(t, "world: WithFixedStep got 0; pass a finite number above 0", func() { world.WithFixedStep(0) })
}

func TestAOneShotTimerFiresOnceOnTheRightFrameUntilReset(t *testing.T) {
	timer := world.Timer{Duration: 1}
	for range 2 {
		var firedAt []int
		for i := 1; i <= 200; i++ {
			for range timer.Tick(frame) {
				firedAt = append(firedAt, i)
			}
			require.InDelta(t, min(float64(i)/60, 1), timer.Progress(), 1e-9)
		}
		assert.Equal(t, []int{60}, firedAt)
		assert.True(t, timer.Done)
		timer.Reset()
	}
}

func TestARepeatingTimerDoesNotDrift(t *testing.T) {
	timer, fired := world.Timer{Duration: 0.07, Repeat: true}, 0
	for range 60 * 700 {
		fired += timer.Tick(frame)
	}
	assert.Equal(t, 10_000, fired)
	assert.Equal(t, 10, timer.Tick(0.71))
}

func TestTimersSurviveOddInput(t *testing.T) {
	timer := world.Timer{Duration: 1, Repeat: true}
	assert.Zero(t, timer.Tick(math.NaN())+timer.Tick(-1))
	assert.Equal(t, math.MaxInt32, timer.Tick(math.Inf(1)))
	assert.Equal(t, 1, timer.Tick(1))

	instant := world.Timer{Repeat: true}
	assert.Equal(t, 2, instant.Tick(5)+instant.Tick(0))
	assert.Equal(t, 1.0, instant.Progress())
	assert.Equal(t, 1.0, world.Timer{Duration: 3, Done: true}.Progress())
}

func TestATimerGoesOnFromASavedCopy(t *testing.T) {
	timer, loaded := world.Timer{Duration: 1, Repeat: true}, world.Timer{}
	timer.Tick(0.75)
	saved, err := json.Marshal(timer)
	require.NoError(t, errors.Join(err, json.Unmarshal(saved, &loaded)))
	assert.Equal(t, 1, loaded.Tick(0.25))
}

func TestTheRandomSourceFollowsTheSeedAlone(t *testing.T) {
	draw := func(opts ...world.Option) []int { return world.New(opts...).Rand().Perm(20) }
	assert.Equal(t, draw(), draw(world.WithSeed(0)))
	assert.Equal(t, draw(world.WithSeed(7)), draw(world.WithSeed(7)))
	assert.NotEqual(t, draw(world.WithSeed(7)), draw(world.WithSeed(8)))
}
