package render_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func Example() {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	if err := w.Use(render.Plugin()); err != nil {
		panic(err)
	}
	ball := w.Spawn(
		transform.At(0, 1, 0),
		render.Mesh{Shape: renderer.Sphere, Material: renderer.Material{Color: renderer.Hex(0xff8800)}},
		render.Text{Text: "ball", Anchor: renderer.AtWorld(mgl64.Vec3{0, 1, 0})},
	)
	w.Spawn(render.Orbit{Target: ball.ID(), Distance: 6, Pitch: 0.4})
	if err := w.Update(1.0 / 60); err != nil {
		panic(err)
	}
	fmt.Println("mesh at", screen.Meshes()[0].Position(), "label at", screen.Texts()[0].Spec.Anchor.Position)

	if hit, ok := render.Pick(w, mgl64.Vec2{640, 360}); ok {
		hit.Entity.Destroy()
	}
	fmt.Println("handles left:", len(screen.LiveHandles()))
	// Output:
	// mesh at [0 1 0] label at [0 2 0]
	// handles left: 0
}
