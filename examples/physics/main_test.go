package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/examples/internal/runnertest"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// bareTable is the example with no toys and none to come.
func bareTable(t *testing.T) *worldtest.World {
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World))
	w.RemoveSystem(w.System("refill"))
	w.Track(toys).DestroyAll()
	return w
}

func shown(w *worldtest.World) (texts []string) {
	for _, text := range w.Mock.Texts() {
		texts = append(texts, text.Spec.Text)
	}
	return texts
}

func TestAClickThrowsAToyIntoTheNearerBasketForAPoint(t *testing.T) {
	for _, x := range []float64{-3, 3} {
		w := bareTable(t)
		toy := spawnToy(w.World, x, 0.7)
		w.Step(120)
		require.Contains(t, shown(w), "Score 0")

		w.Mock.Send(pointAt(w.World, toy))
		w.Tap(renderer.MouseLeft)
		w.Step(60)
		assert.Greater(t, transform.WorldPosition(toy).Y(), 4.0)
		assert.Greater(t, transform.WorldPosition(toy).X()/x, 2.0)
		w.Step(180)

		assert.False(t, toy.Alive())
		assert.Contains(t, shown(w), "Score 1")
	}
}

func TestAClickOnNothingMovesNothing(t *testing.T) {
	w := bareTable(t)
	toy := spawnToy(w.World, 3, 0.7)
	w.Step(120)

	w.Tap(renderer.MouseLeft)
	w.Step(30)

	assert.Less(t, transform.WorldPosition(toy).Y(), 0.8)
}

func TestTheTableFillsUpAndLosesNoToy(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World))

	w.Step(1500)

	present := w.Track(toys)
	assert.Equal(t, toyCount, present.Len())
	for e := range present.All() {
		assert.Positive(t, entity.Get[transform.Transform](e).Position.Y())
	}
}

func TestTheAutopilotScoresAndARunRepeats(t *testing.T) {
	play := func() string {
		var out, errs strings.Builder
		require.Zero(t, runner.Run(t.Context(), physics, strings.Fields("-renderer mock -frames 600 -seed 1"), &out, &errs), errs.String())
		return out.String()
	}

	first := play()

	assert.Regexp(t, `score: [1-9]`, first)
	assert.Equal(t, first, play())
}

func TestItHasNoHiddenState(t *testing.T) {
	summary := runnertest.CheckRewind(t, func() runner.Example { return physics }, "-frames", "300")

	assert.Regexp(t, `score: [1-9]`, summary)
}
