package main

import (
	"math/rand/v2"

	"github.com/mlange-42/ark/ecs"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// Every component is two float64. They hold whole numbers, so that a sum does not
// depend on the order of a loop.
type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	// Extra makes further component types.
	Extra[K any] struct{ X, Y float64 }
)

type (
	k0 struct{}
	k1 struct{}
	k2 struct{}
	k3 struct{}
	k4 struct{}
	k5 struct{}
	k6 struct{}
	k7 struct{}
	k8 struct{}
	k9 struct{}
)

var extras = []any{
	Extra[k0]{}, Extra[k1]{}, Extra[k2]{}, Extra[k3]{}, Extra[k4]{},
	Extra[k5]{}, Extra[k6]{}, Extra[k7]{}, Extra[k8]{}, Extra[k9]{},
}

func arkExtras(w *ecs.World) []ecs.ID {
	return []ecs.ID{
		ecs.ComponentID[Extra[k0]](w), ecs.ComponentID[Extra[k1]](w), ecs.ComponentID[Extra[k2]](w),
		ecs.ComponentID[Extra[k3]](w), ecs.ComponentID[Extra[k4]](w), ecs.ComponentID[Extra[k5]](w),
		ecs.ComponentID[Extra[k6]](w), ecs.ComponentID[Extra[k7]](w), ecs.ComponentID[Extra[k8]](w),
		ecs.ComponentID[Extra[k9]](w),
	}
}

// subset returns the elements of list whose bits are set in mask.
func subset[T any](list []T, mask int) (out []T) {
	for i, v := range list {
		if mask>>i&1 != 0 {
			out = append(out, v)
		}
	}
	return out
}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// tracker is the system with hooks that Orrery's world has in every case.
type tracker struct {
	system.Base
	query          entity.Query
	added, removed int
}

func (s *tracker) Query() entity.Query           { return s.query }
func (s *tracker) OnEntityAdded(entity.Entity)   { s.added++ }
func (s *tracker) OnEntityRemoved(entity.Entity) { s.removed++ }

func having(samples ...any) entity.Query { return entity.Query{Required: entity.Types(samples...)} }

// trackedWorld returns a world with a tracker of the entities that have the samples' types.
func trackedWorld(samples ...any) (*world.World, *tracker) {
	w, s := world.New(), &tracker{query: having(samples...)}
	must(w.AddSystem(s))
	return w, s
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
