package particles_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func ExampleSprite() {
	screen := mock.New(mock.WithFS(spriteFiles()))
	w := world.New(world.WithRenderer(screen))
	if err := w.Use(particles.Plugin()); err != nil {
		panic(err)
	}

	w.Spawn(render.Camera{Projection: renderer.Orthographic, Height: 12, Position: mgl64.Vec3{0, 0, 10}})
	hero := w.Spawn(transform.At(2, 0, 0), particles.Sprite{Texture: "hero.png", Columns: 4, PixelsPerUnit: 16, Pixelated: true})

	speed := -3.0
	sprite := entity.Get[particles.Sprite](hero)
	if speed != 0 {
		sprite.Play(particles.Flipbook{First: 1, Last: 3, Rate: 10, Loop: true})
		sprite.FlipX = speed < 0
	} else {
		sprite.Play(particles.Flipbook{}) // back to Frame
	}

	if err := w.Update(0.1); err != nil {
		panic(err)
	}
	fmt.Println(sprite.Showing(), screen.Quads()[0].Position)
	// Output: 2 [2 0 0]
}
