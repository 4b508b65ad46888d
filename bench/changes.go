package main

import (
	"fmt"

	"github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

func changeCases() []Case {
	const single = "Ark, one at a time"
	return []Case{
		{Name: "Add, then remove; entity of 1 component", Chart: "Add and remove a component", Target: 0.5, Contenders: []Contender{
			{"Orrery", toggleOrrery(0, 0, Position{})}, {single, toggleArk(0)}, {"Donburi", toggleDonburi(0)},
		}},
		{Name: "Add, then remove; entity of 11 components", Chart: "The same, on an entity of 11", Target: 0.15, Contenders: []Contender{
			{"Orrery", toggleOrrery(10, 0, Position{})}, {single, toggleArk(10)}, {"Donburi", toggleDonburi(10)},
		}},
		{Name: "Add, then remove; each runs a hook", Target: 0.5, Contenders: []Contender{
			{"Orrery", toggleOrrery(0, 0, Position{}, Velocity{})}, {single + ", no observer", toggleArk(0)},
		}},
		{Name: "Add, then remove; 200 systems that do not mention it", Target: 1.2, Contenders: []Contender{
			{"Orrery", toggleOrrery(0, 200, Position{})}, {"Orrery without them", toggleOrrery(0, 0, Position{})},
		}},
		{Name: "`Spawn`, then `Destroy`; constant values", Chart: "Spawn and destroy, constant values", Target: 1, Contenders: []Contender{
			{"Orrery", spawnOrrery(spawnConstant)}, {single, spawnArk}, {"Donburi", spawnDonburi},
		}},
		{Name: "`Spawn`, then `Destroy`; computed values", Target: 1, Contenders: []Contender{
			{"Orrery", spawnOrrery(spawnComputed)}, {single, spawnArk},
		}},
		{Name: "`SpawnBundle`, then `Destroy`; computed values", Chart: "Spawn and destroy, computed values", Target: 0.9, Contenders: []Contender{
			{"Orrery", spawnOrrery(spawnBundles)}, {single, spawnArk},
		}},
		{Name: "`SpawnMany`, then `DestroyAll`; no hook", Chart: "Spawn and destroy in bulk", Target: 1, Contenders: []Contender{
			{"Orrery", bulkOrrery}, {"Ark, batches", bulkArk},
		}},
	}
}

// twoSteps times do and undo together. Its result counts what there is after each.
func twoSteps(do, undo func(), count func() int) Trial {
	total := 0
	return Trial{Run: func() {
		do()
		total += count()
		undo()
		total += 3 * count()
	}, Result: func() float64 { return float64(total) }}

}

func toggleOrrery(others, bystanders int, tracked ...any) func(int) Trial {
	return func(n int) Trial {
		w, _ := trackedWorld(tracked...)
		for i := range bystanders {
			must(w.AddSystem(&tracker{query: having(Position{})}, world.Named(fmt.Sprint(i))))
		}
		list := make([]entity.Entity, n)
		for i := range list {
			list[i] = w.Spawn(append([]any{Position{}}, extras[:others]...)...)
		}
		return twoSteps(func() { addEach(list) }, func() { removeEach(list) }, func() (count int) {
			if entity.Has[Velocity](list[0]) && entity.Has[Velocity](list[n-1]) {
				return n
			}
			return 0
		})
	}
}

//go:noinline
func addEach(list []entity.Entity) {
	for i, e := range list {
		entity.Add(e, Velocity{X: float64(i)})
	}
}

//go:noinline
func removeEach(list []entity.Entity) {
	for _, e := range list {
		entity.Remove[Velocity](e)
	}
}

func arkCount(w *ecs.World) func() int {
	f := ecs.NewFilter1[Velocity](w).Register()
	return func() int {
		q := f.Query()
		defer q.Close()
		return q.Count()
	}
}

func toggleArk(others int) func(int) Trial {
	return func(n int) Trial {
		w := ecs.NewWorld()
		ids := append(arkExtras(w)[:others], ecs.ComponentID[Position](w))
		list := make([]ecs.Entity, n)
		for i := range list {
			list[i] = w.Unsafe().NewEntity(ids...)
		}
		velocities := ecs.NewMap[Velocity](w)
		return twoSteps(func() { addEachArk(velocities, list) }, func() { removeEachArk(velocities, list) }, arkCount(w))
	}
}

//go:noinline
func addEachArk(velocities *ecs.Map[Velocity], list []ecs.Entity) {
	for i, e := range list {
		velocities.Add(e, &Velocity{X: float64(i)})
	}
}

//go:noinline
func removeEachArk(velocities *ecs.Map[Velocity], list []ecs.Entity) {
	for _, e := range list {
		velocities.Remove(e)
	}
}

func toggleDonburi(others int) func(int) Trial {
	return func(n int) Trial {
		w := donburi.NewWorld()
		list := w.CreateMany(n, append([]donburi.IComponentType{donburiPosition}, donburiExtras[:others]...)...)
		return twoSteps(func() {
			for i, e := range list {
				donburi.Add(w.Entry(e), donburiVelocity, &Velocity{X: float64(i)})
			}
		}, func() {
			for _, e := range list {
				w.Entry(e).RemoveComponent(donburiVelocity)
			}
		}, func() int {
			if w.Entry(list[0]).HasComponent(donburiVelocity) && w.Entry(list[n-1]).HasComponent(donburiVelocity) {
				return n
			}
			return 0
		})
	}
}

func spawnConstant(w *world.World, list []entity.Entity) {
	for i := range list {
		list[i] = w.Spawn(Position{X: 1}, Velocity{X: 1})
	}
}

// spawnComputed has arguments that Go must box.
func spawnComputed(w *world.World, list []entity.Entity) {
	for i := range list {
		list[i] = w.Spawn(Position{X: float64(i)}, Velocity{X: float64(i)})
	}
}

func spawnBundles(w *world.World, list []entity.Entity) {
	for i := range list {
		list[i] = world.SpawnBundle(w, two{Position{X: float64(i)}, Velocity{X: float64(i)}})
	}
}

func spawnOrrery(spawn func(*world.World, []entity.Entity)) func(int) Trial {
	return func(n int) Trial {
		w, s := trackedWorld(Position{}, Velocity{})
		list := make([]entity.Entity, n)
		return twoSteps(func() { spawn(w, list) }, func() {
			for _, e := range list {
				e.Destroy()
			}
		}, func() int { return s.added - s.removed })
	}
}

func spawnArk(n int) Trial {
	w := ecs.NewWorld()
	both, list := ecs.NewMap2[Position, Velocity](w), make([]ecs.Entity, n)
	return twoSteps(func() {
		for i := range list {
			list[i] = both.NewEntity(&Position{X: float64(i)}, &Velocity{X: float64(i)})
		}
	}, func() {
		for _, e := range list {
			w.RemoveEntity(e)
		}
	}, arkCount(w))
}

func spawnDonburi(n int) Trial {
	w, list := donburi.NewWorld(), make([]donburi.Entity, n)
	return twoSteps(func() {
		for i := range list {
			list[i] = w.Create(donburiPosition, donburiVelocity)
			e := w.Entry(list[i])
			donburiPosition.SetValue(e, Position{X: 1})
			donburiVelocity.SetValue(e, Velocity{X: 1})
		}
	}, func() {
		for _, e := range list {
			w.Remove(e)
		}
	}, w.Len)
}

func bulkOrrery(n int) Trial {
	w := world.New()
	set, prefab := w.Track(having(Position{}, Velocity{})), entity.NewPrefab(Position{X: 1}, Velocity{X: 1})
	return twoSteps(func() { w.SpawnMany(n, prefab, nil) }, set.DestroyAll, set.Len)
}

func bulkArk(n int) Trial {
	w := ecs.NewWorld()
	both, f := ecs.NewMap2[Position, Velocity](w), ecs.NewFilter2[Position, Velocity](w).Register()
	return twoSteps(func() { both.NewBatch(n, &Position{X: 1}, &Velocity{X: 1}) }, func() { w.RemoveEntities(f.Batch(), nil) }, arkCount(w))
}
