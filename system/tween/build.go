package tween

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

func single(step Step, seconds float64, ease Ease) Tween {
	step.Seconds, step.Ease = seconds, ease
	return Tween{Steps: []Step{step}}
}

// MoveTo returns a tween that moves its entity to a position in its parent's space.
func MoveTo(position mgl64.Vec3, seconds float64, ease Ease) Tween {
	return single(Step{MoveTo: &position}, seconds, ease)
}

// MoveBy returns a tween that moves its entity along its parent's axes.
func MoveBy(offset mgl64.Vec3, seconds float64, ease Ease) Tween {
	return single(Step{MoveBy: offset}, seconds, ease)
}

// TurnTo returns a tween that turns its entity the short way to a rotation.
func TurnTo(rotation mgl64.Quat, seconds float64, ease Ease) Tween {
	return single(Step{TurnTo: &rotation}, seconds, ease)
}

// TurnBy returns a tween that turns its entity as Transform.Rotate does, by any number of turns.
func TurnBy(axis mgl64.Vec3, angle, seconds float64, ease Ease) Tween {
	return single(Step{TurnBy: along(axis, angle)}, seconds, ease)
}

// ScaleTo returns a tween that gives its entity a scale.
func ScaleTo(scale mgl64.Vec3, seconds float64, ease Ease) Tween {
	return single(Step{ScaleTo: &scale}, seconds, ease)
}

// ScaleBy returns a tween that multiplies its entity's scale. A factor of 0 shrinks it away.
func ScaleBy(factor, seconds float64, ease Ease) Tween {
	return single(Step{ScaleBy: &factor}, seconds, ease)
}

// FadeTo returns a tween that gives its entity an opacity, from 0 to 1, and its light that Intensity.
func FadeTo(opacity, seconds float64, ease Ease) Tween {
	return single(Step{FadeTo: &opacity}, seconds, ease)
}

// Wait returns a tween that only takes time.
func Wait(seconds float64) Tween { return single(Step{}, seconds, Linear) }

// Spin returns a tween that turns its entity about an axis without end, at a speed in radians a second.
func Spin(axis mgl64.Vec3, speed float64) Tween { return Tween{Spin: along(axis, speed)} }

func along(axis mgl64.Vec3, length float64) mgl64.Vec3 {
	if axis == (mgl64.Vec3{}) {
		return axis
	}
	return axis.Normalize().Mul(length)
}

// Then returns t with the steps of next after its own. It panics if either repeats or goes back, or
// if next has another setting that can hold only for a whole tween.
func (t Tween) Then(next Tween) Tween {
	if t.Repeat != 0 || t.Loop || t.Yoyo {
		panic("tween: Then follows Repeated, Looped or AndBack, which would hold for the next steps too; call that " +
			"last, or spell out the way back as a step, or add the next tween when this one has Ended")
	}
	next.mustBePart("Then")
	if next.Spin != (mgl64.Vec3{}) {
		panic("tween: Then got a Spin, which has no start or end; join it with With, or use TurnBy")
	}
	if next.Delay != 0 {
		t.Steps = slices.Concat(t.Steps, Wait(next.Delay).Steps)
	}
	t.Steps = slices.Concat(t.Steps, next.Steps)
	return t
}

// With returns t with the steps of other playing from the start of its last step, and with
// other's Spin. The Delay of t holds for the steps of both. It panics if other has a setting that
// can hold only for a whole tween, unless t is only a [Spin].
func (t Tween) With(other Tween) Tween {
	if len(t.Steps) == 0 && t.isPart() {
		t, other = other.Delayed(t.Delay+other.Delay), t
	}
	other.mustBePart("With")
	t.Spin, t.Steps = t.Spin.Add(other.Spin), slices.Clip(t.Steps)
	var line timeline
	for _, step := range other.Steps {
		step.Delay, step.Together = other.Delay+line.place(&step), true
		t.Steps = append(t.Steps, step)
	}
	return t
}

func (t *Tween) isPart() bool {
	return t.Repeat == 0 && t.Rest == 0 && !t.Loop && !t.Yoyo && !t.DestroyAtEnd && !t.Unpausable && !t.Paused && !t.Backward
}

func (t *Tween) mustBePart(caller string) {
	if !t.isPart() {
		panic("tween: " + caller + " got a tween with a setting that holds only for a whole one; call AndBack, Looped " +
			"and the like on the result, or give that tween to a parent or a child of the entity")
	}
}

// From returns t with the ends of each step swapped, so that its entity arrives at what it is
// now. FadeTo(0, 1, Linear).From() fades in.
func (t Tween) From() Tween {
	t.Steps = slices.Clone(t.Steps)
	for i := range t.Steps {
		t.Steps[i].From = true
	}
	return t
}

// Delayed returns t with that Delay.
func (t Tween) Delayed(seconds float64) Tween {
	t.Delay = seconds
	return t
}

// Repeated returns a t that plays that many more times.
func (t Tween) Repeated(times int) Tween {
	t.Repeat = times
	return t
}

// Looped returns a t that plays for ever.
func (t Tween) Looped() Tween {
	t.Loop = true
	return t
}

// AndBack returns t with Yoyo, so that each play goes there and back.
func (t Tween) AndBack() Tween {
	t.Yoyo = true
	return t
}

// Resting returns a t that waits between its plays, and before it goes back.
func (t Tween) Resting(seconds float64) Tween {
	t.Rest = seconds
	return t
}

// ThenDestroy returns a t that ends by destroying its entity.
func (t Tween) ThenDestroy() Tween {
	t.DestroyAtEnd = true
	return t
}

// EvenPaused returns a t that is Unpausable.
func (t Tween) EvenPaused() Tween {
	t.Unpausable = true
	return t
}
