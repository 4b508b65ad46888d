package game

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
)

// register names the components for saves and the level's file. The names are
// written out, so that renaming a type does not break old saves.
func register(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "Body", Body{}),
		entity.Register(s, "Obstacle", Obstacle{}),
		entity.Register(s, "Health", Health{}),
		entity.Register(s, "Armour", Armour{}),
		entity.Register(s, "Grace", Grace{}),
		entity.Register(s, "Player", Player{}),
		entity.Register(s, "Dash", Dash{}),
		entity.Register(s, "Enemy", Enemy{}),
		entity.Register(s, "Weapon", Weapon{}),
		entity.Register(s, "Shot", Shot{}),
		entity.Register(s, "Lifetime", Lifetime{}),
		entity.Register(s, "Portal", Portal{}),
		entity.Register(s, "Pickup", Pickup{}),
		entity.Register(s, "Waves", Waves{}),
		entity.Register(s, "Score", Score{}),
		entity.Register(s, "Record", Record{}),
		entity.Register(s, "Tint", Tint{}),
		entity.Register(s, "HealthBar", HealthBar{}),
		entity.Register(s, "Circle", Circle{}),
	)
}
