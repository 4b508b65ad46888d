package render

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Orbit is the component for a camera that circles a point or an entity. Dragging
// turns it and the wheel zooms, also in a pause, by editing these fields.
//
// With MouseLook and PadLook it is a third-person camera, which a physics3d.SpringArm keeps out of walls.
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
	// Locked makes it ignore the mouse and the gamepads.
	Locked bool

	// MouseLook, unless 0, has the mouse turn it with no button held, at so many times the usual
	// speed. The camera then captures the cursor. Escape frees that until the next click, and so
	// does a pause, a modal menu, Locked or another camera, for as long as it lasts.
	MouseLook float64 `json:",omitempty"`
	// PadLook, unless 0, has the right stick of any gamepad turn it, at so many times the usual speed.
	// Neither works in a pause.
	PadLook float64 `json:",omitempty"`
	// InvertLook swaps up and down for both.
	InvertLook bool `json:",omitempty"`
}

const (
	defaultDistance = 15
	nearestDistance = 1e-3
	farthestZoom    = 1e12
	steepestPitch   = math.Pi/2 - 1e-3
	radiansPerPoint = 0.006
	zoomPerNotch    = 0.9
	lookPerPoint    = 0.003
	lookPerSecond   = 3
)

// look turns the view as the captured mouse and the right stick say.
func (o *Orbit) look(in *world.Input, dt float64) {
	var turn mgl64.Vec2
	if o.MouseLook != 0 && in.CursorCaptured() {
		turn = in.CursorDelta().Mul(o.MouseLook * lookPerPoint)
	}
	if o.PadLook != 0 {
		stick := mgl64.Vec2{
			in.Value(renderer.PadRightStickRight) - in.Value(renderer.PadRightStickLeft),
			in.Value(renderer.PadRightStickDown) - in.Value(renderer.PadRightStickUp),
		}
		turn = turn.Add(stick.Mul(o.PadLook * lookPerSecond * dt))
	}
	if o.InvertLook {
		turn[1] = -turn[1]
	}
	if finite(turn.Len()) {
		o.Yaw -= turn[0]
		o.Pitch += turn[1]
	}
}

func (o *Orbit) steer(in *world.Input, dt float64) {
	switch button := cmp.Or(o.DragButton, renderer.MouseLeft); {
	case o.Locked || !in.Held(button) || o.MouseLook != 0 && in.CursorCaptured():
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

func (o *Orbit) checkLook() error {
	if !finite(o.MouseLook) || !finite(o.PadLook) {
		return fmt.Errorf("its MouseLook is %v and its PadLook %v; both must be finite", o.MouseLook, o.PadLook)
	}
	return nil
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
