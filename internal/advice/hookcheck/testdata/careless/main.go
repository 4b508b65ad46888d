// Careless prints the warnings about its hooks, in a program from which the linker drops unused methods.
package main

import (
	"fmt"
	"log"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type Careless struct{ system.Base }

func (*Careless) OnUpdte(float64) { fmt.Println("the body of an unused method") }

type Careful struct{ system.Base }

func (*Careful) OnUpdate(float64) {}
func (*Careful) Update(float64)   {}

type Heir struct{ Careful }

type Deaf struct{ system.Base }

func (*Deaf) OnEntityAdded(entity.Entity) {}

type Lamp struct{}

func (*Lamp) OnStart(system.Self)          {}
func (*Lamp) OnUpdat(system.Self, float64) {}
func (*Lamp) OnShutdown()                  {}

func main() {
	w := world.New()
	for _, sys := range []world.System{&Careless{}, &Careful{}, &Heir{}, &Deaf{}, system.Aspect[Lamp]()} {
		if err := w.AddSystem(sys); err != nil {
			log.Fatal(err)
		}
	}
}
