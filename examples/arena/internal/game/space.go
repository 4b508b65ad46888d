package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Up is the axis that fighters turn about.
var Up = mgl64.Vec3{0, 1, 0}

// Position returns where an entity with no parent stands.
func Position(e entity.Entity) mgl64.Vec3 {
	return entity.Get[transform.Transform](e).Position
}

// Toward returns the unit direction and the distance from one place to another.
// From a place to itself the direction is +X, so that things can always be parted.
func Toward(from, to mgl64.Vec3) (direction mgl64.Vec3, distance float64) {
	gap := to.Sub(from)
	if distance = gap.Len(); distance == 0 {
		return mgl64.Vec3{1, 0, 0}, 0
	}
	return gap.Mul(1 / distance), distance
}

// Touching reports whether the bodies of two entities overlap.
func Touching(a, b entity.Entity) bool {
	return Position(a).Sub(Position(b)).Len() < entity.Get[Body](a).Radius+entity.Get[Body](b).Radius
}

// Around returns the place at an angle and a distance from the middle of the arena.
func Around(angle, distance float64) mgl64.Vec3 {
	return mgl64.Vec3{math.Cos(angle), 0, math.Sin(angle)}.Mul(distance)
}

// Ease returns from, moved a share of the way to to.
func Ease(from, to mgl64.Vec3, share float64) mgl64.Vec3 {
	return from.Add(to.Sub(from).Mul(min(share, 1)))
}
