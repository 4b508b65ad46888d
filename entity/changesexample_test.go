package entity_test

import (
	"cmp"
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func ExampleTrackChanges() {
	w := world.New()
	living := w.Track(entity.Query{Required: entity.Types(Health{})})
	changes := entity.TrackChanges[Health](living)

	report := func() {
		for _, last := range changes.Left() {
			fmt.Println("gone, with", last.Points)
		}
		for e, health := range changes.All() {
			if former, ok := changes.Former(e); ok {
				fmt.Println("from", former.Points, "to", health.Points)
			} else {
				fmt.Println("new, with", health.Points)
			}
		}
	}

	hero, orc := w.Spawn(Health{Points: 10}), w.Spawn(Health{Points: 3})
	report()
	entity.Get[Health](hero).Points -= 4
	orc.Destroy()
	report()
	report()
	// Output:
	// new, with 10
	// new, with 3
	// gone, with 3
	// from 10 to 6
}

func ExampleSorted() {
	w := world.New()
	living := w.Track(entity.Query{Required: entity.Types(Health{})})
	for _, points := range []int{7, 2, 5} {
		w.Spawn(Health{Points: points})
	}

	weakestFirst := func(a, b entity.Entity) int {
		return cmp.Compare(entity.Get[Health](a).Points, entity.Get[Health](b).Points)
	}
	for e := range entity.Sorted(living, weakestFirst) {
		fmt.Println(entity.Get[Health](e).Points)
	}
	// Output:
	// 2
	// 5
	// 7
}

func ExampleWatchRewrites() {
	w := world.New()
	hero, _ := w.Spawn(Health{Points: 10}), w.Spawn(Health{Points: 3})
	undo, err := rewind.Take(w, nil)
	if err != nil {
		panic(err)
	}
	entity.Get[Health](hero).Points -= 4

	var stale []entity.Entity
	stop := entity.WatchRewrites[Health](w.Store(), func(e entity.Entity) { stale = append(stale, e) })
	defer stop()

	if err := rewind.Restore(w, undo); err != nil {
		panic(err)
	}
	fmt.Println(len(stale), stale[0] == hero)
	// Output: 1 true
}
