package main

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Steering moves Player with WASD or the arrows, and keeps it on the island.
type Steering struct {
	system.Base
	Player  entity.Entity
	actions *input.Actions
}

func (s *Steering) OnInitialize() (err error) {
	s.actions, err = world.Service[*input.Actions](s.World())
	return err
}

func (s *Steering) OnUpdate(dt float64) {
	t := entity.Get[transform.Transform](s.Player)
	t.Translate(s.actions.Move().Mul(7 * dt))
	if t.Position.Len() > radius {
		t.Position = t.Position.Normalize().Mul(radius)
	}
}
