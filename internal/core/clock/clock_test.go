package clock_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/clock"
)

func TestAPauseDoesNotShiftTheGamesSteps(t *testing.T) {
	c := clock.Clock{Step: 1, Scale: 1}
	assert.Equal(t, clock.Tick{Dt: 1.75, Steps: 1, Alpha: 0.75}, c.Advance(1.75, false))
	c.Paused = true
	assert.Equal(t, clock.Tick{Dt: 2.5, Steps: 2, Alpha: 0.75, Paused: true}, c.Advance(2.5, false))
	c.SingleStep = true
	assert.Equal(t, clock.Tick{Dt: 1, Steps: 1, Alpha: 0.75}, c.Advance(9, false))
	c.Paused = false
	assert.Equal(t, clock.Tick{Dt: 0.25, Steps: 1}, c.Advance(0.25, false))
	assert.Equal(t, 3.0, c.Elapsed)
}

func TestAWholeNumberOfDroppedStepsLeavesNothingOver(t *testing.T) {
	for steps := clock.MaxSteps + 1; steps < 500; steps++ {
		c := clock.Clock{Step: 1.0 / 60, Scale: 1}
		assert.InDelta(t, 0, c.Advance(float64(steps)/60, false).Alpha, 1e-9)
		assert.EqualValues(t, steps-clock.MaxSteps, c.Dropped)
	}
}

func TestHugeTimesStayFinite(t *testing.T) {
	c := clock.Clock{Step: 1.0 / 60, Scale: math.MaxFloat64}
	for range 2 {
		assert.Equal(t, clock.MaxSteps, c.Advance(math.MaxFloat64, false).Steps)
	}
	assert.Equal(t, math.MaxFloat64, c.Elapsed)
	c.Scale = 1
	assert.Equal(t, 1, c.Advance(c.Step, false).Steps)
}
