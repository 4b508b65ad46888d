// Ruled is a program on the core and the mock with a system of its own, which makes meshes.
package main

import (
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type Position struct{ X float64 }

type Shower struct{ system.Base }

func (*Shower) Query() entity.Query { return entity.Query{Required: entity.Types(Position{})} }

func (s *Shower) OnEntityAdded(entity.Entity) {
	fmt.Println(s.Renderer().CreateMesh(renderer.MeshSpec{}))
}

func main() {
	w := world.New(world.WithRenderer(mock.New()))
	w.Spawn(Position{1})
	fmt.Println(w.AddSystem(&Shower{}), w.Update(1.0/60), w.Close())
}
