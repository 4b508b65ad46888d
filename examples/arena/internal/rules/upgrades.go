package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
)

const (
	repairAmount = 25.0
	platingValue = 2.0
	maxArmour    = 10.0
	maxBarrels   = 6
)

// Upgrades gives the player what a pickup holds, up to a limit.
type Upgrades struct{ system.Base }

// Query selects those who can be upgraded.
func (*Upgrades) Query() entity.Query {
	return game.With(game.Health{}, game.Armour{}, game.Weapon{})
}

// OnInitialize listens for game.Collected.
func (s *Upgrades) OnInitialize() error {
	game.Collected.On(s.Events(), s.onCollected)
	return nil
}

func (s *Upgrades) onCollected(got game.Collection) {
	e := s.World().Entity(got.By)
	if !s.Entities().Has(e) {
		return
	}
	switch got.Kind {
	case game.Repair:
		health := entity.Get[game.Health](e)
		health.Current = min(health.Current+repairAmount, health.Max)
	case game.Plating:
		armour := entity.Get[game.Armour](e)
		armour.Value = min(armour.Value+platingValue, maxArmour)
	case game.Firepower:
		weapon := entity.Get[game.Weapon](e)
		weapon.Barrels = min(weapon.Barrels+1, maxBarrels)
	}
}
