// Package persist is what package save needs of a world's insides.
package persist

import (
	"github.com/orrery-ecs/orrery/internal/clock"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// HostOf returns the host of a *world.World. Package world sets it, once.
var HostOf func(w any) Host

// Host is a world, as a save sees it.
type Host interface {
	// AtRest runs fn now if the world is at rest. Otherwise fn waits for the end of
	// the frame and for the changes of scene, and its error is reported.
	AtRest(fn func() error) error
	// Kept returns the state that systems and services have added.
	Kept() *registry.Table

	// State describes a world at rest.
	State() State
	// Check fails if Replace cannot take state. It also reports whether the scenes
	// on the stack would stay as they are.
	Check(state State) (sameScenes bool, err error)
	// Replace empties the world, gives it the state, and calls fill for the entities.
	// It goes on to the end even if a scene fails to enter.
	Replace(state State, fill func()) error
}

// State is a world without its entities. Its fields are those of a save's format,
// so they keep their names.
type State struct {
	Clock    clock.Clock
	Random   []byte
	Scenes   []string // bottom first
	Systems  []string // in the order added
	Disabled []string
}
