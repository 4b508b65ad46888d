package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Orbit is the component for a camera that circles a point or an entity. Dragging
// turns it and the wheel zooms, also in a pause, by editing these fields.
//
// It is a camera by itself; add a [Camera] for a lens or a priority. An orthographic
// one with no Height zooms too.
type Orbit struct {
	// Center is the point in the middle of the screen. While Target is alive, it is
	// kept at Target's place in the world plus TargetOffset.
	Center       mgl64.Vec3
	Target       entity.ID
	TargetOffset mgl64.Vec3
	// Stay has the camera go to Target once and stay there: Target is then cleared.
	Stay bool
	// Lag and Started are those of [Follow].
	Lag     float64
	Started bool

	// Distance is how far the camera is from Center. Default 15.
	Distance float64
	// Yaw is the angle around Y: at 0 the camera is on the +Z side, and at π/2 on +X.
	Yaw float64
	// Pitch is the angle above the horizon. It always stops just short of ±π/2.
	Pitch float64
	// The limits of Distance and Pitch. A limit of 0 is none.
	MinDistance, MaxDistance, MinPitch, MaxPitch float64

	// AutoRotate is added to Yaw each second, except during a drag.
	AutoRotate float64
	// DragButton is what to hold for a drag. Default [renderer.MouseLeft].
	DragButton renderer.Key
	// Locked makes it ignore the mouse.
	Locked bool
}

const (
	defaultDistance = 15
	nearestDistance = 1e-3
	farthestZoom    = 1e12
	steepestPitch   = math.Pi/2 - 1e-3
	radiansPerPoint = 0.006
	zoomPerNotch    = 0.9
)

func (o *Orbit) steer(in *world.Input, dt float64) {
	switch button := cmp.Or(o.DragButton, renderer.MouseLeft); {
	case o.Locked || !in.Held(button):
		o.Yaw += o.AutoRotate * dt
	case !in.JustPressed(button): // The motion in the frame of the press may have come before it.
		drag := in.CursorDelta().Mul(radiansPerPoint)
		o.Yaw -= drag[0]
		o.Pitch += drag[1]
	}
	o.limit()
	if notches := in.Wheel()[1]; notches != 0 && !o.Locked {
		o.Distance = mgl64.Clamp(o.Distance*math.Pow(zoomPerNotch, notches), nearestDistance, farthestZoom)
	}
}

func (o *Orbit) limit() {
	o.Distance = max(cmp.Or(o.Distance, defaultDistance), o.MinDistance, nearestDistance)
	o.Distance = min(o.Distance, cmp.Or(o.MaxDistance, o.Distance))
	o.Pitch = mgl64.Clamp(o.Pitch, cmp.Or(o.MinPitch, -steepestPitch), cmp.Or(o.MaxPitch, steepestPitch))
	o.Pitch = mgl64.Clamp(o.Pitch, -steepestPitch, steepestPitch)
}

func (o *Orbit) move(s *cameras) {
	if target := s.World().Entity(o.Target); target.Alive() {
		o.Center = s.chase(o.Center, s.poses.Position(target).Add(o.TargetOffset), o.Started && !o.Stay, o.Lag)
		if o.Stay {
			o.Target = 0
		}
	}
	o.Started = true
	o.limit()
}

func (o *Orbit) aim(view *renderer.Camera) {
	sinYaw, cosYaw := math.Sincos(o.Yaw)
	sinPitch, cosPitch := math.Sincos(o.Pitch)
	away := mgl64.Vec3{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch}
	view.Position, view.Target = o.Center.Add(away.Mul(o.Distance)), o.Center
	if view.Projection == renderer.Orthographic && view.Height == 0 {
		view.Height = 2 * o.Distance * math.Tan(math.Pi/8) // as much as the default perspective sees
	}
}
