package entity

import "github.com/orrery-ecs/orrery/internal/store"

// Prefab is a template for entities. It stands among the components of
// World.Spawn, where those after it override its own:
//
//	var Orc = entity.NewPrefab(Health{Max: 30}, Position{}, entity.Tag("enemy"))
//
//	w.Spawn(Orc, Position{X: 5})
//	w.SpawnMany(1000, Orc, nil)
//
// Each entity gets its own copy of the slices and maps in a component; what a
// pointer points at is shared. A prefab never changes, so any number of worlds
// and goroutines may use it. It is always used through the pointer that
// [NewPrefab] returns.
type Prefab = store.Prefab

// NewPrefab returns a prefab of components, tags and other prefabs. Of two
// components of one type, the later counts.
func NewPrefab(components ...any) *Prefab { return store.NewPrefab(components) }
