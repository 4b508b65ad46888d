package main

import (
	"github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/orrery-ecs/orrery/entity"
)

func loopCases() []Case {
	each2 := func(name, chart string, target float64, l layout, more ...Contender) Case {
		return Case{Name: name, Chart: chart, Target: target, Contenders: append([]Contender{
			orreryLoop(l, moveEach2), arkLoop("Ark, per entity", l, moveArk), sliceLoop(l),
		}, more...)}
	}
	first := together(1)
	return []Case{
		each2("`Each2`, among ten times as many others", "Loop over entities", 0.75, first, donburiLoop(first)),
		each2("`Each2`, over 32 combinations of other components", "Loop, 32 kinds of entity", 0.75, together(32), donburiLoop(together(32))),
		each2("`Each2`, spawned in turns, one in ten", "", 1, inTurns),
		each2("`Each2`, Velocity added later to a random half", "Loop, a random half of the entities", 1.5, scattered(2)),
		each2("`Each2`, Velocity added later to a random tenth", "Loop, a random tenth of the entities", 2.5, scattered(10)),
		{Name: "`Each2`, against a whole-table loop", Contenders: []Contender{
			orreryLoop(first, moveEach2), arkLoop("Ark, per table", first, moveArkTables),
		}},
		{Name: "`Chunks`", Chart: "Loop over slices", Target: 1.15, Contenders: []Contender{
			orreryLoop(first, moveChunks), arkLoop("Ark, per table", first, moveArkTables), sliceLoop(first),
		}},
		{Name: "`All` and `Get[T]`", Target: 0.3, Contenders: []Contender{
			orreryLoop(first, moveAll), donburiLoop(first), arkLoop("Ark, per entity", first, moveArk),
		}},
		{Name: "`EachOf`, the entity and four components", Target: 0.8, Contenders: []Contender{
			{"Orrery", fourOrrery}, {"Ark, per entity", fourArk},
		}},
		{Name: "Random access through a `Column`", Chart: "Random access", Target: 0.7, Contenders: []Contender{
			{"Orrery", accessOrrery}, {"Ark, `Map.Get`", accessArk}, {"Donburi", accessDonburi},
		}},
	}
}

func moveEach2(set *entity.Set) {
	for p, v := range entity.Each2[Position, Velocity](set) {
		p.X += v.X
		p.Y += v.Y
	}
}

func moveChunks(set *entity.Set) {
	for c := range set.Chunks() {
		moveSlices(entity.Slice[Position](c), entity.Slice[Velocity](c))
	}
}

func moveAll(set *entity.Set) {
	for e := range set.All() {
		p, v := entity.Get[Position](e), entity.Get[Velocity](e)
		p.X += v.X
		p.Y += v.Y
	}
}

func moveArk(f *ecs.Filter2[Position, Velocity]) {
	q := f.Query()
	for q.Next() {
		p, v := q.Get()
		p.X += v.X
		p.Y += v.Y
	}
}

func moveArkTables(f *ecs.Filter2[Position, Velocity]) {
	q := f.Query()
	for q.NextTable() {
		moveSlices(q.GetColumns())
	}
}

// moveSlices is not inlined, so that all contenders run the very same instructions
// at the same alignment.
//
//go:noinline
func moveSlices(ps []Position, vs []Velocity) {
	vs = vs[:len(ps)]
	for i := range ps {
		ps[i].X += vs[i].X
		ps[i].Y += vs[i].Y
	}
}

func sumPositions(set *entity.Set) (sum float64) {
	for _, p := range entity.Each[Position](set) {
		sum += p.X + p.Y
	}
	return sum
}

func orreryLoop(l layout, move func(*entity.Set)) Contender {
	return Contender{"Orrery", func(n int) Trial {
		set := l.orrery(n)
		return Trial{Run: func() { move(set) }, Result: func() float64 { return sumPositions(set) }}
	}}
}

func arkLoop(name string, l layout, move func(*ecs.Filter2[Position, Velocity])) Contender {
	return Contender{name, func(n int) Trial {
		f := l.ark(n)
		return Trial{Run: func() { move(f) }, Result: func() (sum float64) {
			for q := f.Query(); q.Next(); {
				p, _ := q.Get()
				sum += p.X + p.Y
			}
			return sum
		}}

	}}
}

func donburiLoop(l layout) Contender {
	return Contender{"Donburi", func(n int) Trial {
		w, q := l.donburi(n), donburi.NewQuery(filter.Contains(donburiPosition, donburiVelocity))
		return Trial{Run: func() {
			for e := range q.Iter(w) {
				p, v := donburiPosition.Get(e), donburiVelocity.Get(e)
				p.X += v.X
				p.Y += v.Y
			}
		}, Result: func() (sum float64) {
			for e := range q.Iter(w) {
				sum += donburiPosition.Get(e).X + donburiPosition.Get(e).Y
			}
			return sum
		}}

	}}
}

func sliceLoop(l layout) Contender {
	return Contender{"plain slices", func(n int) Trial {
		ps, vs := l.slices(n)
		return Trial{Run: func() { moveSlices(ps, vs) }, Result: func() (sum float64) {
			for _, p := range ps {
				sum += p.X + p.Y
			}
			return sum
		}}

	}}
}

// shuffled spawns n entities and returns them in a random order.
func shuffled[E any](n int, spawn func(Position) E) []E {
	list := make([]E, n)
	for i, at := range newRand().Perm(n) {
		list[at] = spawn(Position{X: float64(i % 100)})
	}
	return list
}

func summing(pass func() float64) Trial {
	total := 0.0
	return Trial{Run: func() { total += pass() }, Result: func() float64 { return total }}
}

func accessOrrery(n int) Trial {
	w, _ := trackedWorld(Position{}, Velocity{})
	list := shuffled(n, func(p Position) entity.Entity { return w.Spawn(p, Velocity{}) })
	positions := entity.ColumnOf[Position](w.Store())
	return summing(func() float64 { return sumColumn(positions, list) })
}

//go:noinline
func sumColumn(positions *entity.Column[Position], list []entity.Entity) (sum float64) {
	for _, e := range list {
		sum += positions.Get(e).X
	}
	return sum
}

func accessArk(n int) Trial {
	w := ecs.NewWorld()
	both, positions := ecs.NewMap2[Position, Velocity](w), ecs.NewMap[Position](w)
	list := shuffled(n, func(p Position) ecs.Entity { return both.NewEntity(&p, &Velocity{}) })
	return summing(func() float64 { return sumMap(positions, list) })
}

//go:noinline
func sumMap(positions *ecs.Map[Position], list []ecs.Entity) (sum float64) {
	for _, e := range list {
		sum += positions.Get(e).X
	}
	return sum
}

func accessDonburi(n int) Trial {
	w := donburi.NewWorld()
	list := shuffled(n, func(p Position) *donburi.Entry {
		e := w.Entry(w.Create(donburiPosition, donburiVelocity))
		donburiPosition.SetValue(e, p)
		return e
	})
	return summing(func() (sum float64) {
		for _, e := range list {
			sum += donburiPosition.Get(e).X
		}
		return sum
	})
}
