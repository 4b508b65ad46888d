package scenes

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// Ending runs from the player's death to the game over screen.
type Ending struct{ Timer world.Timer }

// Defeat ends the game, once the player's explosion has played out.
type Defeat struct{ system.Base }

// Query selects the ending, if it has begun.
func (*Defeat) Query() entity.Query { return game.With(Ending{}) }

// OnInitialize listens for game.Died.
func (s *Defeat) OnInitialize() error {
	game.Died.On(s.Events(), func(death game.Death) {
		if death.Player {
			s.World().Spawn(Ending{Timer: world.Timer{Duration: 1.2}})
		}
	})
	return nil
}

// OnFixedUpdate counts the ending down.
func (s *Defeat) OnFixedUpdate(dt float64) {
	for _, ending := range entity.Each[Ending](s.Entities()) {
		if ending.Timer.Tick(dt) > 0 {
			check(s.World(), s.World().PushScene(GameOver))
		}
	}
}
