package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
)

// Follow is the component for a camera that keeps an entity in the middle of the
// screen, from a fixed side. If the entity goes, the camera stays where it is. For
// a camera that turns with an entity, make a [Camera] its child.
//
// It is a camera by itself; add a [Camera] for a lens or a priority.
type Follow struct {
	Target entity.ID
	// TargetOffset is added to Target's place in the world.
	TargetOffset mgl64.Vec3
	// Offset is where the camera stands, from Center. Default 0, 6, 10.
	Offset mgl64.Vec3
	// Lag softens the motion: it is about how many seconds the camera trails by.
	Lag float64

	// Center is the point in the middle of the screen, which the camera moves.
	Center mgl64.Vec3
	// Started is set by the camera's first frame, which has no lag. Clear it to cut
	// straight to Target again.
	Started bool
}

func (f *Follow) move(s *cameras) {
	if target := s.World().Entity(f.Target); target.Alive() {
		f.Center = s.chase(f.Center, s.poses.Position(target).Add(f.TargetOffset), f.Started, f.Lag)
	}
	f.Started = true
}

func (f *Follow) aim(view *renderer.Camera) {
	view.Position, view.Target = f.Center.Add(cmp.Or(f.Offset, mgl64.Vec3{0, 6, 10})), f.Center
}

// chase moves toward a goal at a pace that does not depend on the frame rate. It
// settles on the goal, so that a camera at rest is not sent again, and it recovers
// from a NaN.
func (s *cameras) chase(from, goal mgl64.Vec3, glide bool, lag float64) mgl64.Vec3 {
	if glide && lag > 0 && s.still.now() {
		return from
	}
	if gap := from.Sub(goal); glide && lag > 0 && gap.Len() > 1e-6 && finite(gap.Len()) {
		return goal.Add(gap.Mul(math.Exp(-s.dt / lag)))
	}
	return goal
}
