package tween_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	w := world.New()
	door, lift, bubble := w.Spawn(render.Mesh{}), w.Spawn(render.Mesh{}), w.Spawn(render.Mesh{})

	check(w.Use(tween.Plugin()))

	up := mgl64.Vec3{0, 1, 0}
	door.Add(tween.TurnBy(up, math.Pi/2, 0.6, tween.OutCubic))
	lift.Add(tween.MoveBy(up.Mul(4), 2, tween.InOutSine).AndBack().Resting(1).Looped())
	bubble.Add(tween.ScaleBy(2, 0.3, tween.OutQuad).With(tween.FadeTo(0, 0.3, tween.Linear)).ThenDestroy())

	tween.Ended.On(w.Events(), func(id entity.ID) {
		if id == door.ID() {
			fmt.Println("the door has stopped")
		}
	})

	for range 120 {
		check(w.Update(1.0 / 60))
	}
	fmt.Println(transform.WorldPosition(lift), bubble.Alive())

	entity.Get[tween.Tween](door).Backward = true

	// Output:
	// the door has stopped
	// [0 4 0] false
}
