package main

import (
	"math"
	"runtime"

	"github.com/asaskevich/EventBus"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
)

func otherCases() []Case {
	return []Case{
		{Name: "`Parallel`, about 100 ns of work an entity, two cores", Target: 0.6, Contenders: []Contender{
			{"Orrery", heavy(true)}, {"our own `Chunks`", heavy(false)},
		}},
		{Name: "A typed emit to one listener", Target: 0.1, Size: 1000, Contenders: []Contender{
			{"Orrery", emitOrrery}, {"asaskevich/EventBus", emitEventBus},
		}},
		{Name: "A loop over 100 members among a million entities", Target: 2, Size: 100, Contenders: []Contender{
			{"Orrery", amid(1_000_000)}, {"the same among ten thousand", amid(10_000)},
		}},
	}
}

func heavy(parallel bool) func(int) Trial {
	return func(n int) Trial {
		runtime.GOMAXPROCS(2)
		set := together(1).orrery(n)
		if parallel {
			return Trial{Run: func() { set.Parallel(labour) }, Result: func() float64 { return sumPositions(set) }}
		}
		return Trial{Run: func() {
			for c := range set.Chunks() {
				labour(c)
			}
		}, Result: func() float64 { return sumPositions(set) }}

	}
}

func labour(c entity.Chunk) {
	ps, vs := entity.Slice[Position](c), entity.Slice[Velocity](c)
	for i := range ps {
		x := vs[i].X
		for range 28 {
			x = math.Sqrt(x + 12)
		}
		ps[i].X += math.Round(x)
	}
}

type hit struct {
	Target entity.ID
	Damage float64
}

func emitOrrery(n int) Trial {
	w, _ := trackedWorld(Position{})
	bus, topic, total := w.Events(), eventbus.NewTopic[hit]("hit"), 0.0
	topic.On(bus, func(h hit) { total += h.Damage })
	return Trial{Run: func() {
		for i := range n {
			topic.Emit(bus, hit{Damage: float64(i)})
		}
	}, Result: func() float64 { return total }}

}

func emitEventBus(n int) Trial {
	bus, total := EventBus.New(), 0.0
	must(bus.Subscribe("hit", func(h hit) { total += h.Damage }))
	return Trial{Run: func() {
		for i := range n {
			bus.Publish("hit", hit{Damage: float64(i)})
		}
	}, Result: func() float64 { return total }}

}

// amid spawns the members together, after all the others, so that they lie in the last slots.
func amid(population int) func(int) Trial {
	return func(n int) Trial {
		w, s := trackedWorld(Position{}, Velocity{})
		w.SpawnMany(population-n, entity.NewPrefab(Position{}), nil)
		w.SpawnMany(n, entity.NewPrefab(Position{}, Velocity{1, 1}), nil)
		set := s.Entities()
		return Trial{Run: func() { moveEach2(set) }, Result: func() float64 { return sumPositions(set) }}
	}
}
