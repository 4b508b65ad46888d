package stage

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/renderer"
)

// largest keeps numbers, and products of two, within the float32 of a GPU.
const largest = 1e18

// checker keeps the first fault of a call. It allocates only for a fault.
type checker struct {
	prefix, owner string // of a field's name
	err           error
}

// check begins checking a call; on a closed stage it has already failed.
func (s *Stage) check(prefix string) checker {
	if s.closed {
		return checker{err: renderer.ErrClosed}
	}
	return checker{prefix: prefix}
}

func (c *checker) fail(field string, value any, want string) {
	if c.err == nil {
		c.err = fmt.Errorf("%w: %s%s is %v; it must be %s", renderer.ErrInvalidSpec, c.prefix+c.owner, field, value, want)
	}
}

func (c *checker) between(field string, v, low, high float64) {
	if v < low || v > high || math.IsNaN(v) {
		c.fail(field, v, fmt.Sprintf("from %v to %.6g", low, high))
	}
}

func (c *checker) size(field string, v float64) {
	if v < 0 || v > largest || math.IsNaN(v) {
		c.fail(field, v, "finite and not negative")
	}
}

func finite(v float64) bool { return math.Abs(v) <= largest }

func (c *checker) number(field string, v float64) {
	if !finite(v) {
		c.fail(field, v, "finite")
	}
}

func (c *checker) vec2(field string, v mgl64.Vec2) {
	if !finite(v[0]) || !finite(v[1]) {
		c.fail(field, v, "finite")
	}
}

func (c *checker) vec3(field string, v mgl64.Vec3) {
	if !finite(v[0]) || !finite(v[1]) || !finite(v[2]) {
		c.fail(field, v, "finite")
	}
}

func (c *checker) area(field string, a renderer.Area) {
	if !finite(a.X) || !finite(a.Y) || !finite(a.Width) || !finite(a.Height) {
		c.fail(field, a, "finite")
	}
}

// color lets parts pass 0 and 1, as animation overshoots and lights glare, but
// catches bytes given for fractions.
func (c *checker) color(field string, v renderer.Color) {
	ok := func(x float32) bool { return x >= -16 && x <= 16 }
	if !ok(v.R) || !ok(v.G) || !ok(v.B) {
		c.fail(field, v, "made of parts from 0 to 1 (renderer.Hex takes bytes)")
	}
}

func known[E ~uint8](c *checker, field string, v, last E) {
	if v > last {
		c.fail(field, v, "one of the constants of its type")
	}
}

func (c *checker) anchor(a *renderer.Anchor) {
	known(c, "Anchor.Space", a.Space, renderer.WorldSpace)
	known(c, "Anchor.Align", a.Align, renderer.BottomRight)
	c.vec3("Anchor.Position", a.Position)
	c.vec2("Anchor.Offset", a.Offset)
}

func (s *Stage) checkMesh(m *renderer.MeshSpec) error {
	c := s.check("MeshSpec.")
	known(&c, "Shape", m.Shape, renderer.Torus)
	if m.Segments != 0 {
		c.between("Segments", float64(m.Segments), 3, 512)
	}
	c.size("Width", m.Width)
	c.size("Height", m.Height)
	c.size("Depth", m.Depth)
	c.size("Diameter", m.Diameter)
	c.size("DiameterTop", m.DiameterTop)
	c.size("DiameterBottom", m.DiameterBottom)
	c.size("Thickness", m.Thickness)
	c.color("Material.Color", m.Material.Color)
	c.color("Material.Emissive", m.Material.Emissive)
	c.color("Material.Specular", m.Material.Specular)
	c.size("Material.Shininess", m.Material.Shininess)
	c.number("Material.Transparency", m.Material.Transparency)
	c.between("Material.AlphaCutoff", m.Material.AlphaCutoff, 0, 1)
	c.vec2("Material.TextureRepeat", m.Material.TextureRepeat)
	if m.Material.Picture != nil {
		c.picture("Material.", m.Material.Picture)
	}
	if m.Material.PBR != nil {
		c.pbr(m.Material.PBR)
	}
	return c.err
}

// pbr lets shares pass 0 and 1, as animation overshoots. They are clamped.
func (c *checker) pbr(p *renderer.PBR) {
	c.number("Material.PBR.Metallic", p.Metallic)
	c.number("Material.PBR.Roughness", p.Roughness)
	c.number("Material.PBR.Transmission", p.Transmission)
	owners := [MapKinds]string{"Material.PBR.MetalRoughness.", "Material.PBR.Normal.", "Material.PBR.Occlusion.", "Material.PBR.Emissive."}
	for kind, m := range mapsOf(p) {
		if m.Picture != nil {
			c.picture(owners[kind], m.Picture)
		}
	}
}

func (c *checker) picture(owner string, p *renderer.Picture) {
	c.owner = owner
	defer func() { c.owner = "" }()
	known(c, "Picture.WrapU", p.WrapU, renderer.WrapMirror)
	known(c, "Picture.WrapV", p.WrapV, renderer.WrapMirror)
	if p.Image == nil {
		c.fail("Picture.Image", nil, "an image")
		return
	}
	size, stride := p.Image.Rect.Size(), p.Image.Stride
	c.between("Picture.Image's width", float64(size.X), 1, texture.MaxSide)
	c.between("Picture.Image's height", float64(size.Y), 1, texture.MaxSide)
	if stride < 4*size.X || float64(len(p.Image.Pix)) < float64(stride)*float64(size.Y-1)+float64(4*size.X) {
		c.fail("Picture.Image's length", len(p.Image.Pix), "enough for its Rect and Stride")
	}
}

func (s *Stage) checkLight(l *renderer.LightSpec) error {
	c := s.check("LightSpec.")
	known(&c, "Kind", l.Kind, renderer.SpotLight)
	c.color("Color", l.Color)
	c.color("GroundColor", l.GroundColor)
	c.size("Intensity", l.Intensity)
	c.vec3("Position", l.Position)
	c.vec3("Direction", l.Direction)
	c.size("Range", l.Range)
	c.between("Angle", l.Angle, 0, math.Pi)
	c.size("ShadowDistance", l.ShadowDistance)
	if l.ShadowSize != 0 {
		c.between("ShadowSize", float64(l.ShadowSize), 16, 4096)
	}
	return c.err
}

func (s *Stage) checkCamera(camera renderer.Camera) error {
	c := s.check("Camera.")
	known(&c, "Projection", camera.Projection, renderer.Orthographic)
	c.vec3("Position", camera.Position)
	c.vec3("Target", camera.Target)
	c.vec3("Up", camera.Up)
	if fov := camera.FieldOfView; fov < 0 || fov >= math.Pi || math.IsNaN(fov) {
		c.fail("FieldOfView", fov, "in radians, above 0 and below π")
	}
	c.size("Height", camera.Height)
	if camera.Projection == renderer.Orthographic {
		c.number("Near", camera.Near)
		c.number("Far", camera.Far)
	} else {
		c.size("Near", camera.Near)
		c.size("Far", camera.Far)
	}
	if near, far := depthRange(camera); far <= near {
		c.fail("Far", far, fmt.Sprint("beyond Near, which is ", near))
	}
	return c.err
}

func (s *Stage) checkText(t *renderer.TextSpec) error {
	c := s.check("TextSpec.")
	c.between("Size", t.Size, 0, 512)
	c.color("Color", t.Color)
	known(&c, "Font", t.Font, renderer.FontMono)
	c.number("Transparency", t.Transparency)
	c.anchor(&t.Anchor)
	c.number("WrapWidth", t.WrapWidth)
	c.between("LineHeight", t.LineHeight, 0, 10)
	c.area("Clip", t.Clip)
	return c.err
}

func (s *Stage) checkRect(r *renderer.RectSpec) error {
	c := s.check("RectSpec.")
	c.number("Width", r.Width)
	c.number("Height", r.Height)
	c.size("CornerRadius", r.CornerRadius)
	c.color("Color", r.Color)
	c.number("Transparency", r.Transparency)
	c.anchor(&r.Anchor)
	c.size("BorderWidth", r.BorderWidth)
	c.color("BorderColor", r.BorderColor)
	c.area("Region", r.Region)
	c.area("Clip", r.Clip)
	if r.Picture != nil {
		c.picture("", r.Picture)
	}
	return c.err
}
