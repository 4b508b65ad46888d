package wasm_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	code := assemble(1, add, buffer, move, step)

	w := world.New()
	check(w.Use(wasm.Plugin()))
	modules, err := world.Service[*wasm.Modules](w)
	check(err)
	rules, err := modules.Load("rules", code)
	check(err)

	add, err := wasm.Func[func(a, b int32) int32](rules, "add")
	check(err)
	fmt.Println(add(2, 3))

	clock, err := wasm.Slice[float64](rules, 8, 1)
	check(err)
	check(w.Update(0.25)) // the guest's step adds dt to the number at address 8
	fmt.Println(clock[0])

	ship := w.Spawn(Position{}, Velocity{X: 4})
	moving := w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{})})
	move, err := wasm.Batch(rules, "move", wasm.InOut[Position](), wasm.In[Velocity]())
	check(err)
	check(move(moving, 0.5))
	fmt.Println(entity.Get[Position](ship).X)

	check(w.Close())
	// Output:
	// 5
	// 0.25
	// 2
}

func ExampleWithRewind() {
	code := assemble(1, step)
	w := world.New()
	check(w.Use(wasm.Plugin()))
	modules, err := world.Service[*wasm.Modules](w)
	check(err)

	rules, err := modules.Load("rules", code, wasm.WithRewind())
	check(err)
	before, err := rewind.Take(w, nil)
	check(err)
	check(w.Update(0.25))
	check(rewind.Restore(w, before)) // the guest has not stepped

	clock, err := wasm.Slice[float64](rules, 8, 1)
	check(err)
	fmt.Println(clock[0])
	check(w.Close())
	// Output: 0
}
