package world

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/store"
)

// goingWith returns the entities that go when the given ones are torn down or left out of a
// save, in the order of finding: their dependents and descendants, and theirs in turn, but
// for those that persist. It returns nil if no relation is [entity.Dependent], since the
// callers see to descendants themselves.
func (w *World) goingWith(given []store.Entity) (others []store.Entity) {
	if !w.store.HasDependents() {
		return nil
	}
	settled := w.persisting()
	for _, e := range given {
		settled[e] = true
	}
	take := func(e store.Entity) {
		if !settled[e] {
			settled[e], others = true, append(others, e)
		}
	}
	follow := func(e store.Entity) {
		for child := range entity.Entity(e).Children() {
			take(store.Entity(child))
		}
		w.store.EachDependent(e, take)
	}
	for _, e := range given {
		follow(e)
	}
	for k := 0; k < len(others); k++ {
		follow(others[k])
	}
	return others
}
