package physics2d_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
)

func rubber(bounce float64) collider {
	return collider{Shape: physics2d.Circle, Diameter: 1, Bounce: bounce, Frictionless: true}
}

func TestAWeightlessBallBouncesAtAnySpeedAndAngle(t *testing.T) {
	for _, gravity := range []vec{{0, -g}, {}, {70, 30}} {
		for angle := 0.0; angle < 6; angle += math.Pi / 4 {
			for _, speed := range []float64{0.001, 0.3, 5} {
				l, turn := newLab(t, physics2d.WithGravity(gravity)), mgl64.Rotate2D(angle)
				l.Spawn(transform.At(0, 0, 0).Rotated(zAxis, angle), collider{Width: 100, Height: 1, Offset: vec{0, 1 + speed/7}})
				e := l.Spawn(body{NoGravity: true, Velocity: turn.Mul2x1(vec{4, speed})}, rubber(1))

				l.Step(30)

				near(t, turn.Mul2x1(vec{4, -speed}), l.Velocity(e), 1e-9)
			}
		}
	}
}

func TestOnlyWhatPressesTwoTogetherKeepsThemFromBouncing(t *testing.T) {
	for name, meet := range map[string]func(*lab) entity.Entity{
		"falling past a wall": func(l *lab) entity.Entity {
			l.at(1.01, 0, collider{Width: 1, Height: 100})
			return l.Spawn(body{Velocity: vec{0.1, 0}}, rubber(1))
		},
		"sliding into a wall": func(l *lab) entity.Entity {
			l.floor()
			l.at(1.01, 0, collider{Width: 1, Height: 100})
			return l.at(0, 0.499, body{Velocity: vec{0.1, 0}}, rubber(1))
		},
		"sliding into a ball": func(l *lab) entity.Entity {
			l.floor()
			l.at(1.01, 0.499, body{Velocity: vec{-0.1, 0}}, rubber(0))
			return l.at(0, 0.499, body{Velocity: vec{0.1, 0}}, rubber(1))
		},
		"falling together": func(l *lab) entity.Entity {
			l.at(1.01, 0, body{Velocity: vec{-0.1, 0}}, rubber(0))
			return l.Spawn(body{Velocity: vec{0.1, 0}}, rubber(1))
		},
	} {
		l := newLab(t)
		e := meet(l)

		l.Step(30)

		assert.InDelta(t, -0.1, l.Velocity(e).X(), 1e-6, name)
	}
}

func TestBallsThatFallOneAboveTheOtherBounceApart(t *testing.T) {
	l := newLab(t)
	upper, lower := l.at(0, 1.01, body{Velocity: vec{0, -0.1}}, rubber(1)), l.Spawn(body{}, rubber(1))

	l.Step(30)

	near(t, vec{0, 0.1}, l.Velocity(upper).Sub(l.Velocity(lower)), 1e-9)
}

func TestABallThatAForceHoldsUpBouncesOffTheFloor(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.at(0, 0.52, body{Mass: 2, Velocity: vec{0, -0.1}}, rubber(1))

	for range 30 {
		l.ApplyForce(e, vec{0, 2 * g})
		l.Step(1)
	}

	near(t, vec{0, 0.1}, l.Velocity(e), 1e-9)
}

func TestAKickDoesNotSwallowABounce(t *testing.T) {
	l := newLab(t, weightless)
	l.floor()
	e := l.at(0, 0.51, body{Velocity: vec{0, -1}, Force: vec{0, -500}}, rubber(1))

	l.Step(10)

	near(t, vec{0, 1}, l.Velocity(e), 1e-9)
}

func TestBouncyBodiesComeToRestUnderGravityOrAForce(t *testing.T) {
	for name, c := range map[string]struct {
		gravity, force vec
		floating       int // how many at the bottom have NoGravity
	}{
		"gravity":      {gravity: vec{0, -g}},
		"sideways too": {gravity: vec{4, -g}},
		"a force":      {force: vec{0, -g}},
		"both":         {gravity: vec{0, -g}, force: vec{0, -3 * g}},
		"under a load": {gravity: vec{0, -g}, floating: 2},
	} {
		for _, bounce := range []float64{0.3, 0.8} {
			for _, count := range []int{1, 4} {
				l := newLab(t, physics2d.WithGravity(c.gravity))
				l.floor()
				l.at(1, 0, collider{Width: 1, Height: 100})
				var stack []entity.Entity
				for i := range count {
					stack = append(stack, l.at(0, 1+1.5*float64(i), body{NoGravity: i < c.floating}, rubber(bounce)))
				}
				l.at(-1, 0, collider{Width: 1, Height: 100})

				for range 1200 {
					for _, e := range stack {
						l.ApplyForce(e, c.force)
					}
					l.Step(1)
				}

				for _, e := range stack {
					assert.Less(t, l.Velocity(e).Len(), 1e-4, "%s, %d with a Bounce of %v", name, count, bounce)
				}
			}
		}
	}
}
