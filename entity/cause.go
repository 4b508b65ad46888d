package entity

import (
	"fmt"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Cause is why a hook runs. It is 0 outside hooks.
type Cause uint8

const (
	// Spawned is an entity that has just been made.
	Spawned = Cause(store.Spawned)
	// Changed is a change of components, tags, the active flag or the query. A
	// system added late hears of existing entities with this cause too.
	Changed = Cause(store.Changed)
	// Destroyed is a death: Destroy on the entity or an ancestor, or Set.DestroyAll.
	Destroyed = Cause(store.Destroyed)
	// Loaded is a save replacing the world's entities, both the old and the new.
	Loaded = Cause(store.Loaded)
	// Teardown is a system being removed, a scene being left, or the world being
	// cleared or closed.
	Teardown = Cause(store.Teardown)
)

// String returns the name of the constant.
func (c Cause) String() string {
	if c < Spawned || c > Teardown {
		return fmt.Sprintf("Cause(%d)", uint8(c))
	}
	return [...]string{"Spawned", "Changed", "Destroyed", "Loaded", "Teardown"}[c-Spawned]
}
