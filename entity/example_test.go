package entity_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

func Example() {
	w := world.New()
	ship := w.Spawn(Position{X: 1}, Velocity{X: 2}, entity.Tag("ship"))

	entity.Get[Position](ship).Y = 5
	entity.Add(ship, Health{Points: 10})
	entity.Remove[Velocity](ship)
	fmt.Println(*entity.Get[Position](ship), entity.Has[Velocity](ship))

	ship.Destroy()
	fmt.Println(ship.Alive(), entity.Get[Position](ship))
	// Output:
	// {1 5} false
	// false <nil>
}

func ExampleID() {
	type Homing struct{ Target entity.ID }
	w := world.New()
	ship := w.Spawn(Position{X: 9})

	missile := w.Spawn(Homing{Target: ship.ID()})
	if target := w.Entity(entity.Get[Homing](missile).Target); target.Alive() {
		fmt.Println(entity.Get[Position](target).X)
	}
	// Output: 9
}

func ExampleQuery() {
	w := world.New()
	moving := w.Track(entity.Query{
		Required:     entity.Types(Position{}, Velocity{}),
		Excluded:     entity.Types(Frozen{}),
		ExcludedTags: []string{"docked"},
	})

	ship := w.Spawn(Position{}, Velocity{})
	fmt.Println(moving.Len())
	ship.AddTag("docked")
	fmt.Println(moving.Len())
	// Output:
	// 1
	// 0
}

func ExampleChildOf() {
	w := world.New()
	ship := w.Spawn(Position{})
	turret := w.Spawn(Position{Y: 1}, entity.ChildOf(ship))

	ship.Destroy()
	fmt.Println(turret.Alive())
	// Output: false
}

func ExampleNewPrefab() {
	w := world.New()
	orc := entity.NewPrefab(Health{Points: 30}, Position{}, entity.Tag("enemy"))

	w.Spawn(orc, Health{Points: 90})
	w.SpawnMany(100, orc, func(i int, e entity.Entity) {
		entity.Get[Position](e).X = float64(i)
	})
	fmt.Println(w.EntityCount())

	w.Track(entity.Query{Tags: []string{"enemy"}}).DestroyAll()
	fmt.Println(w.EntityCount())
	// Output:
	// 101
	// 0
}

func ExampleEach2() {
	w := world.New()
	ship := w.Spawn(Position{}, Velocity{X: 2})
	set := w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{})})

	for pos, vel := range entity.Each2[Position, Velocity](set) {
		pos.X += vel.X
	}

	fmt.Println(entity.Get[Position](ship).X)
	// Output: 2
}

func ExampleSet_Chunks() {
	w := world.New()
	ship := w.Spawn(Position{}, Velocity{X: 2})
	set := w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{})})

	for chunk := range set.Chunks() {
		pos, vel := entity.Slice[Position](chunk), entity.Slice[Velocity](chunk)
		for i := range pos {
			pos[i].X += vel[i].X
		}
	}

	fmt.Println(entity.Get[Position](ship).X)
	// Output: 2
}

func ExampleSet_Parallel() {
	w := world.New()
	w.SpawnMany(10_000, entity.NewPrefab(Position{}, Velocity{X: 2}), nil)
	set := w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{})})

	set.Parallel(func(chunk entity.Chunk) {
		pos, vel := entity.Slice[Position](chunk), entity.Slice[Velocity](chunk)
		for i := range pos {
			pos[i].X += vel[i].X
		}
	})

	fmt.Println(entity.Get[Position](set.First()).X)
	// Output: 2
}

func ExampleColumnOf() {
	w := world.New()
	target := w.Spawn(Health{Points: 10})

	healths := entity.ColumnOf[Health](w.Store()) // once, in OnInitialize
	healths.Get(target).Points--

	fmt.Println(healths.Get(target).Points)
	// Output: 9
}

func ExampleEachOf() {
	w := world.New()
	set := w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{})})
	w.Spawn(Position{}, Velocity{X: 1})
	w.Spawn(Position{}, Velocity{X: 20})

	type mover struct {
		Pos *Position
		Vel *Velocity
	}
	for e, m := range entity.EachOf[mover](set) {
		if m.Pos.X += m.Vel.X; m.Pos.X > 10 {
			e.Destroy()
		}
	}

	fmt.Println(set.Len(), entity.Get[Position](set.First()).X)
	// Output: 1 1
}

func ExampleAddAll() {
	w := world.New()
	movers, frozen := w.Track(entity.Query{Required: entity.Types(Velocity{})}), w.Track(entity.Query{Required: entity.Types(Frozen{})})
	w.SpawnMany(100, entity.NewPrefab(Position{}, Velocity{}), nil)

	entity.AddAll(movers, Frozen{})
	fmt.Println(frozen.Len())
	entity.RemoveAll[Frozen](frozen)
	fmt.Println(frozen.Len())
	// Output:
	// 100
	// 0
}
