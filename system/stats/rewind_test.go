package stats_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func TestARollbackOverTheKeyLeavesTheOverlayAlone(t *testing.T) {
	w := newWorld(t)
	history, err := rewind.NewHistory(w.World, 1<<20)
	require.NoError(t, err)
	w.Step(2)
	w.Tap(renderer.KeyF3)
	w.Step(2)
	w.Mock.Record()

	require.NoError(t, history.Rollback(2, nil))

	assert.Empty(t, w.Mock.Calls())
	assert.Contains(t, text(t, w), "FPS")
}
