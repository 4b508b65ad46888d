package save

import (
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/world"
)

// KeepFunc is [Keep] for state that is not in one variable, such as that of an
// [entity.Private]. A save calls get, perhaps twice, and leaves the state out if it is
// not needed. get must not change the world. Each load calls set after the entities'
// hooks, with the zero T if the save has no such state. A snapshot or checksum of package world/rewind
// calls get too, and a restore calls set.
func KeepFunc[T any](w *world.World, name string, get func() (state T, needed bool), set func(T), opts ...entity.RegisterOption) error {
	if get == nil || set == nil {
		return fmt.Errorf("save: keeping %q: a function is nil", name)
	}
	var state T
	return Keep(w, name, &state, append(slices.Clip(opts), func(entry *registry.Entry) {
		entry.Gather = func() (needed bool) {
			state, needed = get()
			return needed
		}
		entry.Scatter = func() { set(state) }
	})...)
}

// gather brings a kept variable up to date, and reports whether the save needs it.
func gather(entry *registry.Entry) bool { return entry.Gather == nil || entry.Gather() }

// forgetGathered keeps what an earlier save or load has left from passing for the state of this one.
func forgetGathered(kept *registry.Table) {
	for _, entry := range kept.Entries() {
		if entry.Gather != nil {
			entry.Value.SetZero()
		}
	}
}

func scatter(w *world.World, kept *registry.Table) {
	rt := storeOf(w).Runtime()
	for _, entry := range kept.Entries() {
		if entry.Scatter != nil && !entry.Transient {
			rt.Guard(rt.Root, "the set of KeepFunc", entry.Scatter)
		}
	}
}
