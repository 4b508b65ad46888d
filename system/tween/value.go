package tween

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/transform"
)

// changes is a set of the things that a tween can change.
type changes uint8

const (
	moves changes = 1 << iota
	turns
	scales
	fades
)

func (s *Step) changes() (c changes) {
	if s.MoveTo != nil || s.MoveBy != (mgl64.Vec3{}) {
		c |= moves
	}
	if s.TurnTo != nil || s.TurnBy != (mgl64.Vec3{}) {
		c |= turns
	}
	if s.ScaleTo != nil || s.ScaleBy != nil {
		c |= scales
	}
	if s.FadeTo != nil {
		c |= fades
	}
	return c
}

// changes returns those of all steps, which need not be sound.
func (t *Tween) changes() (c changes) {
	for i := range t.Steps {
		c |= t.Steps[i].changes()
	}
	return c
}

// value is what a tween gives at a moment. In it a Scale of 0 is 0.
type value struct {
	transform.Transform
	// A level that started at x stands at kept*x + gained.
	kept, gained float64
}

func scaleOf(t *transform.Transform) mgl64.Vec3 {
	if t.Scale == (mgl64.Vec3{}) {
		return mgl64.Vec3{1, 1, 1}
	}
	return t.Scale
}

// reach sets v from only the steps, the start and the moment, so no error adds up over time.
func (v *value) reach(t *Tween, m moment) {
	v.Position, v.Rotation, v.Scale = t.State.Start.Position, t.State.Start.Rotation, scaleOf(&t.State.Start)
	v.kept, v.gained = 1, 0
	if m.plays > 0 {
		v.play(t.Steps, math.Inf(1))
	}
	if m.plays > 1 {
		v.repeat(t.Steps, m.plays-1)
	}
	v.play(t.Steps, m.at)
}

// repeat makes n more whole plays. After the first, each one changes as much as the next.
func (v *value) repeat(steps []Step, n float64) {
	next := *v
	next.play(steps, math.Inf(1))
	v.Translate(next.Position.Sub(v.Position).Mul(n))
	if next.Rotation != v.Rotation {
		axis, angle := affine.Between(v.Rotation, next.Rotation)
		v.Rotate(axis, angle*n)
	}
	for i, scale := range v.Scale {
		if scale != next.Scale[i] {
			v.Scale[i] *= math.Pow(next.Scale[i]/scale, n)
		}
	}
}

// play makes the changes of the steps up to some seconds into them.
func (v *value) play(steps []Step, at float64) {
	var line timeline
	for i := range steps {
		s := &steps[i]
		if share := s.share(at - line.place(s)); share != 0 {
			v.change(s, share)
		}
	}
}

func (v *value) change(s *Step, share float64) {
	if s.MoveTo != nil {
		v.Position = mixed(v.Position, *s.MoveTo, share)
	}
	for i := range v.Position {
		v.Position[i] += s.MoveBy[i] * share
	}
	if s.TurnTo != nil && share == 1 {
		v.Rotation = *s.TurnTo
	} else if s.TurnTo != nil {
		axis, angle := affine.Between(v.Rotation, *s.TurnTo)
		v.Rotate(axis, angle*share)
	}
	if s.TurnBy != (mgl64.Vec3{}) {
		v.Rotate(s.TurnBy, s.TurnBy.Len()*share)
	}
	if s.ScaleTo != nil {
		v.Scale = mixed(v.Scale, *s.ScaleTo, share)
	}
	if s.ScaleBy != nil {
		v.Scale = v.Scale.Mul(mix(1, *s.ScaleBy, share))
	}
	if s.FadeTo != nil {
		v.kept, v.gained = mix(v.kept, 0, share), mix(v.gained, *s.FadeTo, share)
	}
}

// mix gives exactly b for a share of 1, and exactly a if they are equal.
func mix(a, b, share float64) float64 {
	if share == 1 {
		return b
	}
	return a + (b-a)*share
}

func mixed(a, b mgl64.Vec3, share float64) mgl64.Vec3 {
	return mgl64.Vec3{mix(a[0], b[0], share), mix(a[1], b[1], share), mix(a[2], b[2], share)}
}
