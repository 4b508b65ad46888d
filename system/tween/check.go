package tween

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
)

var errNoTime = errors.New("it loops, but takes no time; give a step some Seconds")

// outline is what a tween's steps come to.
type outline struct {
	changes changes
	sudden  bool    // a step may change the entity at a stroke
	length  float64 // of one pass through them
}

// outline fails if t cannot be played.
func (t *Tween) outline() (o outline, err error) {
	var line timeline
	for i := range t.Steps {
		s := &t.Steps[i]
		if err := s.check(); err != nil {
			return o, fmt.Errorf("in Steps[%d], %w", i, err)
		}
		line.place(s)
		o.changes, o.sudden = o.changes|s.changes(), o.sudden || s.From || s.Seconds == 0
	}
	switch o.length = line.end; {
	case t.Loop && len(t.Steps) > 0 && o.length+t.Rest <= slack:
		err = errNoTime
	case !finite(t.Time):
		err = notFinite("Time")
	case !finite(sum(&t.Spin)):
		err = notFinite("Spin")
	case !notNegative(t.Delay):
		err = negative("Delay")
	case !notNegative(t.Rest):
		err = negative("Rest")
	case t.Repeat < 0:
		err = negative("Repeat")
	}
	return o, err
}

func (s *Step) check() error {
	switch {
	case s.Ease > InOutBounce:
		return fmt.Errorf("there is no %v", s.Ease)
	case !notNegative(s.Seconds):
		return negative("Seconds")
	case !notNegative(s.Delay):
		return negative("Delay")
	case s.MoveTo != nil && !finite(sum(s.MoveTo)):
		return notFinite("MoveTo")
	case !finite(sum(&s.MoveBy)):
		return notFinite("MoveBy")
	case s.TurnTo != nil && !finite(s.TurnTo.W+sum(&s.TurnTo.V)):
		return notFinite("TurnTo")
	case !finite(sum(&s.TurnBy)):
		return notFinite("TurnBy")
	case s.ScaleTo != nil && !finite(sum(s.ScaleTo)):
		return notFinite("ScaleTo")
	case s.ScaleBy != nil && !finite(*s.ScaleBy):
		return notFinite("ScaleBy")
	case s.FadeTo != nil && !finite(*s.FadeTo):
		return notFinite("FadeTo")
	}
	return nil
}

// check fails if what t changes of e is not finite. That would pass into t's State, and
// come back after the game had mended it.
func (c *targets) check(e entity.Entity, t *Tween, o outline) error {
	if t.places(o) {
		if p := c.placeOf(e, &transform.Transform{}); !finite(sum(&p.Position) + p.Rotation.W + sum(&p.Rotation.V) + sum(&p.Scale)) {
			return notFinite("the entity's Transform or Anchor")
		}
	}
	if !t.State.Begun && o.changes&fades != 0 {
		for _, level := range c.levels(e) {
			if !finite(level) {
				return notFinite("the entity's Transparency or Intensity")
			}
		}
	}
	return nil
}

// places reports whether t moves, turns or scales its entity.
func (t *Tween) places(o outline) bool { return o.changes&^fades != 0 || t.Spin != mgl64.Vec3{} }

func finite(x float64) bool      { return x*0 == 0 }
func notNegative(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }

// notFinite and negative hold the name of a field.
type (
	notFinite string
	negative  string
)

func (field notFinite) Error() string { return string(field) + " holds a NaN or an infinity" }
func (field negative) Error() string  { return string(field) + " must be a finite number, 0 or more" }

// sum is finite if all of v is.
func sum(v *mgl64.Vec3) float64 { return v[0] + v[1] + v[2] }
