// Package bridge is what saves, recordings and the stock plugins need of a world's
// insides, which package world does not export.
package bridge

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/clock"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/renderer"
)

// Of returns the inside of a *world.World, which this package cannot import.
// Package world sets it, once.
var Of func(w any) Host

// FrameListener gets a frame's dt, as given to Update, and its input, before any
// system has run. The events are good only during the call.
type FrameListener func(dt float64, events []renderer.Event)

// Host is a world, seen from inside.
type Host interface {
	// Listen sets the world's one frame listener; nil is none.
	Listen(listener FrameListener)
	// Seed returns the world's seed. ok is false once a number has been drawn.
	Seed() (seed uint64, ok bool)
	// WatchStats keeps the statistics on while watching is true, whatever
	// SetStatsEnabled says.
	WatchStats(watching bool)

	// AtRest runs fn now if the world is at rest. Otherwise fn waits for the end of
	// the frame and for the changes of scene, and its error is reported.
	AtRest(fn func() error) error
	// Keep adds the variable that state points at to saves, until the owner of the
	// running code ends.
	Keep(name string, state any, opts ...entity.RegisterOption) error
	// Kept returns what Keep has added.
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

// State is a world without its entities.
type State struct {
	Clock    clock.Clock
	Random   []byte
	Scenes   []string // bottom first
	Systems  []string // in the order added
	Disabled []string
}
