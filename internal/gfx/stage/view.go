package stage

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// View is a camera with its defaults filled in, on a screen of some size.
type View struct {
	Eye, Forward mgl64.Vec3
	Orthographic bool

	right, up mgl64.Vec3
	near, far float64
	// half is half the width and height seen: at a depth of 1, or if
	// Orthographic at any.
	half   mgl64.Vec2
	screen mgl64.Vec2
}

func depthRange(c renderer.Camera) (near, far float64) {
	return cmp.Or(c.Near, 0.1), cmp.Or(c.Far, 1000)
}

// normalOr returns v at length 1, or fallback if v is too short to have a direction.
func normalOr(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 1e-12 {
		return v.Mul(1 / length)
	}
	return fallback
}

func newView(c renderer.Camera, width, height int) View {
	v := View{Eye: c.Position, Orthographic: c.Projection == renderer.Orthographic}
	if c.Position == c.Target {
		v.Eye = c.Target.Add(mgl64.Vec3{3, 2.5, 5})
	}
	v.Forward = normalOr(c.Target.Sub(v.Eye), mgl64.Vec3{0, 0, -1})
	for _, up := range [...]mgl64.Vec3{c.Up, {0, 1, 0}, {0, 0, v.Forward[1]}} {
		if v.right = normalOr(v.Forward.Cross(up), mgl64.Vec3{}); v.right != (mgl64.Vec3{}) {
			break
		}
	}
	v.up = v.right.Cross(v.Forward)
	v.near, v.far = depthRange(c)
	v.screen = mgl64.Vec2{float64(width), float64(height)}
	half := math.Tan(cmp.Or(c.FieldOfView, math.Pi/4) / 2)
	if v.Orthographic {
		half = cmp.Or(c.Height, 10) / 2
	}
	v.half = mgl64.Vec2{half * v.screen[0] / v.screen[1], half}
	return v
}

// back is the depth at which rays start: 0, or less if the camera sees behind its eye.
func (v *View) back() float64 { return min(v.near, 0) }

// Matrix maps the world to OpenGL's clip space.
func (v *View) Matrix() mgl64.Mat4 { return v.Lens().Mul4(v.Look()) }

// Look maps the world to the eye's space.
func (v *View) Look() mgl64.Mat4 {
	row := func(axis mgl64.Vec3) mgl64.Vec4 { return axis.Vec4(-axis.Dot(v.Eye)) }
	return mgl64.Mat4FromRows(row(v.right), row(v.up), row(v.Forward.Mul(-1)), mgl64.Vec4{0, 0, 0, 1})
}

// Lens maps the eye's space to OpenGL's clip space.
func (v *View) Lens() mgl64.Mat4 {
	if v.Orthographic {
		return mgl64.Ortho(-v.half[0], v.half[0], -v.half[1], v.half[1], v.near, v.far)
	}
	half := v.half.Mul(v.near)
	return mgl64.Frustum(-half[0], half[0], -half[1], half[1], v.near, v.far)
}

// Sees reports whether some of a ball may be within the four sides of the view.
func (v *View) Sees(middle mgl64.Vec3, radius float64) bool {
	offset := middle.Sub(v.Eye)
	reach := v.half
	if !v.Orthographic { // No part of the ball is deeper than this.
		reach = reach.Mul(offset.Dot(v.Forward) + radius)
	}
	return reach[0] > 0 && math.Abs(offset.Dot(v.right))-radius <= reach[0] && math.Abs(offset.Dot(v.up))-radius <= reach[1]
}

// SetCamera replaces the camera.
func (s *Stage) SetCamera(camera renderer.Camera) error {
	err := s.checkCamera(camera)
	if err == nil {
		s.camera, s.view = camera, newView(camera, s.width, s.height)
	}
	return err
}

// Camera returns the camera as it was set.
func (s *Stage) Camera() renderer.Camera { return s.camera }

// View returns the camera as it is used.
func (s *Stage) View() *View { return &s.view }

// ScreenRay returns the ray through a screen point.
func (s *Stage) ScreenRay(point mgl64.Vec2) renderer.Ray {
	v := &s.view
	aside := v.right.Mul((2*point[0]/v.screen[0] - 1) * v.half[0]).Add(v.up.Mul((1 - 2*point[1]/v.screen[1]) * v.half[1]))
	if v.Orthographic {
		return renderer.Ray{Origin: v.Eye.Add(aside).Add(v.Forward.Mul(v.back())), Direction: v.Forward}
	}
	return renderer.Ray{Origin: v.Eye, Direction: v.Forward.Add(aside).Normalize()}
}

// WorldToScreen returns where a place appears.
func (s *Stage) WorldToScreen(position mgl64.Vec3) (point mgl64.Vec2, ok bool) {
	v := &s.view
	offset := position.Sub(v.Eye)
	depth := offset.Dot(v.Forward)
	if behind := depth <= 0 && depth < v.near; behind || !finite(depth) {
		return point, false
	}
	if v.Orthographic {
		depth = 1
	}
	return mgl64.Vec2{
		(1 + offset.Dot(v.right)/(depth*v.half[0])) * v.screen[0] / 2,
		(1 - offset.Dot(v.up)/(depth*v.half[1])) * v.screen[1] / 2,
	}, true
}
