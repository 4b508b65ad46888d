package particles_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func ExampleEmitter() {
	w := world.New()
	if err := w.Use(particles.Plugin()); err != nil {
		log.Fatal(err)
	}
	w.Spawn(particles.Fire(), transform.At(0, 0.2, 0))
	w.Spawn(particles.Smoke(), transform.At(0, 1, 0))

	w.Spawn(transform.At(3, 0, 0), particles.Emitter{
		Rate: 900, Life: 1.4,
		Speed: 6.5, Spread: 0.12, Gravity: mgl64.Vec3{0, -9.81, 0},
		Size:         []float64{0.05, 0.1},
		Color:        []renderer.Color{renderer.White, renderer.Hex(0x4090ff)},
		Transparency: []float64{0, 0.3, 1},
	})

	bang := particles.Sparks()
	bang.Bursts, bang.DestroyAtEnd = []particles.Burst{{Count: 200}}, true
	w.Spawn(bang, transform.At(0, 5, 0))

	fmt.Println(w.Update(2), w.EntityCount())
	// Output: <nil> 3
}

func ExampleEmit() {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	if err := w.Use(particles.Plugin()); err != nil {
		log.Fatal(err)
	}
	hit := mgl64.Vec3{4, 1, 0}

	sparks := w.Spawn(particles.Sparks())
	particles.Emit(sparks, particles.Burst{Count: 30, Position: hit, Tint: renderer.Hex(0x60ff60)})

	if err := w.Update(1.0 / 60); err != nil {
		log.Fatal(err)
	}
	quads := screen.Quads()
	fmt.Println(len(quads), quads[0].Style.Additive)
	// Output: 30 true
}
