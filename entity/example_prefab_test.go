package entity_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

func ExampleChild() {
	type Aim struct{ Gun entity.ID }
	type Gun struct{ Owner entity.ID }
	w := world.New()

	tank := entity.NewPrefab(Health{Points: 50}, Aim{Gun: entity.Ref("turret/gun")},
		entity.Child("turret", Position{Y: 1},
			entity.Child("gun", Gun{Owner: entity.Ref(".")})))

	e := w.Spawn(tank)
	gun := w.Entity(entity.Get[Aim](e).Gun)
	fmt.Println(entity.Get[Gun](gun).Owner == e.ID(), w.EntityCount())

	tall := entity.NewPrefab(tank, entity.Child("turret", Position{Y: 3}))
	convoy := entity.NewPrefab(entity.Child("front", tall), entity.Child("rear", tank))

	w.Spawn(convoy)
	fmt.Println(w.EntityCount())
	// Output:
	// true 3
	// 10
}

func ExampleRelatedTo() {
	type Tows struct{ Rope float64 }
	w := world.New()

	tug := w.Spawn(entity.Child("barge"), entity.RelatedTo(entity.Ref("barge"), Tows{Rope: 20}))

	barge, tows := entity.Target[Tows](tug)
	fmt.Println(barge.Parent() == tug, tows.Rope)
	// Output: true 20
}

func ExampleEntity_Clone() {
	w := world.New()
	ship := w.Spawn(Position{}, Health{Points: 7}, entity.Child("", Position{Y: 1}))

	twin := ship.Clone(Position{X: 5})

	fmt.Println(*entity.Get[Position](twin), *entity.Get[Health](twin), w.EntityCount())
	// Output: {5 0} {7} 4
}

func ExampleStore_TypeNamed() {
	w := world.New()
	e := w.Spawn()
	if err := entity.Register(w.Store(), "Health", Health{Points: 100}); err != nil {
		panic(err)
	}

	health, err := w.Store().TypeNamed("Health")
	if err != nil {
		panic(err)
	}
	e.Add(w.Store().Default(health))
	for _, t := range e.Types() {
		fmt.Printf("%s %+v\n", w.Store().NameOf(t), e.Get(t))
	}
	e.Remove(health)

	fmt.Println(e.Types())
	// Output:
	// Health &{Points:100}
	// []
}
