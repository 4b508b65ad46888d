package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/save"
)

// Circling carries an entity round its parent's Y axis. Speed is in radians a second.
type Circling struct{ Radius, Angle, Speed float64 }

// at returns the point of the circle at an angle, in the parent's space.
func (c *Circling) at(angle, height float64) mgl64.Vec3 {
	sin, cos := math.Sincos(angle)
	return mgl64.Vec3{c.Radius * cos, height, -c.Radius * sin}
}

// Spin turns an entity about its parent's Y axis. Speed is in radians a second.
type Spin struct{ Speed float64 }

// Clockwork moves all that circles or spins. Space stops and starts it.
type Clockwork struct {
	system.Base
	spinning *entity.Set
	stopped  bool
}

func (*Clockwork) Query() entity.Query { return with(Circling{}, transform.Transform{}) }

func (s *Clockwork) OnInitialize() error {
	s.spinning = s.Track(with(Spin{}, transform.Transform{}))
	return save.Keep(s.World(), "stopped", &s.stopped)
}

func (s *Clockwork) OnUpdate(dt float64) {
	if s.Input().JustPressed(renderer.KeySpace) {
		s.stopped = !s.stopped
	}
	if s.stopped {
		dt = 0
	}
	for c, t := range entity.Each2[Circling, transform.Transform](s.Entities()) {
		c.Angle += c.Speed * dt
		t.Position = c.at(c.Angle, t.Position.Y())
	}
	for spin, t := range entity.Each2[Spin, transform.Transform](s.spinning) {
		t.RotateY(spin.Speed * dt)
	}
}

func with(components ...any) entity.Query { return entity.Query{Required: entity.Types(components...)} }
