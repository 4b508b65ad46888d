package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
)

func TestWavesAndUpgradesAreAnnouncedForAWhile(t *testing.T) {
	w := arenatest.New(t, &view.Notices{})
	player := game.SpawnPlayer(w.World)

	game.WaveStarted.Emit(w.Events(), 3)
	game.Collected.Emit(w.Events(), game.Collection{By: player.ID(), Kind: game.Repair})
	game.Collected.Emit(w.Events(), game.Collection{By: player.ID(), Kind: game.Gem})
	w.Step(1)
	assert.ElementsMatch(t, []string{"WAVE 3", "REPAIRED"}, arenatest.Texts(w))

	w.Step(120)
	assert.Empty(t, arenatest.Texts(w))
}
