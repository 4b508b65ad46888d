package looks

import (
	"fmt"
	"image/color"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/internal/testkit/panorama"
	"github.com/orrery-ecs/orrery/renderer"
)

// plainLight is an environment that adds nothing, so that a pixel is its light in sRGB.
var plainLight = renderer.Environment{Sky: renderer.Sky{Hidden: true, NoLight: true}, ToneMapping: renderer.ToneClip, NoSunShadows: true}

// headOn is a sun from the flat camera.
var headOn = renderer.LightSpec{Direction: mgl64.Vec3{0, 0, -1}}

func (s *scene) scenery() renderer.Scenery {
	scenery, ok := renderer.As[renderer.Scenery](s.RendererAdapter)
	require.True(s.t, ok, "the adapter is no renderer.Scenery")
	return scenery
}

func (s *scene) surround(e renderer.Environment) { s.ok(s.scenery().SetEnvironment(&e)) }

// underPanorama surrounds the scene with a hidden HDR sky.
func (s *scene) underPanorama(light func(way mgl64.Vec3) mgl64.Vec3) renderer.Environment {
	name := fmt.Sprint(len(s.files), ".hdr")
	s.files[name] = &fstest.MapFile{Data: panorama.Radiance(32, light)}
	e := plainLight
	e.Sky = renderer.Sky{Panorama: name, Hidden: true}
	s.surround(e)
	return e
}

func (s *scene) shine(spec renderer.LightSpec) renderer.LightHandle {
	h, err := s.CreateLight(spec)
	s.ok(err)
	return h
}

// put is add for a mesh that is lit.
func (s *scene) put(spec renderer.MeshSpec, transform mgl64.Mat4) renderer.MeshHandle {
	h, err := s.CreateMesh(spec)
	s.ok(err)
	s.SetMeshTransform(h, transform)
	s.meshes = append(s.meshes, h)
	return h
}

// card is a lit square of 60 that faces the flat camera.
func (s *scene) card(material renderer.Material, transform mgl64.Mat4) renderer.MeshHandle {
	return s.put(renderer.MeshSpec{Shape: renderer.Plane, Width: 60, Height: 60, Material: material}, transform)
}

// ball is a lit sphere of 60.
func (s *scene) ball(material renderer.Material, x, y float64) renderer.MeshHandle {
	return s.put(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 60, Material: material}, at(x, y, 0))
}

// light returns the linear light of a pixel.
func (p shot) light(x, y int) mgl64.Vec3 {
	c := p.at(x, y)
	return mgl64.Vec3{srgb.Decode(c[0]), srgb.Decode(c[1]), srgb.Decode(c[2])}
}

// greyOf returns the colour that gives so much light.
func greyOf(light float64) renderer.Color { return renderer.White.Times(light) }

// sideBySide returns a picture of two colours, left and right.
func sideBySide(left, right color.NRGBA) *renderer.Picture {
	return &renderer.Picture{Image: painted(16, func(x, _ int) color.NRGBA { return either(x < 8, left, right) })}
}
