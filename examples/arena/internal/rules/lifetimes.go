package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// fadeSeconds is how long before its end an entity begins to shrink.
const fadeSeconds = 1.0

// Lifetimes shrinks away, and then destroys, what has been lying about too long.
type Lifetimes struct{ system.Base }

// Query selects all that expires.
func (*Lifetimes) Query() entity.Query { return game.With(game.Lifetime{}, transform.Transform{}) }

// OnFixedUpdate counts each lifetime down.
func (s *Lifetimes) OnFixedUpdate(dt float64) {
	for e, life := range entity.Each[game.Lifetime](s.Entities()) {
		if life.Timer.Tick(dt) > 0 {
			e.Destroy()
		} else if left := life.Timer.Duration - life.Timer.Elapsed; left < fadeSeconds {
			entity.Get[transform.Transform](e).SetScale(left / fadeSeconds)
		}
	}
}
