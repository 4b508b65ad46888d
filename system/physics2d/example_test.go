package physics2d_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	w := world.New()
	check(w.Use(physics2d.Plugin()))
	w.Spawn(transform.At(0, -0.5, 0), physics2d.Collider{Width: 20, Height: 1})
	ball := w.Spawn(transform.At(0, 5, 0), physics2d.Body{},
		physics2d.Collider{Shape: physics2d.Circle, Diameter: 1, Bounce: 0.6})

	w.Spawn(transform.At(0, 2, 0), physics2d.Collider{Width: 0.5, Height: 0.5, Sensor: true})
	physics2d.OverlapBegan.On(w.Events(), func(o physics2d.Overlap) {
		fmt.Println("a coin")
		w.Entity(o.Sensor).Destroy()
	})

	for range 600 {
		check(w.Update(1.0 / 60))
	}

	space, err := world.Service[*physics2d.Space](w)
	check(err)
	centre := transform.WorldPosition(ball).Vec2()
	if _, grounded := space.Raycast(centre, centre.Add(mgl64.Vec2{0, -0.6}), physics2d.Filter{}); grounded {
		space.ApplyImpulse(ball, mgl64.Vec2{0, 5})
	}

	fmt.Printf("it jumps at %.1f m/s\n", space.Velocity(ball).Y())
	// Output:
	// a coin
	// it jumps at 5.0 m/s
}

func ExampleWithExactRewind() {
	w := world.New()
	check(w.Use(physics2d.Plugin(physics2d.WithExactRewind())))
	w.Spawn(transform.At(0, -0.5, 0), physics2d.Collider{Width: 20, Height: 1})
	for i := range 10 {
		w.Spawn(transform.At(float64(i)/4, float64(i)+1, 0), physics2d.Body{}, physics2d.Collider{Width: 1, Height: 1})
	}
	playASecond := func() uint64 {
		for range 60 {
			check(w.Update(1.0 / 60))
		}
		sum, err := rewind.Checksum(w)
		check(err)
		return sum
	}
	playASecond()
	toppling, err := rewind.Take(w, nil)
	check(err)

	first := playASecond()
	check(rewind.Restore(w, toppling))
	fmt.Println(playASecond() == first)
	// Output: true
}
