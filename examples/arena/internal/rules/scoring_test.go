package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
)

func TestKillsAndPickupsScore(t *testing.T) {
	w := arenatest.New(t, &rules.Scoring{})
	w.Spawn(game.Score{})

	game.Died.Emit(w.Events(), game.Death{Enemy: game.Enemy{Points: 50}})
	game.Died.Emit(w.Events(), game.Death{Player: true})
	game.Collected.Emit(w.Events(), game.Collection{Kind: game.Gem})

	assert.Equal(t, game.Score{Points: 75, Kills: 1, Pickups: 1}, game.ResultOf(w.World).Score)
}

func TestTheRecordRisesOnlyWhenItIsBeaten(t *testing.T) {
	w := arenatest.New(t, &rules.Scoring{})
	w.Spawn(game.Score{})
	record := entity.Get[game.Record](w.Spawn(game.Record{Best: 60}))

	game.Died.Emit(w.Events(), game.Death{Enemy: game.Enemy{Points: 50}})
	assert.Equal(t, 60, record.Best)

	game.Died.Emit(w.Events(), game.Death{Enemy: game.Enemy{Points: 50}})
	assert.Equal(t, 100, record.Best)
}
