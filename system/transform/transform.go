package transform

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

// Transform is the component that places an entity relative to its parent, or to
// the world if it has none. It scales, then rotates, then moves. The zero
// Transform is the identity.
type Transform struct {
	Position mgl64.Vec3
	// Rotation need not have unit length. The zero Quat is no rotation.
	Rotation mgl64.Quat
	// Scale of 0, 0, 0 counts as 1, 1, 1. To shrink to nothing, use
	// [Transform.SetScale].
	Scale mgl64.Vec3
}

// At returns the transform of something that stands at x, y, z.
func At(x, y, z float64) Transform { return Transform{Position: mgl64.Vec3{x, y, z}} }

// FromMatrix returns the transform whose [Transform.Matrix] is m. A mirroring becomes a negative
// scale along X, and an axis of length 0 one too small to see. A shear or a perspective is lost.
func FromMatrix(m mgl64.Mat4) Transform { return split(m, mgl64.Vec3{1, 1, 1}) }

// split is [FromMatrix] with a scale that has the signs of like, as far as it can.
func split(m mgl64.Mat4, like mgl64.Vec3) Transform {
	rotation, scale := affine.Split(m.Mat3(), like)
	return Transform{Position: m.Col(3).Vec3(), Rotation: rotation, Scale: scale}
}

// Scaled returns a copy of t after [Transform.SetScale].
func (t Transform) Scaled(scale float64) Transform {
	t.SetScale(scale)
	return t
}

// Rotated returns a copy of t after [Transform.Rotate].
func (t Transform) Rotated(axis mgl64.Vec3, angle float64) Transform {
	t.Rotate(axis, angle)
	return t
}

// LookingAt returns a copy of t after [Transform.LookAt].
func (t Transform) LookingAt(target mgl64.Vec3) Transform {
	t.LookAt(target)
	return t
}

// Translate moves t along its parent's axes.
func (t *Transform) Translate(by mgl64.Vec3) { t.Position = t.Position.Add(by) }

// SetScale sets the same scale along all axes. A scale of 0 becomes one too small
// to see, so a thing that shrinks away does not spring back to full size.
func (t *Transform) SetScale(scale float64) {
	if scale == 0 {
		scale = affine.Vanishing
	}
	t.Scale = mgl64.Vec3{scale, scale, scale}
}

// Rotate turns t in place about an axis of its parent's space, counter-clockwise
// as seen from the tip of the axis. The axis may have any length; at 0 nothing turns.
func (t *Transform) Rotate(axis mgl64.Vec3, angle float64) {
	if length := axis.Len(); length != 0 {
		t.Rotation = mgl64.QuatRotate(angle, axis.Mul(1/length)).Mul(t.rotation())
	}
}

// RotateX is [Transform.Rotate] about +X.
func (t *Transform) RotateX(angle float64) { t.Rotate(mgl64.Vec3{1, 0, 0}, angle) }

// RotateY is [Transform.Rotate] about +Y.
func (t *Transform) RotateY(angle float64) { t.Rotate(mgl64.Vec3{0, 1, 0}, angle) }

// RotateZ is [Transform.Rotate] about +Z.
func (t *Transform) RotateZ(angle float64) { t.Rotate(mgl64.Vec3{0, 0, 1}, angle) }

// LookAt is [Transform.Face] toward a point in the parent's space.
func (t *Transform) LookAt(target mgl64.Vec3) { t.Face(target.Sub(t.Position)) }

// Face turns t so that [Transform.Forward] is the direction, and its top is as
// near to +Y as can be. A direction of length 0 changes nothing.
func (t *Transform) Face(direction mgl64.Vec3) {
	if direction == (mgl64.Vec3{}) {
		return
	}
	level, yaw := math.Hypot(direction[0], direction[2]), 0.0
	if level != 0 {
		yaw = math.Atan2(-direction[0], -direction[2])
	}
	t.Rotation = mgl64.QuatRotate(math.Atan2(direction[1], level), mgl64.Vec3{1, 0, 0})
	t.RotateY(yaw)
}

// TurnTowards is [Transform.Face], but turns the short way by at most an angle, such as a
// speed times dt. It reports whether t now faces that way, or the direction has length 0.
// One with a NaN, as normalizing such a direction gives, changes nothing.
func (t *Transform) TurnTowards(direction mgl64.Vec3, maxAngle float64) (facing bool) {
	goal := *t
	goal.Face(direction)
	axis, angle := affine.Between(t.Rotation, goal.Rotation)
	if facing = angle <= max(maxAngle, 0)+1e-12; facing {
		t.Rotation = goal.Rotation
	} else if maxAngle > 0 && !math.IsNaN(angle) {
		t.Rotate(axis, maxAngle)
	}
	return facing
}

// Forward returns t's own -Z, as a unit vector in its parent's space.
func (t Transform) Forward() mgl64.Vec3 { return t.rotation().Rotate(mgl64.Vec3{0, 0, -1}) }

// Right returns t's own +X, as a unit vector in its parent's space.
func (t Transform) Right() mgl64.Vec3 { return t.rotation().Rotate(mgl64.Vec3{1, 0, 0}) }

// Up returns t's own +Y, as a unit vector in its parent's space.
func (t Transform) Up() mgl64.Vec3 { return t.rotation().Rotate(mgl64.Vec3{0, 1, 0}) }

// Matrix returns the matrix that takes points from t's space to its parent's.
func (t Transform) Matrix() (m mgl64.Mat4) {
	affine.Set(&m, &t.Position, &t.Rotation, &t.Scale)
	return m
}

// rotation returns Rotation at unit length.
func (t Transform) rotation() mgl64.Quat { return affine.Unit(t.Rotation) }

// scale returns Scale with its default.
func (t Transform) scale() mgl64.Vec3 {
	if t.Scale == (mgl64.Vec3{}) {
		return mgl64.Vec3{1, 1, 1}
	}
	return t.Scale
}
