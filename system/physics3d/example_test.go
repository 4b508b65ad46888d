package physics3d_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	w := world.New()
	defer func() { check(w.Close()) }()
	check(w.Use(physics3d.Plugin()))
	w.Spawn(transform.At(0, -0.5, 0), physics3d.Collider{Width: 20, Height: 1, Depth: 20})
	space, err := world.Service[*physics3d.Space](w)
	check(err)
	if hit, ok := space.Raycast(mgl64.Vec3{0, 5, 0}, mgl64.Vec3{0, -5, 0}, physics3d.Filter{}); ok {
		fmt.Println("the ground is", hit.Distance, "below")
	}
	// Output: the ground is 5 below
}

func ExampleCollider() {
	w := world.New()
	defer func() { check(w.Close()) }()
	check(w.Use(render.Plugin(), physics3d.Plugin()))
	w.Spawn(render.Model{Path: "level.glb"}, physics3d.Collider{Shape: physics3d.Triangles}, transform.Static{})
}

func ExampleOverlap() {
	w := world.New()
	defer func() { check(w.Close()) }()
	check(w.Use(physics3d.Plugin()))
	const heroes = 1 << 1
	w.Spawn(physics3d.Collider{Shape: physics3d.Capsule, Diameter: 0.8, Height: 1.8, Layer: heroes})
	coin := w.Spawn(physics3d.Collider{Shape: physics3d.Sphere, Diameter: 1, Sensor: true, Mask: heroes})
	physics3d.OverlapBegan.On(w.Events(), func(o physics3d.Overlap) {
		if o.Sensor == coin.ID() {
			coin.Destroy()
		}
	})
	check(w.Update(w.FixedStep()))
	fmt.Println(coin.Alive())
	// Output: false
}

func ExampleSpace_Batch() {
	w := world.New()
	defer func() { check(w.Close()) }()
	check(w.Use(physics3d.Plugin()))
	space, err := world.Service[*physics3d.Space](w)
	check(err)
	birds := w.Track(entity.Query{Tags: []string{"bird"}, Required: entity.Types(transform.Transform{})})
	for x := range 2 {
		w.Spawn(entity.Tag("bird"), transform.At(float64(x), 0, 0), physics3d.Collider{Shape: physics3d.Sphere, Diameter: 0.2})
	}
	space.Batch(func() {
		for bird, t := range entity.Each[transform.Transform](birds) {
			var away mgl64.Vec3
			for _, at := range space.Within(t.Position, 2, physics3d.Filter{Except: bird}) {
				away = away.Add(t.Position.Sub(at))
			}
			t.Translate(away.Mul(0.1))
		}
	})
	for _, at := range space.Nearest(mgl64.Vec3{}, 10, 2, physics3d.Filter{}) {
		fmt.Println(at.X())
	}
	// Output:
	// -0.1
	// 1.1
}
