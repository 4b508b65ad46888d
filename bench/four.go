package main

import (
	"github.com/mlange-42/ark/ecs"

	"github.com/orrery-ecs/orrery/entity"
)

// The loop with four components also tests each entity against one that it must spare.

type (
	push = Extra[k0]
	drag = Extra[k1]
)

func fourOrrery(n int) Trial {
	w, s := trackedWorld(Position{}, Velocity{}, push{}, drag{})
	w.SpawnMany(n, entity.NewPrefab(Position{}, Velocity{1, 1}, push{2, 2}, drag{1, 1}), nil)
	set := s.Entities()
	return Trial{Run: func() { moveFour(set, set.First()) }, Result: func() float64 { return sumPositions(set) }}
}

//go:noinline
func moveFour(set *entity.Set, spared entity.Entity) {
	type mover struct {
		p *Position
		v *Velocity
		a *push
		d *drag
	}
	for e, m := range entity.EachOf[mover](set) {
		if e != spared {
			m.p.X += m.v.X + m.a.X - m.d.X
			m.p.Y += m.v.Y + m.a.Y - m.d.Y
		}
	}
}

func fourArk(n int) Trial {
	w := ecs.NewWorld()
	all := ecs.NewMap4[Position, Velocity, push, drag](w)
	first := all.NewEntity(&Position{}, &Velocity{1, 1}, &push{2, 2}, &drag{1, 1})
	all.NewBatch(n-1, &Position{}, &Velocity{1, 1}, &push{2, 2}, &drag{1, 1})
	f := ecs.NewFilter4[Position, Velocity, push, drag](w).Register()
	return Trial{Run: func() { moveFourArk(f, first) }, Result: func() (sum float64) {
		for q := f.Query(); q.Next(); {
			p, _, _, _ := q.Get()
			sum += p.X + p.Y
		}
		return sum
	}}
}

//go:noinline
func moveFourArk(f *ecs.Filter4[Position, Velocity, push, drag], spared ecs.Entity) {
	q := f.Query()
	for q.Next() {
		if p, v, a, d := q.Get(); q.Entity() != spared {
			p.X += v.X + a.X - d.X
			p.Y += v.Y + a.Y - d.Y
		}
	}
}
