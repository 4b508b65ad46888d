package rewind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func TestGoingBackWithABudgetOfLessThanAFrameIsWarnedOfOnce(t *testing.T) {
	for budget, warnings := range map[int]int{60: 1, 1 << 20: 0} {
		var reports []error
		w := world.New(world.WithErrorHandler(func(err error) { reports = append(reports, err) }))
		w.Spawn(1.5)
		history, err := rewind.NewHistory(w, budget)
		require.NoError(t, err)

		for range 3 {
			require.NoError(t, w.Update(0.1))
			require.NoError(t, history.Back(1))
		}

		require.Len(t, reports, warnings)
		for _, report := range reports {
			assert.ErrorContains(t, report, "the history's budget is 60; give NewHistory more bytes")
		}
	}
}
