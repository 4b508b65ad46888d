package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestNothingMovesInAPauseNorInItsSettings(t *testing.T) {
	p := newPiloted(t, t.TempDir(), 1)
	for game.ResultOf(p.World.World).Score.Kills == 0 {
		require.Less(t, p.Frame(), uint64(900))
		p.step()
	}
	worldtest.CheckRewind(t, p.World.World)
	p.Mock.Send(runner.Hold(p.Input(), renderer.KeyEscape)...)
	p.Step(2)
	require.Equal(t, scenes.Pause, p.Scene())
	sparks := p.Mock.Quads()
	require.NotEmpty(t, sparks)

	for _, next := range []string{"Settings", "Back"} {
		p.Step(2)
		was := p.shown()
		for range 5 {
			require.NoError(t, p.Update(0.023))
			require.Equal(t, was, p.shown())
		}
		uitest.Click(t, p.World, next)
	}
	assert.Equal(t, sparks, p.Mock.Quads())

	uitest.Click(t, p.World, "Resume")
	p.Step(1)
	assert.NotEqual(t, sparks, p.Mock.Quads())
}
