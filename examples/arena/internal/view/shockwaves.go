package view

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Shockwave is a ring that grows to Size, and fades, while its timer runs.
type Shockwave struct {
	Size  float64
	Timer world.Timer
}

// Shockwaves sends a ring out from each death.
type Shockwaves struct{ system.Base }

// Query selects the rings.
func (*Shockwaves) Query() entity.Query {
	return game.With(Shockwave{}, transform.Transform{}, render.Mesh{})
}

// OnInitialize listens for game.Died.
func (s *Shockwaves) OnInitialize() error {
	game.Died.On(s.Events(), s.onDied)
	return nil
}

func (s *Shockwaves) onDied(death game.Death) {
	victim := s.World().Entity(death.Victim)
	tint, body := entity.Get[game.Tint](victim), entity.Get[game.Body](victim)
	if tint == nil || body == nil {
		return
	}
	wave := Shockwave{Size: 7 * body.Radius, Timer: world.Timer{Duration: 0.45}}
	if death.Player {
		wave = Shockwave{Size: 18, Timer: world.Timer{Duration: 1}}
	}
	s.World().Spawn(wave, transform.Transform{Position: death.At}.Scaled(0), render.Mesh{
		Shape: renderer.Torus, Thickness: 0.025,
		Material: renderer.Material{Color: tint.Color.Times(3), Unlit: true, Additive: true},
	})
}

// OnUpdate grows and fades each ring, and destroys it at the end.
func (s *Shockwaves) OnUpdate(dt float64) {
	for e, wave := range entity.Each[Shockwave](s.Entities()) {
		if wave.Timer.Tick(dt) > 0 {
			e.Destroy()
			continue
		}
		progress := wave.Timer.Progress()
		entity.Get[transform.Transform](e).SetScale(wave.Size * math.Sqrt(progress))
		entity.Get[render.Mesh](e).Material.Transparency = progress
	}
}
