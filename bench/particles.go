package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Both sides play whole frames on the mock, which keeps all that a painter is given and paints
// nothing. The particles are born, fall, shrink, change colour and die. The meshes only move.
func particleCases() []Case {
	return []Case{{Name: "A frame of 100,000 particles", Target: 0.3, Size: 100_000, Contenders: []Contender{
		{"Orrery", fountain}, {"as many moving entities with meshes", movingMeshes},
	}}}
}

func fountain(n int) Trial {
	const life = 2
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	must(w.Use(particles.Plugin()))
	w.Spawn(particles.Emitter{
		Rate: float64(n) / life, Life: life, Prewarm: true, Speed: 10, SpeedJitter: 0.5, Spread: 0.5, Gravity: mgl64.Vec3{0, -9.81, 0},
		Size: []float64{0.2, 0}, Color: []renderer.Color{renderer.White, renderer.Hex(0xff4000)}, Transparency: []float64{0, 1},
	})
	// The result is in thousands, since a particle that is due to die may have a frame more.
	return Trial{Run: func() { must(w.Update(frameTime)) }, Result: func() float64 { return float64((len(screen.Quads()) + 500) / 1000) }}
}

type drift struct{ Velocity mgl64.Vec3 }

func movingMeshes(n int) Trial {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	must(w.Use(render.Plugin()))
	w.SpawnMany(n, entity.NewPrefab(transform.Transform{}, render.Mesh{}, drift{mgl64.Vec3{1, 2, 3}}), nil)
	must(w.AddSystem(system.Func("drift", func(s *system.Setup) error {
		set := s.Track(having(transform.Transform{}, drift{}))
		s.On(world.Update, func(dt float64) {
			for t, d := range entity.Each2[transform.Transform, drift](set) {
				t.Translate(d.Velocity.Mul(dt))
			}
		})
		return nil
	})))
	return Trial{Run: func() { must(w.Update(frameTime)) }, Result: func() float64 { return float64(len(screen.Meshes()) / 1000) }}
}
