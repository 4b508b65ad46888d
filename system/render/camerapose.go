package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// CameraPose returns where the camera that counts stands in the world, and how it is turned: Forward
// leads into the screen, and Right along it.
//
// It goes by the components as they stand, with no interpolation, so the rules of a game may use it: it is
// the same in a simulated frame, and after a load or a restore. An [Orbit] or a [Follow] is at the Center that
// the last frame gave it. With no camera entity, or no [Plugin], it is the pose of the zero [renderer.Camera].
func CameraPose(w *world.World) transform.Transform {
	s, ok := w.System(CameraSystem).(*cameras)
	if !ok {
		return poseOf(renderer.Camera{})
	}
	s.poses.Begin()
	e, camera := s.current(math.MaxInt64)
	return poseOf(s.view(e, camera, asItStands))
}

// poseOf applies the defaults of a view.
func poseOf(view renderer.Camera) transform.Transform {
	if view.Position == view.Target {
		view.Position = view.Target.Add(mgl64.Vec3{3, 2.5, 5})
	}
	back := view.Position.Sub(view.Target).Normalize()
	var right mgl64.Vec3
	for _, top := range [...]mgl64.Vec3{cmp.Or(view.Up, up).Normalize(), up, {0, 0, -back[1]}} {
		if right = top.Cross(back); right.Len() > 1e-9 {
			break
		}
	}
	right = right.Normalize()
	pose := transform.At(view.Position.Elem())
	pose.Rotation = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(right, back.Cross(right), back).Mat4()).Normalize()
	return pose
}

// CameraRelative turns a move about Y, so that -Z leads into the screen and +X to its right. The move keeps
// its length and its Y, however the camera tilts. For a camera that looks straight down, -Z leads up the screen.
func CameraRelative(w *world.World, move mgl64.Vec3) mgl64.Vec3 {
	pose := CameraPose(w)
	ahead := pose.Forward()
	if math.Hypot(ahead[0], ahead[2]) < 1e-6 {
		ahead = pose.Up().Mul(-ahead[1])
	}
	return mgl64.Rotate3DY(math.Atan2(-ahead[0], -ahead[2])).Mul3x1(move)
}
