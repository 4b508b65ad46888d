package main

import (
	"github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/orrery-ecs/orrery/entity"
)

// layout lists entities in the order of spawning, for n members. All have a
// Position, and the members a Velocity too.
type layout func(n int) []plan

type plan struct {
	member bool
	late   bool // its Velocity is added once all have been spawned
	extras int  // a bit for each of the extra components
}

// together has the members first, over so many combinations of other components,
// and then ten times as many others.
func together(combinations int) layout {
	return func(n int) []plan {
		plans := make([]plan, 11*n)
		for i := range n {
			plans[i] = plan{member: true, extras: i % combinations}
		}
		return plans
	}
}

func inTurns(n int) []plan {
	plans := make([]plan, 10*n)
	for i := range n {
		plans[10*i].member = true
	}
	return plans
}

// scattered adds the Velocity later, to a random one in so many.
func scattered(oneIn int) layout {
	return func(n int) []plan {
		plans := make([]plan, oneIn*n)
		for _, i := range newRand().Perm(len(plans))[:n] {
			plans[i] = plan{member: true, late: true}
		}
		return plans
	}
}

func speed(i int) Velocity { return Velocity{float64(i%7 + 1), 1} }

func (l layout) orrery(n int) *entity.Set {
	w, s := trackedWorld(Position{}, Velocity{})
	plans := l(n)
	spawned := make([]entity.Entity, len(plans))
	for i, p := range plans {
		parts := append(subset(extras, p.extras), Position{})
		if p.member && !p.late {
			parts = append(parts, speed(i))
		}
		spawned[i] = w.Spawn(parts...)
	}
	for i, p := range plans {
		if p.late {
			entity.Add(spawned[i], speed(i))
		}
	}
	return s.Entities()
}

func (l layout) ark(n int) *ecs.Filter2[Position, Velocity] {
	w := ecs.NewWorld()
	ids, velocities := arkExtras(w), ecs.NewMap[Velocity](w)
	plans := l(n)
	spawned := make([]ecs.Entity, len(plans))
	for i, p := range plans {
		spawned[i] = w.Unsafe().NewEntity(append(subset(ids, p.extras), ecs.ComponentID[Position](w))...)
		if v := speed(i); p.member && !p.late {
			velocities.Add(spawned[i], &v)
		}
	}
	for i, p := range plans {
		if v := speed(i); p.late {
			velocities.Add(spawned[i], &v)
		}
	}
	return ecs.NewFilter2[Position, Velocity](w).Register()
}

var (
	donburiPosition = donburi.NewComponentType[Position]()
	donburiVelocity = donburi.NewComponentType[Velocity]()
	donburiExtras   = []donburi.IComponentType{
		donburi.NewComponentType[Extra[k0]](), donburi.NewComponentType[Extra[k1]](), donburi.NewComponentType[Extra[k2]](),
		donburi.NewComponentType[Extra[k3]](), donburi.NewComponentType[Extra[k4]](), donburi.NewComponentType[Extra[k5]](),
		donburi.NewComponentType[Extra[k6]](), donburi.NewComponentType[Extra[k7]](), donburi.NewComponentType[Extra[k8]](),
		donburi.NewComponentType[Extra[k9]](),
	}
)

// donburi gives each member its Velocity at once, which ends in the same tables.
func (l layout) donburi(n int) donburi.World {
	w := donburi.NewWorld()
	for i, p := range l(n) {
		types := append(subset(donburiExtras, p.extras), donburiPosition)
		if p.member {
			donburiVelocity.SetValue(w.Entry(w.Create(append(types, donburiVelocity)...)), speed(i))
		} else {
			w.Create(types...)
		}
	}
	return w
}

func (l layout) slices(n int) (positions []Position, velocities []Velocity) {
	for i, p := range l(n) {
		if p.member {
			velocities = append(velocities, speed(i))
		}
	}
	return make([]Position, n), velocities
}
