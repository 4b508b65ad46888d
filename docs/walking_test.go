package docs_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

func Example_walking() {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	keyboard := mock.New()
	w := world.New(world.WithRenderer(keyboard))
	check(w.Use(render.Plugin(), physics3d.Plugin(), tween.Plugin(), input.Plugin(input.Bindings{"jump": {renderer.KeySpace}})))
	actions, err := world.Service[*input.Actions](w)
	check(err)

	w.Spawn(transform.At(0, -0.5, 0), physics3d.Collider{Width: 40, Height: 1, Depth: 40})
	hero := w.Spawn(
		transform.At(0, 0.9, 0),
		physics3d.Collider{Shape: physics3d.Capsule, Diameter: 0.8, Height: 1.8},
		physics3d.Character{},
	)
	walkers := entity.Query{Required: entity.Types(physics3d.Character{})}
	check(w.AddSystem(system.ForEach("steer", walkers, world.FixedUpdate, func(e entity.Entity, dt float64) {
		c := entity.Get[physics3d.Character](e)
		move := render.CameraRelative(w, actions.AnalogMove()).Mul(5)
		c.Velocity[0], c.Velocity[2] = move[0], move[2]
		if c.Grounded && actions.JustPressed("jump") {
			c.Velocity[1] = 5
		}
		entity.Get[transform.Transform](e).TurnTowards(move, 12*dt)
	})))

	w.Spawn(
		render.Orbit{Target: hero.ID(), TargetOffset: mgl64.Vec3{0, 0.6, 0}, Distance: 5, Pitch: 0.3, Lag: 0.05, MouseLook: 1, PadLook: 1},
		physics3d.SpringArm{},
	)

	w.Spawn(
		transform.At(0, 0.1, -5), physics3d.Collider{Width: 3, Height: 0.2, Depth: 3},
		tween.MoveBy(mgl64.Vec3{0, 4, 0}, 3, tween.InOutSine).AndBack().Resting(1).Looped(),
	)

	keyboard.Press(renderer.KeyD)
	for range 60 {
		check(w.Update(1.0 / 60))
	}
	fmt.Printf("%.1f\n", transform.WorldPosition(hero))
	// Output: [5.0 0.9 0.0]
}
