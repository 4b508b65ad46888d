package save

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/world"
)

// Keep adds a variable of a system or a service to every save of w, under a name, and
// has loading set it. Call it from a set-up function, such as OnInitialize; it ends
// with that function's system, scene or plugin.
//
// The variable follows the rules of a component, and takes the options
// [entity.FormerName] and [entity.Migrate]. A field that a save lacks stays as it is,
// and so does the whole variable if the save is from before it was kept.
//
// Snapshots of package world/rewind hold it too; see [NotRewound], [NotSaved] and [NotCompared].
func Keep[T any](w *world.World, name string, state *T, opts ...entity.RegisterOption) error {
	if state == nil {
		return fmt.Errorf("save: keeping %q: the pointer is nil", name)
	}
	if err := bridge.Of(w).Keep(name, state, opts...); err != nil {
		return fmt.Errorf("save: keeping %q: %w", name, err)
	}
	return nil
}

// NotRewound is an option of [Keep] and [KeepFunc] for state that is in saves, but in no snapshot
// or checksum of package world/rewind, such as the time played or how often the player went back.
func NotRewound() entity.RegisterOption { return func(e *registry.Entry) { e.NotRewound = true } }

// NotSaved is an option of [Keep] and [KeepFunc] for state that is in snapshots and checksums
// of package world/rewind, but in no save.
func NotSaved() entity.RegisterOption { return func(e *registry.Entry) { e.NotSaved = true } }

// NotCompared is an option of [Keep] and [KeepFunc] for state that package world/rewind brings back, but
// leaves out of checksums and diffs, since it may differ between two machines which agree on the game.
func NotCompared() entity.RegisterOption { return func(e *registry.Entry) { e.NotCompared = true } }
