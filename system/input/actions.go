package input

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Actions is the service that reads named actions. "Just" means what it does in
// [world.Input], so a fixed-step system sees each press exactly once.
//
// Asking about an action that was never bound is misuse, and panics.
type Actions struct {
	input source
	all   *world.Input
	table *table
}

// table holds the bindings. An edit replaces Keys, so a snapshot need not copy them, and they go
// into no checksum: players have their own.
type table struct {
	Keys Bindings `orrery:"shared"`
}

// source is a [world.Input], or one [world.Pad] of it.
type source interface {
	Held(renderer.Key) bool
	JustPressed(renderer.Key) bool
	JustReleased(renderer.Key) bool
	Value(renderer.Key) float64
}

// ForPad returns the actions of one of several players: they come from the gamepad of this
// index alone, and not from the keyboard or the mouse. The bindings are shared with a. The
// result stays good while pads come and go, so keep it.
func (a *Actions) ForPad(index int) *Actions {
	return &Actions{input: a.all.Pad(index), all: a.all, table: a.table}
}

// Bind makes an action, or replaces its keys, at once. With no keys the action
// exists but never happens. One key may serve several actions.
func (a *Actions) Bind(action string, keys ...renderer.Key) {
	if old, known := a.table.Keys[action]; known && slices.Equal(old, keys) {
		return
	}
	a.table.Keys = maps.Clone(a.table.Keys)
	a.table.Keys[action] = slices.Clone(keys)
}

// Bindings returns a copy of all bindings, for a settings screen or file.
func (a *Actions) Bindings() Bindings {
	all := make(Bindings, len(a.table.Keys))
	for action, keys := range a.table.Keys {
		all[action] = slices.Clone(keys)
	}
	return all
}

// Held reports whether any of the action's keys is down.
func (a *Actions) Held(action string) bool {
	return slices.ContainsFunc(a.keysOf(action), a.input.Held)
}

// JustPressed reports whether the action has just begun. Pressing a second of its
// keys while one is held does not begin it again.
func (a *Actions) JustPressed(action string) bool {
	keys := a.keysOf(action)
	return slices.ContainsFunc(keys, a.input.JustPressed) && !slices.ContainsFunc(keys, a.heldThroughout)
}

// JustReleased reports whether the action has just ended: the last of its keys came up.
func (a *Actions) JustReleased(action string) bool {
	keys := a.keysOf(action)
	return slices.ContainsFunc(keys, a.input.JustReleased) && !slices.ContainsFunc(keys, a.heldThroughout)
}

// Axis returns -1 while negative is held, 1 while positive is, and 0 for both or neither.
func (a *Actions) Axis(negative, positive string) (value float64) {
	if a.Held(negative) {
		value--
	}
	if a.Held(positive) {
		value++
	}
	return value
}

// Vector returns two axes as one direction of length 1, or 0 at rest, so that
// going diagonally is no faster.
func (a *Actions) Vector(negativeX, positiveX, negativeY, positiveY string) mgl64.Vec2 {
	v := mgl64.Vec2{a.Axis(negativeX, positiveX), a.Axis(negativeY, positiveY)}
	if v == (mgl64.Vec2{}) {
		return v
	}
	return v.Normalize()
}

// Move returns the four stock actions as a direction along the ground, of length
// 1 or 0. [MoveForward] is -Z and [MoveRight] is +X.
func (a *Actions) Move() mgl64.Vec3 {
	v := a.Vector(MoveLeft, MoveRight, MoveForward, MoveBack)
	return mgl64.Vec3{v[0], 0, v[1]}
}

func (a *Actions) heldThroughout(key renderer.Key) bool {
	return a.input.Held(key) && !a.input.JustPressed(key)
}

func (a *Actions) keysOf(action string) []renderer.Key {
	keys, ok := a.table.Keys[action]
	if !ok {
		panic(fmt.Sprintf("input: there is no action %q; use one of %q, or bind it with input.Plugin or Actions.Bind",
			action, slices.Sorted(maps.Keys(a.table.Keys))))
	}
	return keys
}
