package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Movement carries bodies along their velocities.
type Movement struct{ system.Base }

// Query selects all that moves.
func (*Movement) Query() entity.Query { return game.With(game.Body{}, transform.Transform{}) }

// OnFixedUpdate moves each body one step.
func (s *Movement) OnFixedUpdate(dt float64) {
	for body, place := range entity.Each2[game.Body, transform.Transform](s.Entities()) {
		place.Translate(body.Velocity.Mul(dt))
	}
}
