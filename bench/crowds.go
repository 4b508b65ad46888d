package main

import (
	"github.com/mlange-42/ark/ecs"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

type two struct {
	Position
	Velocity
}

type ten struct {
	Position
	Velocity
	A Extra[k0]
	B Extra[k1]
	C Extra[k2]
	D Extra[k3]
	E Extra[k4]
	F Extra[k5]
	G Extra[k6]
	H Extra[k7]
}

var (
	twoValues = two{Position{1, 2}, Velocity{3, 4}}
	tenValues = ten{
		Position{1, 2}, Velocity{3, 4}, Extra[k0]{1, 1}, Extra[k1]{1, 1}, Extra[k2]{1, 1},
		Extra[k3]{1, 1}, Extra[k4]{1, 1}, Extra[k5]{1, 1}, Extra[k6]{1, 1}, Extra[k7]{1, 1},
	}
)

func (t ten) parts() []any {
	return []any{t.Position, t.Velocity, t.A, t.B, t.C, t.D, t.E, t.F, t.G, t.H}
}

func orreryCrowd(v variant, n int) crowd {
	w := world.New()
	size := either(v.large, 10, 2)
	zeros, values := ten{}.parts()[:size], tenValues.parts()[:size]
	set := w.Track(having(zeros...))
	statuses := entity.ColumnOf[status](w.Store())
	c := crowd{count: func() (entities, withStatus int) {
		for e := range set.All() {
			if statuses.Get(e) != nil {
				withStatus++
			}
		}
		return set.Len(), withStatus
	}}
	c.sum = func() float64 { return sumPositions(set) }
	if v.bulk {
		plain, valued := entity.NewPrefab(zeros...), entity.NewPrefab(values...)
		c.steps = map[step]func(){
			spawning:       func() { w.SpawnMany(n, plain, nil) },
			spawningValues: func() { w.SpawnMany(n, valued, nil) },
			destroying:     set.DestroyAll,
			adding:         func() { entity.AddAll(set, status{}) },
			removing:       func() { entity.RemoveAll[status](set) },
		}
		return c
	}
	list := make([]entity.Entity, n)
	clear(list) // so that no step is the first to touch its memory
	c.steps = map[step]func(){
		spawning:       either(v.large, func() { spawnEach(w, list, ten{}) }, func() { spawnEach(w, list, two{}) }),
		spawningValues: either(v.large, func() { spawnEach(w, list, tenValues) }, func() { spawnEach(w, list, twoValues) }),
		destroying:     func() { destroyEach(list) },
		adding:         func() { addStatus(list) },
		removing:       func() { removeStatus(list) },
	}
	return c
}

//go:noinline
func spawnEach[B any](w *world.World, list []entity.Entity, bundle B) {
	for i := range list {
		list[i] = world.SpawnBundle(w, bundle)
	}
}

//go:noinline
func destroyEach(list []entity.Entity) {
	for _, e := range list {
		e.Destroy()
	}
}

//go:noinline
func addStatus(list []entity.Entity) {
	for _, e := range list {
		entity.Add(e, status{})
	}
}

//go:noinline
func removeStatus(list []entity.Entity) {
	for _, e := range list {
		entity.Remove[status](e)
	}
}

func arkCrowd(v variant, n int) crowd {
	w := ecs.NewWorld()
	statuses, all := ecs.NewMap[status](w), ecs.NewFilter2[Position, Velocity](w).Register()
	count := func(f *ecs.Filter2[Position, Velocity]) int {
		q := f.Query()
		defer q.Close()
		return q.Count()
	}
	marked := ecs.NewFilter2[Position, Velocity](w).With(ecs.C[status]())
	c := crowd{count: func() (int, int) { return count(all), count(marked) }}
	c.sum = func() (sum float64) {
		for q := all.Query(); q.Next(); {
			p, _ := q.Get()
			sum += p.X + p.Y
		}
		return sum
	}
	var list []ecs.Entity
	if v.bulk {
		c.steps = map[step]func(){
			destroying: func() { w.RemoveEntities(all.Batch(), nil) },
			adding:     func() { statuses.AddBatchFn(all.Batch(), nil) },
			removing:   func() { statuses.RemoveBatch(all.Batch(), nil) },
		}
	} else {
		list = make([]ecs.Entity, n)
		clear(list)
		c.steps = map[step]func(){
			destroying: func() { destroyEachArk(w, list) },
			adding:     func() { addStatusArk(statuses, list) },
			removing:   func() { removeStatusArk(statuses, list) },
		}
	}
	c.steps[spawning], c.steps[spawningValues] = either(v.large, arkTens, arkTwos)(w, n, list)
	return c
}

// arkTwos returns the two steps that spawn: singly into list, or in bulk if that is nil.
//
//go:noinline
func arkTwos(w *ecs.World, n int, list []ecs.Entity) (zeros, values func()) {
	m, v := ecs.NewMap2[Position, Velocity](w), &twoValues
	if list == nil {
		return func() { m.NewBatchFn(n, nil) }, func() { m.NewBatch(n, &v.Position, &v.Velocity) }
	}
	zeros = func() {
		for i := range list {
			list[i] = m.NewEntityFn(nil)
		}
	}
	return zeros, func() {
		for i := range list {
			list[i] = m.NewEntity(&v.Position, &v.Velocity)
		}
	}
}

//go:noinline
func arkTens(w *ecs.World, n int, list []ecs.Entity) (zeros, values func()) {
	m := ecs.NewMap10[Position, Velocity, Extra[k0], Extra[k1], Extra[k2], Extra[k3], Extra[k4], Extra[k5], Extra[k6], Extra[k7]](w)
	v := &tenValues
	if list == nil {
		return func() { m.NewBatchFn(n, nil) },
			func() { m.NewBatch(n, &v.Position, &v.Velocity, &v.A, &v.B, &v.C, &v.D, &v.E, &v.F, &v.G, &v.H) }
	}
	zeros = func() {
		for i := range list {
			list[i] = m.NewEntityFn(nil)
		}
	}
	return zeros, func() {
		for i := range list {
			list[i] = m.NewEntity(&v.Position, &v.Velocity, &v.A, &v.B, &v.C, &v.D, &v.E, &v.F, &v.G, &v.H)
		}
	}
}

//go:noinline
func destroyEachArk(w *ecs.World, list []ecs.Entity) {
	for _, e := range list {
		w.RemoveEntity(e)
	}
}

//go:noinline
func addStatusArk(statuses *ecs.Map[status], list []ecs.Entity) {
	for _, e := range list {
		statuses.AddFn(e, nil)
	}
}

//go:noinline
func removeStatusArk(statuses *ecs.Map[status], list []ecs.Entity) {
	for _, e := range list {
		statuses.Remove(e)
	}
}
