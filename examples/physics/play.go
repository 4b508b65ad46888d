package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// Pusher throws the body under a click, up and toward the nearer basket.
type Pusher struct {
	system.Base
	space *physics2d.Space
}

// OnInitialize fetches the service.
func (s *Pusher) OnInitialize() (err error) {
	s.space, err = world.Service[*physics2d.Space](s.World())
	return err
}

// OnUpdate pushes at the very point that was clicked, so a click on an edge adds spin.
func (s *Pusher) OnUpdate(float64) {
	if !s.Input().JustPressed(renderer.MouseLeft) {
		return
	}
	if hit, ok := render.Pick(s.World(), s.Input().Cursor()); ok {
		s.space.ApplyImpulseAt(hit.Entity, mgl64.Vec2{math.Copysign(4.5, hit.Point.X()), 10}, hit.Point.Vec2())
	}
}

// Scoring takes away each toy that reaches a sensor, for a point.
type Scoring struct {
	system.Base
	Score int
	board entity.Entity
}

// OnInitialize puts up the score, and listens to the sensors.
func (s *Scoring) OnInitialize() error {
	s.board = s.World().Spawn(render.Text{Size: 34, Color: ink, Anchor: renderer.AtScreen(renderer.TopLeft, 28, 20)})
	physics2d.OverlapBegan.On(s.Events(), func(o physics2d.Overlap) {
		if toy := s.World().Entity(o.Other); toy.HasTag(toyTag) {
			toy.Destroy()
			s.Score++
		}
	})
	return save.Keep(s.World(), "score", &s.Score)
}

// OnUpdate shows the score.
func (s *Scoring) OnUpdate(float64) {
	entity.Get[render.Text](s.board).Text = fmt.Sprint("Score ", s.Score)
}

// refill drops toys on the paddle until the table is full.
func refill() world.System {
	return system.Func("refill", func(s *system.Setup) error {
		present, next := s.Track(toys), world.Timer{Duration: 0.25, Repeat: true}
		s.On(world.FixedUpdate, func(dt float64) {
			if next.Tick(dt) > 0 && present.Len() < toyCount {
				spawnToy(s.World(), 4*s.World().Rand().Float64()-2, 15)
			}
		})
		return save.Keep(s.World(), "refill", &next)
	})
}
