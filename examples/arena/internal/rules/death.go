package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
)

// Death announces game.Died for whoever has lost the last of their health, and then
// destroys them.
type Death struct{ system.Base }

// OnInitialize listens for game.Damaged.
func (s *Death) OnInitialize() error {
	game.Damaged.On(s.Events(), s.onDamaged)
	return nil
}

func (s *Death) onDamaged(blow game.Blow) {
	victim := s.World().Entity(blow.Target)
	if health := entity.Get[game.Health](victim); health == nil || health.Current > 0 {
		return
	}
	death := game.Death{Victim: blow.Target, At: game.Position(victim), Player: entity.Has[game.Player](victim)}
	if enemy := entity.Get[game.Enemy](victim); enemy != nil {
		death.Enemy = *enemy
	}
	game.Died.Emit(s.Events(), death)
	victim.Destroy()
}
