package world

import (
	"iter"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Spawn makes an entity. Among the components may stand [entity.Tag],
// [entity.ChildOf] and an [entity.Prefab]; of two components of one type the later
// counts. Hooks see the entity whole, and outside a hook they have run when Spawn
// returns.
//
// Spawn itself allocates nothing once warm, but Go boxes each argument that is not
// a constant. Where that matters, use [SpawnBundle] or [World.SpawnMany].
func (w *World) Spawn(components ...any) entity.Entity {
	return entity.Entity(w.store.Spawn(components))
}

// SpawnBundle is [World.Spawn] for the fields of a struct, and allocates nothing once warm:
//
//	type bullet struct {
//		Position
//		Velocity
//		entity.Tag
//	}
//	world.SpawnBundle(w, bullet{at, towards, "bullet"})
//
// A field is a component, an [entity.Tag], an [entity.ChildOf] or a prefab. It panics if a field has a
// plain type, such as float64, or two have one component type: that is likely a component, not a bundle.
func SpawnBundle[B any](w *World, bundle B) entity.Entity {
	return entity.Entity(store.SpawnBundle(w.store, &bundle))
}

// SpawnMany makes n entities from a prefab as one change. If setup is not nil, it
// is called for each, with i from 0, before any hook runs.
func (w *World) SpawnMany(n int, prefab *entity.Prefab, setup func(i int, e entity.Entity)) {
	if setup == nil {
		w.store.SpawnMany(n, prefab, nil)
		return
	}
	w.store.SpawnMany(n, prefab, func(i int, e store.Entity) { setup(i, entity.Entity(e)) })
}

// Entity returns the entity with that ID, or the zero Entity if it is gone.
func (w *World) Entity(id entity.ID) entity.Entity { return entity.Entity(w.store.Lookup(uint64(id))) }

// Find returns the entity with that name, or the zero Entity.
func (w *World) Find(name string) entity.Entity { return entity.Entity(w.store.Find(name)) }

// Entities yields every living entity, inactive ones too. It copies the list
// first, so it suits tools and tests; in a frame, loop over a set.
func (w *World) Entities() iter.Seq[entity.Entity] {
	return func(yield func(entity.Entity) bool) {
		for _, e := range w.store.Entities() {
			if e.Alive() && !yield(entity.Entity(e)) {
				return
			}
		}
	}
}

// EntityCount returns the number of living entities, inactive ones too.
func (w *World) EntityCount() int { return w.store.Len() }

// Clear destroys every entity as one change, with the cause [entity.Teardown].
// Systems stay.
func (w *World) Clear() { w.store.DestroyEach(w.store.Entities(), store.Teardown) }

// Track returns the live set of q. The world keeps it until [entity.Set.Release],
// so make it once, not each frame. One made in a set-up function ends with that
// function's plugin, scene or system.
func (w *World) Track(q entity.Query) *entity.Set { return w.track(q, w.rt.Owner()) }

func (w *World) track(q entity.Query, owner *scope.Scope) *entity.Set {
	w.warnOfBareRelations(q)
	return (*entity.Set)(w.store.Track(binding.Query(q), owner, 0))
}

// Store returns the world's store, for [entity.ColumnOf] and [entity.Register].
func (w *World) Store() *entity.Store { return (*entity.Store)(w.store) }
