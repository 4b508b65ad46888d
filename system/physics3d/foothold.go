package physics3d

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Foothold is what a [Character] carries from step to step. The zero Foothold is that of a new one.
type Foothold struct {
	// InParent is where it stood in its parent's space, and InGround the same in its ground's.
	InParent, InGround mgl64.Vec3
	// Heading is its parent's +X in the ground's space.
	Heading mgl64.Vec3
	// GroundMoved is how far the ground had just moved.
	GroundMoved mgl64.Vec3
}

// frame leads from an entity's space to the world's.
type frame struct {
	axes   mgl64.Mat3
	origin mgl64.Vec3
}

func frameOf(m *mgl64.Mat4) frame { return frame{m.Mat3(), m.Col(3).Vec3()} }

func (f *frame) toWorld(point mgl64.Vec3) mgl64.Vec3 { return f.axes.Mul3x1(point).Add(f.origin) }

// own takes a vector of the world into the frame. Unlike mgl64's inverse it works at any scale.
func (f *frame) own(v mgl64.Vec3) mgl64.Vec3 {
	x, y, z := f.axes.Cols()
	return mgl64.Vec3{v.Dot(y.Cross(z)), v.Dot(z.Cross(x)), v.Dot(x.Cross(y))}.Mul(1 / x.Dot(y.Cross(z)))
}

// footholdOn notes a place in the world. ground is nil in the air.
func footholdOn(ground, parent *frame, foot mgl64.Vec3) (hold Foothold) {
	hold.InParent = parent.own(foot.Sub(parent.origin))
	if ground != nil {
		hold.InGround, hold.Heading = ground.own(foot.Sub(ground.origin)), ground.own(parent.axes.Col(0))
	}
	return hold
}

// ride returns how the ground has moved and turned since a foothold was noted, beyond what the parent has
// done. The move is the world's, and the angle is about the parent's Y.
func ride(hold *Foothold, ground, parent *frame) (move mgl64.Vec3, angle float64) {
	foot := parent.toWorld(hold.InParent)
	move = ground.toWorld(hold.InGround).Sub(foot)
	if rounding := 1e-13 * (1 + foot.Len() + ground.origin.Len()); !(move.Len() > rounding && inRange(&move)) {
		move = mgl64.Vec3{}
	}
	heading := parent.own(ground.axes.Mul3x1(hold.Heading))
	if angle = math.Atan2(-heading[2], heading[0]); !(math.Abs(angle) > 1e-12) {
		angle = 0
	}
	return move, angle
}
