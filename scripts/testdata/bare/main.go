// Bare is the least program on the core and the mock: no system and no plugin.
package main

import (
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

type Position struct{ X float64 }

func main() {
	w := world.New(world.WithRenderer(mock.New()))
	e := w.Spawn(Position{1})
	fmt.Println(w.Update(1.0/60), entity.Get[Position](e))
}
