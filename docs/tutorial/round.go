package main

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
)

// Ended is emitted with the score when the time is up or a drone touches the player.
var Ended = eventbus.NewTopic[int]("round.ended")

// Round keeps the score and the time, and shows them.
type Round struct {
	system.Base
	Player  entity.Entity
	Seconds float64 // left to play
	score   int
	label   entity.Entity
}

func (*Round) Query() entity.Query { return entity.Query{Required: entity.Types(Drone{})} }

func (s *Round) OnInitialize() error {
	Collected.On(s.Events(), func(points int) { s.score += points })
	s.label = s.World().Spawn(render.Text{Size: 32, Anchor: renderer.AtScreen(renderer.TopLeft, 32, 24)})
	return nil
}

func (s *Round) OnAfterUpdate(dt float64) {
	s.Seconds = max(0, s.Seconds-dt)
	entity.Get[render.Text](s.label).Text = fmt.Sprintf("Score %d\nTime %.1f", s.score, s.Seconds)
	over := s.Seconds == 0
	for drone := range s.Entities().All() {
		over = over || touching(drone, s.Player)
	}
	if over {
		Ended.Emit(s.Events(), s.score)
	}
}
