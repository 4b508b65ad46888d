package rules_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
)

func TestPickupsUpgradeTheCollectorUpToALimit(t *testing.T) {
	w := arenatest.New(t, &rules.Upgrades{})
	e := w.Spawn(game.Health{Current: 10, Max: 100}, game.Armour{}, game.Weapon{Barrels: 1})
	collect := func(times int) (health, armour float64, barrels int) {
		for _, kind := range slices.Repeat([]game.PickupKind{game.Gem, game.Repair, game.Plating, game.Firepower}, times) {
			game.Collected.Emit(w.Events(), game.Collection{By: e.ID(), Kind: kind})
		}
		return entity.Get[game.Health](e).Current, entity.Get[game.Armour](e).Value, entity.Get[game.Weapon](e).Barrels
	}

	health, armour, barrels := collect(1)
	assert.Equal(t, 35.0, health)
	assert.Equal(t, 2.0, armour)
	assert.Equal(t, 2, barrels)

	health, armour, barrels = collect(10)
	assert.Equal(t, 100.0, health)
	assert.Equal(t, 10.0, armour)
	assert.Equal(t, 6, barrels)
}
