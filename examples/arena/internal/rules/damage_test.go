package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestArmourStopsItsValueOverItsValuePlusTen(t *testing.T) {
	for armour, want := range map[float64]float64{0: 40, 10: 20, 30: 10} {
		w := arenatest.New(t, &rules.Damage{})
		damaged := worldtest.Collect(w, game.Damaged)
		e := w.Spawn(game.Health{Current: 100}, game.Armour{Value: armour})

		game.Hit.Emit(w.Events(), game.Blow{Target: e.ID(), Amount: 40})

		assert.Equal(t, 100-want, entity.Get[game.Health](e).Current)
		assert.Equal(t, []game.Blow{{Target: e.ID(), Amount: want}}, *damaged)
	}
}

func TestHealthStopsAtZero(t *testing.T) {
	w := arenatest.New(t, &rules.Damage{})
	e := w.Spawn(game.Health{Current: 5})

	game.Hit.Emit(w.Events(), game.Blow{Target: e.ID(), Amount: 40})

	assert.Zero(t, entity.Get[game.Health](e).Current)
}

func TestAHurtPlayerHasAMomentOfGrace(t *testing.T) {
	w := arenatest.New(t, &rules.Damage{})
	player := w.Spawn(game.Player{}, game.Health{Current: 100})
	hit := func() float64 {
		game.Hit.Emit(w.Events(), game.Blow{Target: player.ID(), Amount: 10})
		return entity.Get[game.Health](player).Current
	}

	assert.Equal(t, 90.0, hit())
	w.Step(30)
	assert.Equal(t, 90.0, hit())
	w.Step(10)
	assert.Equal(t, 80.0, hit())
}

func TestTheDashingAndTheDeadTakeNoDamage(t *testing.T) {
	w := arenatest.New(t, &rules.Damage{})
	damaged := worldtest.Collect(w, game.Damaged)
	dashing, dead := w.Spawn(game.Health{Current: 100}, game.Dash{}), w.Spawn(game.Health{Current: 100})
	dead.Destroy()

	game.Hit.Emit(w.Events(), game.Blow{Target: dashing.ID(), Amount: 10})
	game.Hit.Emit(w.Events(), game.Blow{Target: dead.ID(), Amount: 10})

	assert.Empty(t, *damaged)
}
