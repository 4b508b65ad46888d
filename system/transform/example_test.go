package transform_test

import (
	"fmt"
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func Example() {
	w := world.New()
	planet := w.Spawn(transform.At(10, 0, 0))
	moon := w.Spawn(transform.At(2, 0, 0), entity.ChildOf(planet))

	entity.Get[transform.Transform](planet).RotateY(math.Pi / 2)

	fmt.Printf("%.0f\n", transform.WorldPosition(moon))
	// Output: [10 0 -2]
}

func ExampleInterpolated() {
	w := world.New(world.WithFixedStep(1))
	if err := w.Use(transform.Plugin()); err != nil {
		panic(err)
	}
	bodies := entity.Query{Required: entity.Types(transform.Transform{})}
	if err := w.AddSystem(system.ForEach("Drift", bodies, world.FixedUpdate, func(e entity.Entity, dt float64) {
		entity.Get[transform.Transform](e).Position[0] += 4 * dt
	})); err != nil {
		panic(err)
	}
	ball := w.Spawn(transform.Transform{}, transform.Interpolated{})

	if err := w.Update(1.25); err != nil { // a step and a quarter
		panic(err)
	}

	drawn, err := world.Service[*transform.Interpolator](w)
	if err != nil {
		panic(err)
	}
	fmt.Println("is at", transform.WorldPosition(ball).X(), "and is drawn at", drawn.WorldPosition(ball).X())
	// Output: is at 4 and is drawn at 1
}
