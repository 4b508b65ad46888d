package rules

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
)

// Loot has dead enemies drop pickups. A brute always drops firepower.
type Loot struct{ system.Base }

// OnInitialize listens for game.Died.
func (s *Loot) OnInitialize() error {
	game.Died.On(s.Events(), s.onDied)
	return nil
}

func (s *Loot) onDied(death game.Death) {
	if death.Player {
		return
	}
	w := s.World()
	switch roll := w.Rand().IntN(100); {
	case death.Enemy.Kind == game.Brute:
		game.SpawnPickup(w, game.Firepower, death.At)
	case roll < 3:
		game.SpawnPickup(w, game.Plating, death.At)
	case roll < 7:
		game.SpawnPickup(w, game.Repair, death.At)
	case roll < 60:
		game.SpawnPickup(w, game.Gem, death.At)
	}
}
