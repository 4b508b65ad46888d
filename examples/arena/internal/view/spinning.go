package view

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Spinning turns what has a game.Spin.
type Spinning struct{ system.Base }

// Query selects all that spins.
func (*Spinning) Query() entity.Query { return game.With(game.Spin{}, transform.Transform{}) }

// OnUpdate turns each entity by one frame.
func (s *Spinning) OnUpdate(dt float64) {
	for spin, place := range entity.Each2[game.Spin, transform.Transform](s.Entities()) {
		place.Rotate(spin.Axis, spin.Speed*dt)
	}
}
