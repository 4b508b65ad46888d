package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

func (s *Sprite) style() renderer.QuadStyle {
	return renderer.QuadStyle{
		Texture: s.Texture, Picture: s.Picture, Pixelated: s.Pixelated, Additive: s.Additive, Facing: s.Facing, AlphaCutoff: s.AlphaCutoff,
	}
}

// has is style() == *style, but copies nothing.
func (s *Sprite) has(style *renderer.QuadStyle) bool {
	return s.Texture == style.Texture && s.Picture == style.Picture && s.Pixelated == style.Pixelated &&
		s.Additive == style.Additive && s.Facing == style.Facing && s.AlphaCutoff == style.AlphaCutoff
}

// cut sets a Quad.Region to the frame that s shows, and returns its size in the entity's space.
func (s *Sprite) cut(region *mgl32.Vec4, image mgl64.Vec2) (wide, high float64) {
	sheet := s.Region
	if sheet == (renderer.Area{}) {
		sheet.Width, sheet.Height = image[0], image[1]
	}
	columns, frame := uint32(max(s.Columns, 1)), uint32(s.Showing())
	width, height := sheet.Width/float64(columns), sheet.Height/float64(max(s.Rows, 1))
	left, top := sheet.X+width*float64(frame%columns), sheet.Y+height*float64(frame/columns)
	region[0], region[1] = float32(left/image[0]), float32(top/image[1])
	region[2], region[3] = float32((left+width)/image[0]), float32((top+height)/image[1])
	switch {
	case s.Size != mgl64.Vec2{}:
		return s.Size[0], s.Size[1]
	case s.PixelsPerUnit != 0:
		return width / s.PixelsPerUnit, height / s.PixelsPerUnit
	}
	return width / height, 1
}

// place sets q to s, for an entity with that matrix. It reports false if the place is not finite.
func (s *Sprite) place(q *renderer.Quad, m *mgl64.Mat4, image mgl64.Vec2, view *spriteView) bool {
	wide, high := s.cut(&q.Region, image)
	at, right, up := mgl64.Vec3(m[12:15]), mgl64.Vec3(m[0:3]), mgl64.Vec3(m[4:7])
	flipX, pivot := s.FlipX, s.Pivot
	if s.Facing != renderer.FacingFixed && m.Mat3().Det() < 0 { // Turning to the camera would undo the mirroring.
		flipX, right = !flipX, right.Mul(-1)
	}
	if flipX {
		q.Region[0], q.Region[2], pivot[0] = q.Region[2], q.Region[0], -pivot[0]
	}
	if s.FlipY {
		q.Region[1], q.Region[3], pivot[1] = q.Region[3], q.Region[1], -pivot[1]
	}
	if s.Facing == renderer.FacingCamera {
		right, up = spriteRoll(right, up)
	}
	if pivot != (mgl64.Vec2{}) {
		at = at.Sub(view.offset(s.Facing, at, right.Mul(wide), up.Mul(high), pivot))
	}
	var sum float32
	for i := range at { // Part by part, since vectors are copied through memory.
		q.Position[i], q.Right[i], q.Up[i] = float32(at[i]), float32(right[i]*wide), float32(up[i]*high)
		sum += q.Position[i] + q.Right[i] + q.Up[i]
	}
	q.Color, q.Transparency = s.Color, float32(mgl64.Clamp(s.Transparency, 0, 1))
	return sum*0 == 0
}

// spriteRoll returns an entity's axes as they lie on the screen: with their lengths and their
// roll, but without yaw and pitch.
func spriteRoll(right, up mgl64.Vec3) (mgl64.Vec3, mgl64.Vec3) {
	width, height := right.Len(), up.Len()
	sin, cos := right[1]*height, up[1]*width
	if length := math.Hypot(sin, cos); length > 1e-9*width*height {
		sin, cos = sin/length, cos/length
	} else { // It looks straight up or down.
		sin, cos = 0, 1
	}
	return mgl64.Vec3{cos * width, sin * width, 0}, mgl64.Vec3{-sin * height, cos * height, 0}
}

// spriteView finds the camera's axes, for the pivots of sprites that face it. It asks the renderer,
// since a game may set the camera there.
type spriteView struct {
	renderer  renderer.RendererAdapter
	known     bool // in this frame
	right, up mgl64.Vec3
}

// offset returns what leads in the world from a quad's middle to its pivot. The axes are as in the quad.
func (v *spriteView) offset(facing renderer.Facing, at, right, up mgl64.Vec3, pivot mgl64.Vec2) mgl64.Vec3 {
	switch {
	case facing == renderer.FacingCamera:
		v.find()
		on := right.Mul(pivot[0]).Add(up.Mul(pivot[1]))
		return v.right.Mul(on[0]).Add(v.up.Mul(on[1]))
	case facing == renderer.FacingAxis && pivot[0] != 0:
		point, _ := v.renderer.WorldToScreen(at)
		if side := v.renderer.ScreenRay(point).Direction.Cross(up); side.Len() > 0 {
			right = side.Mul(right.Len() / side.Len())
		}
	}
	return right.Mul(pivot[0]).Add(up.Mul(pivot[1]))
}

func (v *spriteView) find() {
	if v.known {
		return
	}
	width, height := v.renderer.Size()
	middle := mgl64.Vec2{float64(width) / 2, float64(height) / 2}
	across := func(by mgl64.Vec2) mgl64.Vec3 {
		from, to := v.renderer.ScreenRay(middle.Sub(by)), v.renderer.ScreenRay(middle.Add(by))
		return to.Origin.Add(to.Direction).Sub(from.Origin.Add(from.Direction)).Normalize()
	}
	v.known, v.right, v.up = true, across(mgl64.Vec2{100, 0}), across(mgl64.Vec2{0, -100})
}
