package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

const graceSeconds = 0.6

// Damage takes what gets through the armour from the health of whoever is hit, and
// announces game.Damaged. A hurt player has a moment of grace.
type Damage struct{ system.Base }

// Query selects those whose grace is running out.
func (*Damage) Query() entity.Query { return game.With(game.Grace{}) }

// OnInitialize listens for game.Hit.
func (s *Damage) OnInitialize() error {
	game.Hit.On(s.Events(), s.onHit)
	return nil
}

func (s *Damage) onHit(blow game.Blow) {
	target := s.World().Entity(blow.Target)
	health := entity.Get[game.Health](target)
	if health == nil || entity.Has[game.Grace](target) || entity.Has[game.Dash](target) {
		return
	}
	if armour := entity.Get[game.Armour](target); armour != nil {
		blow.Amount *= 1 - armour.Value/(armour.Value+10)
	}
	health.Current = max(health.Current-blow.Amount, 0)
	if entity.Has[game.Player](target) {
		entity.Add(target, game.Grace{Timer: world.Timer{Duration: graceSeconds}})
	}
	game.Damaged.Emit(s.Events(), blow)
}

// OnFixedUpdate ends each grace in time.
func (s *Damage) OnFixedUpdate(dt float64) {
	for e, grace := range entity.Each[game.Grace](s.Entities()) {
		if grace.Timer.Tick(dt) > 0 {
			entity.Remove[game.Grace](e)
		}
	}
}
