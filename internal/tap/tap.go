// Package tap lets world/replay see what drives a world, which package world does
// not export.
package tap

import "github.com/orrery-ecs/orrery/renderer"

// Listener gets a frame's dt, as given to Update, and its input, before any system
// has run. The events are good only during the call.
type Listener func(dt float64, events []renderer.Event)

// Package world sets these as it loads. Their argument is a *world.World, which
// this package cannot import.
var (
	// Listen sets the world's one listener; nil is none.
	Listen func(world any, listener Listener)
	// Seed returns the world's seed. ok is false once a number has been drawn.
	Seed func(world any) (seed uint64, ok bool)
)
