package tween

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Tween is the component that moves, turns, scales and fades its entity over time, starting from
// what the entity is when it begins. Make one with [MoveBy] and the like. Adding another replaces
// it, and goes on from where the entity then is. One that has ended stays, and does nothing.
type Tween struct {
	// Steps play in turn. The plugin never writes to them, so many tweens may share them.
	Steps []Step `json:",omitempty"`
	// Spin turns the entity without end, whatever the steps do. It points along an axis of the
	// parent's space, and its length is in radians a second.
	Spin mgl64.Vec3 `json:",omitzero"`

	// Delay is the seconds before the first play of the steps.
	Delay float64 `json:",omitempty"`
	// Repeat is how many more times they play, and Loop has them play for ever. Each play starts
	// from where the last one ended.
	Repeat int  `json:",omitempty"`
	Loop   bool `json:",omitempty"`
	// Yoyo has each play go through the steps, and back through them to the start.
	Yoyo bool `json:",omitempty"`
	// Rest is the seconds between two plays, and at the far end of a Yoyo.
	Rest float64 `json:",omitempty"`
	// DestroyAtEnd destroys the entity after [Ended], unless a listener has replaced the tween.
	DestroyAtEnd bool `json:",omitempty"`
	// Unpausable has it go on while the world is paused, as for a menu. It then advances in
	// OnUpdate, not in fixed steps.
	Unpausable bool `json:",omitempty"`

	// Paused keeps Time from advancing, and stops Spin.
	Paused bool `json:",omitempty"`
	// Backward has Time run back to 0, and end there, as for a door that closes again.
	Backward bool `json:",omitempty"`
	// Time is how far it has played, in seconds. Set it to seek, or to 0 to play again.
	Time float64 `json:",omitempty"`
	// State is kept by the plugin. Clear it, and Time, to begin anew from where the entity is.
	State State `json:",omitzero"`
}

// Step is a change that takes some time. It makes all the changes that it names; with none it waits.
// Places, axes and rotations are in the parent's space, as those of a Transform are.
type Step struct {
	// MoveTo and MoveBy change the Position. On an entity that has no Transform, they change the
	// Anchor.Offset of a render.Text or Rect that is pinned to the screen.
	MoveTo *mgl64.Vec3 `json:",omitempty"`
	MoveBy mgl64.Vec3  `json:",omitzero"`
	// TurnTo goes the short way to a Rotation.
	TurnTo *mgl64.Quat `json:",omitempty"`
	// TurnBy points along an axis, and its length is the angle, which may be many turns.
	TurnBy mgl64.Vec3 `json:",omitzero"`
	// ScaleTo and ScaleBy set and multiply the Scale. In both, 0 shrinks to nothing.
	ScaleTo *mgl64.Vec3 `json:",omitempty"`
	ScaleBy *float64    `json:",omitempty"`
	// FadeTo is the opacity, from 0 to 1, of the entity's mesh, model, sprite, text and
	// rectangle, and the Intensity of its light.
	FadeTo *float64 `json:",omitempty"`

	// Seconds is how long it takes. At 0 it happens at once.
	Seconds float64 `json:",omitempty"`
	Ease    Ease    `json:",omitempty"`
	// From swaps its ends: the entity has the change from the start, and the step takes it away.
	From bool `json:",omitempty"`
	// Together has it start with the step before. Otherwise it waits for all before it to end.
	Together bool `json:",omitempty"`
	// Delay has it start that many seconds later.
	Delay float64 `json:",omitempty"`
}

// Ended reports whether t stands at the end that it has played to.
func (t *Tween) Ended() bool { return t.State.Ended && t.Time == t.State.Shown }

// State is what a [Tween] that has begun remembers. A game asks [Tween.Ended].
type State struct {
	// Begun says that the tween has been played or sought in, and Ended that this came to its end.
	Begun, Ended bool
	// Shown is the Time that the entity was last set to.
	Shown float64
	// Start is what the steps start from, and Last is what they last gave. If other code has moved
	// or turned the entity since, Start goes along.
	Start, Last transform.Transform
	// Levels is what the fades start from, for each kind of component that can fade.
	Levels [8]float64
}

// Ended is emitted with the entity whose [Tween] has just played to its end, where it now stands
// exactly: in a fixed step, or in OnUpdate if it is Unpausable. One that loops, or has no steps, never ends.
var Ended = eventbus.NewTopic[entity.ID]("tween.ended")
