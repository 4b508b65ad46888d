package input_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/world"
)

func Example() {
	keyboard := mock.New()
	w := world.New(world.WithRenderer(keyboard))
	if err := w.Use(input.Plugin(input.Bindings{"jump": {renderer.KeySpace}})); err != nil {
		panic(err)
	}
	actions, err := world.Service[*input.Actions](w)
	if err != nil {
		panic(err)
	}

	keyboard.Press(renderer.KeySpace, renderer.KeyD)
	for range 2 {
		if err := w.Update(1.0 / 60); err != nil {
			panic(err)
		}
		fmt.Println(actions.JustPressed("jump"), actions.Held("jump"), actions.Move())
	}
	// Output:
	// true true [1 0 0]
	// false true [1 0 0]
}
