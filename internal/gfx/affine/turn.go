package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Unit returns q at unit length. The zero Quat is no rotation.
func Unit(q mgl64.Quat) mgl64.Quat {
	length := q.Len()
	if length == 0 {
		return mgl64.QuatIdent()
	}
	return q.Scale(1 / length)
}

// Between returns the shortest turn that leads from one rotation to another, about an axis of
// the space that they are in. If they are the same, the axis is zero.
func Between(from, to mgl64.Quat) (axis mgl64.Vec3, angle float64) {
	turn := Unit(to).Mul(Unit(from).Conjugate())
	if turn.W < 0 {
		turn = turn.Scale(-1)
	}
	return turn.V, 2 * math.Atan2(turn.V.Len(), turn.W)
}
