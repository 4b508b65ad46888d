package entity_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type DockedAt struct {
	entity.Exclusive // a ship is at one station at most
	Bay              int
}

type PartOf struct{ entity.Dependent } // a part goes with its whole

func ExampleRelate() {
	type Likes struct{ Much int }
	w := world.New()
	ann, bob, cat := w.Spawn(), w.Spawn(), w.Spawn()

	entity.Relate(ann, cat, Likes{Much: 9})
	entity.Relate(bob, cat, Likes{Much: 2})
	entity.Pair[Likes](bob, cat).Much++
	for fan, likes := range entity.Sources[Likes](cat) {
		fmt.Println(fan == ann, likes.Much)
	}
	// Output:
	// true 9
	// false 3
}

func ExampleExclusive() {
	w := world.New()
	ship, mars, moon := w.Spawn(), w.Spawn(), w.Spawn()

	entity.Relate(ship, mars, DockedAt{Bay: 1})
	entity.Relate(ship, moon, DockedAt{Bay: 4})
	station, docked := entity.Target[DockedAt](ship)
	fmt.Println(station == moon, docked.Bay, entity.Pair[DockedAt](ship, mars))
	// Output: true 4 <nil>
}

func ExampleDependent() {
	w := world.New()
	ship, engine, piston := w.Spawn(), w.Spawn(), w.Spawn()
	entity.Relate(engine, ship, PartOf{})
	entity.Relate(piston, engine, PartOf{})

	ship.Destroy()
	fmt.Println(w.EntityCount())
	// Output: 0
}

func ExampleRelated() {
	w := world.New()
	err := w.AddSystem(system.Func("harbour", func(s *system.Setup) error {
		docked := entity.Query{Required: entity.Types(entity.Related[DockedAt]())}
		s.Watch(docked, nil, func(ship entity.Entity) {
			_, was := entity.Target[DockedAt](ship)
			fmt.Println("a ship has left bay", was.Bay)
		})
		return nil
	}))
	if err != nil {
		panic(err)
	}

	ship, station := w.Spawn(), w.Spawn()
	entity.Relate(ship, station, DockedAt{Bay: 4})
	station.Destroy()
	// Output: a ship has left bay 4
}

func ExamplePair() {
	w := world.New()
	world.PairRemoved.On(w.Events(), func(ev world.PairEvent) {
		if ev.Type == entity.TypeOf[DockedAt]() {
			was := entity.Pair[DockedAt](w.Entity(ev.Source), w.Entity(ev.Target))
			fmt.Println("bay", was.Bay, "is free:", ev.Cause)
		}
	})

	ship := w.Spawn()
	entity.Relate(ship, w.Spawn(), DockedAt{Bay: 1})
	entity.Relate(ship, w.Spawn(), DockedAt{Bay: 4})
	ship.Destroy()
	// Output:
	// bay 1 is free: Changed
	// bay 4 is free: Destroyed
}
