package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// Position is a component: plain data.
type Position mgl64.Vec3

// Cloaked is one too.
type Cloaked struct{}

// Lost is an event. It carries the ship that can no longer be seen.
var Lost = eventbus.NewTopic[entity.ID]("ship.lost")

// Radar is a system. It shows every ship that is not cloaked.
type Radar struct {
	system.Base
	blips map[entity.Entity]renderer.MeshHandle
}

func NewRadar() *Radar { return &Radar{blips: map[entity.Entity]renderer.MeshHandle{}} }

func (*Radar) Query() entity.Query {
	return entity.Query{
		Required: entity.Types(Position{}),
		Excluded: entity.Types(Cloaked{}),
		Tags:     []string{"ship"},
	}
}

func (s *Radar) OnEntityAdded(e entity.Entity) {
	blip, err := s.Renderer().CreateMesh(renderer.MeshSpec{Shape: renderer.Sphere})
	if err != nil {
		s.Report(world.LevelError, "radar", "%w", err)
		return
	}
	s.blips[e] = blip
}

func (s *Radar) OnUpdate(float64) {
	for e, at := range entity.Each[Position](s.Entities()) {
		s.Renderer().SetMeshPosition(s.blips[e], mgl64.Vec3(*at))
	}
}

func (s *Radar) OnEntityRemoved(e entity.Entity) {
	s.Renderer().DisposeMesh(s.blips[e])
	delete(s.blips, e)
	Lost.Emit(s.Events(), e.ID())
}
