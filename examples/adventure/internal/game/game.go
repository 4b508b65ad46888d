// Package game is the rules of the adventure. All of its state is in the components of this file,
// so saving and rewinding need no help from the rest.
package game

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/art"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// Hero is the player's character. Its entity is named "Hero".
type Hero struct {
	// Home is where it comes back to: beside the last fire that it lit.
	Home   mgl64.Vec3
	HasKey bool
	Falls  int
}

// Guard walks a route, and chases a hero whom it has seen for long enough.
type Guard struct {
	Route []mgl64.Vec3
	Next  int
	// It chases no farther than Reach from its Post.
	Post  mgl64.Vec3
	Reach float64
	// Alert goes from 0 to 1, where Chasing begins. That ends at 0.
	Alert    float64
	Chasing  bool
	LastSeen mgl64.Vec3
	// Eyes has the mesh that shows its mood.
	Eyes entity.ID
}

// Key is a sensor that the hero picks up.
type Key struct{}

// Lock is a sensor that starts its door's tween for a hero who has the key.
type Lock struct{ Door entity.ID }

// Brazier is a sensor whose Flame is inactive until the hero comes by. Lighting the Beacon wins.
type Brazier struct {
	Flame  entity.ID
	Beacon bool
}

// onGround is the level's shorthand for a Transform on the land.
type onGround struct {
	At                mgl64.Vec2
	Lift, Turn, Scale float64
}

func (g onGround) expand() ([]any, error) {
	t := transform.At(g.At[0], art.Height(g.At[0], g.At[1])+g.Lift, g.At[1])
	return []any{t.Rotated(up, g.Turn).Scaled(g.Scale)}, nil
}

var up = mgl64.Vec3{0, 1, 0}

var controls = input.Bindings{
	"jump":   {renderer.KeySpace, renderer.PadSouth},
	"run":    {renderer.KeyLeftShift, renderer.KeyRightShift, renderer.PadRightTrigger},
	"rewind": {renderer.KeyR, renderer.PadLeftTrigger},
	"pause":  {renderer.KeyEscape, renderer.KeyP, renderer.PadStart},
	"save":   {renderer.KeyF5},
	"load":   {renderer.KeyF9},
}

// Plugin mounts the stock plugins that the rules need, and registers the components.
func Plugin() world.Plugin {
	return world.Plugin{
		Name: "adventure",
		Requires: []world.Plugin{
			input.Plugin(input.PadMoves(), controls), physics3d.Plugin(physics3d.WithGravity(up.Mul(-20))),
			tween.Plugin(), particles.Plugin(), audio.Plugin(), ui.Plugin(),
		},
		Mount: func(w *world.World) error {
			s := w.Store()
			return errors.Join(
				entity.Register(s, "Hero", Hero{}), entity.Register(s, "Guard", Guard{}),
				entity.Register(s, "Key", Key{}), entity.Register(s, "Lock", Lock{}), entity.Register(s, "Brazier", Brazier{}),
				entity.Register(s, "OnGround", onGround{Scale: 1}, entity.Shorthand(onGround.expand)),
			)
		},
	}
}
