package view

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

const flashSeconds = 0.14

// Flash is on an entity whose hull is still white from a hit.
type Flash struct{ Timer world.Timer }

// Flashes lights up whoever is damaged.
type Flashes struct{ system.Base }

// Query selects those who are lit up.
func (*Flashes) Query() entity.Query { return game.With(Flash{}) }

// OnInitialize listens for game.Damaged.
func (s *Flashes) OnInitialize() error {
	game.Damaged.On(s.Events(), func(blow game.Blow) {
		// If the target is gone, Add does nothing.
		entity.Add(s.World().Entity(blow.Target), Flash{Timer: world.Timer{Duration: flashSeconds}})
	})
	return nil
}

// OnUpdate fades each hull back to its own colour.
func (s *Flashes) OnUpdate(dt float64) {
	for e, flash := range entity.Each[Flash](s.Entities()) {
		flash.Timer.Tick(dt)
		for part := range e.Children() {
			if mesh := entity.Get[render.Mesh](part); mesh != nil && !mesh.Material.Unlit {
				mesh.Material.Emissive = game.Neon(mesh.Material.Color).Emissive.Lerp(renderer.White, 1-flash.Timer.Progress())
			}
		}
		if flash.Timer.Done {
			entity.Remove[Flash](e)
		}
	}
}
