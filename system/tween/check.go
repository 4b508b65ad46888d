package tween

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

var errNoTime = errors.New("it loops, but takes no time; give a step some Seconds")

// outline is what a tween's steps come to.
type outline struct {
	changes changes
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
		o.changes |= s.changes()
	}
	if o.length = line.end; t.Loop && len(t.Steps) > 0 && o.length+t.Rest <= slack {
		return o, errNoTime
	}
	return o, cmp.Or(
		finite("Time", t.Time), finite("Spin", sum(&t.Spin)),
		notNegative("Delay", t.Delay), notNegative("Rest", t.Rest), notNegative("Repeat", float64(t.Repeat)),
	)
}

func (s *Step) check() error {
	if s.Ease > InOutBounce {
		return fmt.Errorf("there is no %v", s.Ease)
	}
	var turnTo float64
	if s.TurnTo != nil {
		turnTo = s.TurnTo.W + sum(&s.TurnTo.V)
	}
	return cmp.Or(
		notNegative("Seconds", s.Seconds), notNegative("Delay", s.Delay),
		finite("MoveTo", sum(s.MoveTo)), finite("MoveBy", sum(&s.MoveBy)),
		finite("TurnTo", turnTo), finite("TurnBy", sum(&s.TurnBy)),
		finite("ScaleTo", sum(s.ScaleTo)), finite("ScaleBy", orZero(s.ScaleBy)), finite("FadeTo", orZero(s.FadeTo)),
	)
}

func finite(field string, x float64) error {
	if x*0 != 0 {
		return notFinite(field)
	}
	return nil
}

func notNegative(field string, x float64) error {
	if x >= 0 && x <= math.MaxFloat64 {
		return nil
	}
	return negative(field)
}

// notFinite and negative hold the name of a field. Unlike a call of fmt.Errorf they let the checks inline.
type (
	notFinite string
	negative  string
)

func (field notFinite) Error() string { return string(field) + " holds a NaN or an infinity" }
func (field negative) Error() string  { return string(field) + " must be a finite number, 0 or more" }

// sum is finite if all of v is.
func sum(v *mgl64.Vec3) float64 {
	if v == nil {
		return 0
	}
	return v[0] + v[1] + v[2]
}

func orZero(x *float64) float64 {
	if x == nil {
		return 0
	}
	return *x
}
