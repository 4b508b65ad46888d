package input

import (
	"errors"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// MoverSystem names the system that moves each [Mover] in OnUpdate. Its
// priority is -100, so it runs before a game's systems unless they say [world.Before].
const MoverSystem = "input.Mover"

// The actions that [Plugin] always has. They are bound to WASD and the arrows until
// they are bound to something else.
const (
	MoveForward = "move.forward"
	MoveBack    = "move.back"
	MoveLeft    = "move.left"
	MoveRight   = "move.right"
)

// Bindings gives the keys of each action. It survives encoding/json, with keys by
// name, so it can be a player's settings file.
type Bindings map[string][]renderer.Key

func keyMoves() Bindings {
	return Bindings{
		MoveForward: {renderer.KeyW, renderer.KeyArrowUp},
		MoveBack:    {renderer.KeyS, renderer.KeyArrowDown},
		MoveLeft:    {renderer.KeyA, renderer.KeyArrowLeft},
		MoveRight:   {renderer.KeyD, renderer.KeyArrowRight},
	}
}

// PadMoves returns bindings for [Plugin] that give the four stock moves a gamepad's left
// stick and cross, beside WASD and the arrows.
func PadMoves() Bindings {
	moves := keyMoves()
	moves[MoveForward] = append(moves[MoveForward], renderer.PadLeftStickUp, renderer.PadUp)
	moves[MoveBack] = append(moves[MoveBack], renderer.PadLeftStickDown, renderer.PadDown)
	moves[MoveLeft] = append(moves[MoveLeft], renderer.PadLeftStickLeft, renderer.PadLeft)
	moves[MoveRight] = append(moves[MoveRight], renderer.PadLeftStickRight, renderer.PadRight)
	return moves
}

// Plugin returns the plugin "input", which provides [*Actions] with the bindings
// and adds [MoverSystem]. Of two bindings of one action the later counts, so a
// player's can follow the game's. A world mounts it once, so give it all bindings in
// one call, or use [Actions.Bind]. It requires [transform.Plugin].
func Plugin(bindings ...Bindings) world.Plugin {
	plugin := world.Plugin{Name: "input", Requires: []world.Plugin{transform.Plugin()}, Mount: func(w *world.World) error {
		if err := register(w.Store()); err != nil {
			return err
		}
		actions := &Actions{input: w.Input(), all: w.Input(), table: &table{keyMoves()}}
		for _, set := range bindings {
			for action, keys := range set {
				actions.Bind(action, keys...)
			}
		}
		if err := errors.Join(world.Provide(w, actions), save.Keep(w, "input.Actions.table", actions.table, save.NotSaved())); err != nil {
			return err
		}
		return w.AddSystem(&mover{actions: actions}, world.Named(MoverSystem), world.Priority(-100))
	}}
	if len(bindings) > 0 {
		plugin.Settings = bindings
	}
	return plugin
}
