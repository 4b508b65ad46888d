// Package builtin adds the systems of the plugins that every drawing program has.
//
// To find a misspelt hook, [world.World.AddSystem] lists a system's methods, and that keeps the
// linker from dropping any exported method of the program. These systems are checked by this
// package's test instead, so a program pays for the advice only if it adds a system itself.
package builtin

import (
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/world"
)

// Add is [world.World.AddSystem] without the warnings about hooks and queries.
func Add(w *world.World, sys world.System, opts ...world.SystemOption) error {
	adder, _ := bridge.Of(w).(bridge.Adder[world.System, world.SystemOption])
	return adder.AddUnadvised(sys, opts)
}
