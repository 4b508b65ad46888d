package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/mlange-42/ark/ecs"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// The game has four kinds of entity, each with four of the components k0 to k6, and
// a status, k9, that about a tenth of them have at any time. Each of 20 systems adds
// one component to another and counts who enters and leaves. In every frame 1% of
// the entities are destroyed, 1% are spawned, and 1% gain or lose the status.
func frameCases() []Case {
	return []Case{
		{Name: "A game frame, per-entity loops", Chart: "A game frame, 20 systems", Target: 0.7, LargeTarget: 1, Contenders: []Contender{
			{"Orrery", orreryFrame(false)}, {"Ark with observers", arkFrame(false)},
		}},
		{Name: "A game frame, `Chunks` against whole tables", Contenders: []Contender{
			{"Orrery", orreryFrame(true)}, {"Ark with observers", arkFrame(true)},
		}},
	}
}

type status = Extra[k9]

// rule is one system, as both engines make it.
type rule struct {
	orrery func(calls *int, chunks bool) (world.System, func() float64)
	ark    func(w *ecs.World, calls *int, tables bool) (update func(), sum func() float64)
}

// The systems write k0, k2 and k4, and read only the others.
func rules() []rule {
	return []rule{
		ruleOf[k0, k1](), ruleOf[k0, k3](), ruleOf[k0, k5](), ruleOf[k0, k6](), ruleOf[k2, k1](), ruleOf[k2, k3](),
		ruleOf[k2, k5](), ruleOf[k4, k1](), ruleOf[k4, k5](), ruleOf[k4, k6](),
		ruleOf[k0, k1](), ruleOf[k0, k3](), ruleOf[k0, k5](), ruleOf[k0, k6](), ruleOf[k2, k1](), ruleOf[k2, k3](),
		ruleOf[k4, k1](), ruleOf[k4, k5](), ruleOf[k0, k9](), ruleOf[k2, k9](),
	}
}

func ruleOf[A, B any]() rule { return rule{newAdder[A, B], arkAdder[A, B]} }

type adder[A, B any] struct {
	system.Base
	calls  *int
	chunks bool
}

func newAdder[A, B any](calls *int, chunks bool) (world.System, func() float64) {
	s := &adder[A, B]{calls: calls, chunks: chunks}
	return s, func() (sum float64) {
		for _, a := range entity.Each[Extra[A]](s.Entities()) {
			sum += a.X
		}
		return sum
	}
}

func (*adder[A, B]) Query() entity.Query             { return having(Extra[A]{}, Extra[B]{}) }
func (s *adder[A, B]) OnEntityAdded(entity.Entity)   { *s.calls++ }
func (s *adder[A, B]) OnEntityRemoved(entity.Entity) { *s.calls += 3 }

func (s *adder[A, B]) OnUpdate(float64) {
	if s.chunks {
		for c := range s.Entities().Chunks() {
			addSlices(entity.Slice[Extra[A]](c), entity.Slice[Extra[B]](c))
		}
		return
	}
	for a, b := range entity.Each2[Extra[A], Extra[B]](s.Entities()) {
		a.X += b.X
		a.Y += b.Y
	}
}

func addSlices[A, B any](as []Extra[A], bs []Extra[B]) {
	bs = bs[:len(as)]
	for i := range as {
		as[i].X += bs[i].X
		as[i].Y += bs[i].Y
	}
}

func arkAdder[A, B any](w *ecs.World, calls *int, tables bool) (update func(), sum func() float64) {
	a, b := ecs.C[Extra[A]](), ecs.C[Extra[B]]()
	enter, leave := func(ecs.Entity) { *calls++ }, func(ecs.Entity) { *calls += 3 }
	ecs.Observe(ecs.OnCreateEntity).With(a, b).Do(enter).Register(w)
	ecs.Observe(ecs.OnRemoveEntity).With(a, b).Do(leave).Register(w)
	if b == ecs.C[status]() { // nothing else is ever added or removed
		ecs.Observe(ecs.OnAddComponents).For(b).With(a).Do(enter).Register(w)
		ecs.Observe(ecs.OnRemoveComponents).For(b).With(a).Do(leave).Register(w)
	}
	f := ecs.NewFilter2[Extra[A], Extra[B]](w).Register()
	return func() { addArk(f, tables) }, func() (sum float64) {
		for q := f.Query(); q.Next(); {
			a, _ := q.Get()
			sum += a.X
		}
		return sum
	}
}

func addArk[A, B any](f *ecs.Filter2[Extra[A], Extra[B]], tables bool) {
	q := f.Query()
	if tables {
		for q.NextTable() {
			addSlices(q.GetColumns())
		}
		return
	}
	for q.Next() {
		a, b := q.Get()
		a.X += b.X
		a.Y += b.Y
	}
}

// churn is the changes of a frame, on entities that are known by their index.
type churn[E any] struct {
	list    []E
	rand    *rand.Rand
	spawn   func(kind int) E
	destroy func(E)
	toggle  func(E)
}

func (c *churn[E]) start(n int) {
	c.list, c.rand = make([]E, n), newRand()
	for i := range c.list {
		if c.list[i] = c.spawn(i % 4); i%10 == 0 {
			c.toggle(c.list[i])
		}
	}
}

func (c *churn[E]) frame() {
	n := len(c.list)
	for range n / 100 {
		i := c.rand.IntN(n)
		c.destroy(c.list[i])
		c.list[i] = c.spawn(i % 4)
		c.toggle(c.list[5*c.rand.IntN(n/5)])
	}
}

func frameTrial(run func(), calls *int, sums []func() float64) Trial {
	return Trial{Run: run, Result: func() float64 {
		total := float64(*calls)
		for _, sum := range sums {
			total += sum()
		}
		return total
	}}

}

// game is Orrery's side of the frame.
type game struct {
	*world.World
	churn *churn[entity.Entity]
	calls *int
	sums  []func() float64
}

const frameTime = 1.0 / 60

func (g *game) frame() { must(g.Update(frameTime)) }

func orreryFrame(chunks bool) func(int) Trial {
	return func(n int) Trial {
		g := newGame(n, chunks)
		return frameTrial(g.frame, g.calls, g.sums)
	}
}

func newGame(n int, chunks bool) *game {
	w, calls := world.New(), new(int)
	c := &churn[entity.Entity]{destroy: entity.Entity.Destroy}
	c.spawn = func(kind int) entity.Entity {
		switch kind {
		case 0:
			return w.Spawn(Extra[k0]{}, Extra[k1]{1, 1}, Extra[k2]{}, Extra[k3]{1, 1})
		case 1:
			return w.Spawn(Extra[k0]{}, Extra[k1]{1, 1}, Extra[k4]{}, Extra[k5]{1, 1})
		case 2:
			return w.Spawn(Extra[k0]{}, Extra[k2]{}, Extra[k3]{1, 1}, Extra[k5]{1, 1})
		default:
			return w.Spawn(Extra[k0]{}, Extra[k1]{1, 1}, Extra[k4]{}, Extra[k6]{1, 1})
		}
	}
	c.toggle = func(e entity.Entity) {
		if !entity.Remove[status](e) {
			entity.Add(e, status{1, 1})
		}
	}
	must(w.AddSystem(system.Func("churn", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { c.frame() })
		return nil
	})))
	var sums []func() float64
	for i, r := range rules() {
		sys, sum := r.orrery(calls, chunks)
		must(w.AddSystem(sys, world.Named(fmt.Sprint(i))))
		sums = append(sums, sum)
	}
	c.start(n)
	return &game{w, c, calls, sums}
}

func arkFrame(tables bool) func(int) Trial {
	return func(n int) Trial {
		w, calls := ecs.NewWorld(), new(int)
		kind0 := ecs.NewMap4[Extra[k0], Extra[k1], Extra[k2], Extra[k3]](w)
		kind1 := ecs.NewMap4[Extra[k0], Extra[k1], Extra[k4], Extra[k5]](w)
		kind2 := ecs.NewMap4[Extra[k0], Extra[k2], Extra[k3], Extra[k5]](w)
		kind3 := ecs.NewMap4[Extra[k0], Extra[k1], Extra[k4], Extra[k6]](w)
		statuses := ecs.NewMap[status](w)
		c := &churn[ecs.Entity]{destroy: w.RemoveEntity}
		c.spawn = func(kind int) ecs.Entity {
			switch kind {
			case 0:
				return kind0.NewEntity(&Extra[k0]{}, &Extra[k1]{1, 1}, &Extra[k2]{}, &Extra[k3]{1, 1})
			case 1:
				return kind1.NewEntity(&Extra[k0]{}, &Extra[k1]{1, 1}, &Extra[k4]{}, &Extra[k5]{1, 1})
			case 2:
				return kind2.NewEntity(&Extra[k0]{}, &Extra[k2]{}, &Extra[k3]{1, 1}, &Extra[k5]{1, 1})
			default:
				return kind3.NewEntity(&Extra[k0]{}, &Extra[k1]{1, 1}, &Extra[k4]{}, &Extra[k6]{1, 1})
			}
		}
		c.toggle = func(e ecs.Entity) {
			if statuses.Has(e) {
				statuses.Remove(e)
			} else {
				statuses.Add(e, &status{1, 1})
			}
		}
		updates := []func(){c.frame}
		var sums []func() float64
		for _, r := range rules() {
			update, sum := r.ark(w, calls, tables)
			updates, sums = append(updates, update), append(sums, sum)
		}
		c.start(n)
		return frameTrial(func() {
			for _, update := range updates {
				update()
			}
		}, calls, sums)
	}
}
