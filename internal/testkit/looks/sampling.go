package looks

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
)

var samplingRules = []rule{
	{"NoEdgeBleedsOnAnyShape", noEdgeBleeds},
	{"RoundShapesHaveNoSeam", roundShapesHaveNoSeam},
	{"AModelWrapsAsItsSamplerSays", modelsWrapAsTheySay},
	{"AModelShrinksAsItsSamplerSays", modelsShrinkAsTheySay},
}

// halves is black above and white below, or black on the left and white on the right.
func (s *scene) halves(sideways bool) string {
	img := painted(8, func(x, y int) color.NRGBA { return either(sideways && x < 4 || !sideways && y < 4, black, white) })
	return s.file(map[bool]string{false: "rows.png", true: "columns.png"}[sideways], img)
}

// expectDark checks the half of the screen that lies in a direction, but for its middle.
func (s *scene) expectDark(dx, dy int, what ...any) {
	s.t.Helper()
	img, lit := s.shot(), 0
	for i := range width * height {
		if x, y := i%width-width/2, i/width-height/2; x*dx+y*dy > 45 && img.at(x, y)[0] > 0 {
			lit++
		}
	}
	// A sliver on the outline of a ball reads the smallest mipmap.
	assert.LessOrEqual(s.t, lit, 2, "%v", what)
	assert.Greater(s.t, img.at(-60*dx, -60*dy)[0], 0.9, "%v", what)
	s.empty()
}

func noEdgeBleeds(s *scene) {
	rows, columns, size := renderer.Material{Texture: s.halves(false)}, renderer.Material{Texture: s.halves(true)}, scaled(200)
	s.SetClearColor(blue)
	for shape := renderer.Box; shape < renderer.Torus; shape++ {
		transform := size
		if shape == renderer.Ground {
			transform = size.Mul4(mgl64.HomogRotate3DX(math.Pi / 2))
		}
		s.add(renderer.MeshSpec{Shape: shape, Height: 1, Material: rows}, transform)
		s.expectDark(0, 1, shape)
	}
	for _, shape := range []renderer.Shape{renderer.Box, renderer.Plane, renderer.Disc} {
		s.add(renderer.MeshSpec{Shape: shape, Material: columns}, size)
		s.expectDark(-1, 0, shape)
	}
	s.add(renderer.MeshSpec{Shape: renderer.Cylinder, Material: columns}, size.Mul4(mgl64.HomogRotate3DX(math.Pi/2)))
	s.expectDark(-1, 0, "a cylinder's cap")
	s.add(renderer.MeshSpec{Geometry: modelmaker.Square(), Material: rows}, scaled(100))
	s.expectDark(0, 1, "own geometry")

	rows.TextureRepeat = mgl64.Vec2{3, -1}
	s.plane(200, rows, at(0, 0, 0))
	s.expectDark(0, -1, "flipped, and repeated the other way")
	picture := &renderer.Picture{Image: painted(8, func(_, y int) color.NRGBA { return either(y < 4, black, white) })}
	s.plane(200, renderer.Material{Picture: picture}, at(0, 0, 0))
	s.expectDark(0, 1, "a picture")
}

func roundShapesHaveNoSeam(s *scene) {
	material := renderer.Material{Texture: s.halves(true)}
	s.plane(10, material, at(150, 110, 0)) // It shares the texture, and clamps it.
	for _, spec := range []renderer.MeshSpec{
		{Shape: renderer.Sphere},
		{Shape: renderer.Cylinder},
		{Shape: renderer.Cone},
		{Shape: renderer.Capsule},
		{Shape: renderer.Torus},
		{Geometry: geometryOf(renderer.Sphere, 32)},
	} {
		spec.Material = material
		h := s.add(spec, scaled(180).Mul4(mgl64.HomogRotate3DY(math.Pi)))
		img := s.shot()
		s.near(img.at(-1, 0), img.at(0, 0), 0.15, spec.Shape)
		s.DisposeMesh(h)
	}
}

func sampled(g *renderer.Geometry, side int, sampler gltf.Sampler, pixel func(x, y int) color.NRGBA) modelmaker.Maker {
	m, _ := textured(g, painted(side, pixel), gltf.AlphaOpaque)
	m.Samplers, m.Textures[0].Sampler = []*gltf.Sampler{&sampler}, new(0)
	return m
}

func modelsWrapAsTheySay(s *scene) {
	wide := modelmaker.Square()
	wide.UVs = [][2]float32{{0, 2}, {2, 2}, {2, 0}, {0, 0}}
	beyond := map[gltf.WrappingMode][2]float64{gltf.WrapRepeat: {0, 1}, gltf.WrapClampToEdge: {1, 1}, gltf.WrapMirroredRepeat: {1, 0}}
	for u, across := range beyond {
		for v, down := range beyond {
			s.show(sampled(wide, 2, gltf.Sampler{WrapS: u, WrapT: v, MagFilter: gltf.MagNearest}, func(x, y int) color.NRGBA {
				return color.NRGBA{uint8(255 * x), uint8(255 * y), 0, 255}
			}), scaled(100))
			img := s.shot()
			s.near(mgl64.Vec3{across[0], down[0]}, img.at(45, -45), 0.01, u, v)
			s.near(mgl64.Vec3{across[1], down[1]}, img.at(55, -55), 0.01, u, v)
			s.empty()
		}
	}
}

// The picture has stripes of one pixel in red, and of two in green. It is
// shrunk to between its first two mipmaps, so each filter leaves other shades.
func modelsShrinkAsTheySay(s *scene) {
	type shades struct{ red, green string }
	for filter, want := range map[gltf.MinFilter]shades{
		gltf.MinNearest:              {"two", "two"},
		gltf.MinLinear:               {"many", "many"},
		gltf.MinNearestMipMapNearest: {"one", "two"},
		gltf.MinLinearMipMapNearest:  {"one", "many"},
		gltf.MinNearestMipMapLinear:  {"one", "two, dulled"},
		gltf.MinLinearMipMapLinear:   {"one", "many, dulled"},
	} {
		s.show(sampled(modelmaker.Square(), 256, gltf.Sampler{MinFilter: filter}, func(x, _ int) color.NRGBA {
			return color.NRGBA{uint8(x % 2 * 255), uint8(x / 2 % 2 * 255), 0, 255}
		}), scaled(53))
		img := s.shot()
		describe := func(channel int) string {
			seen, least := map[int]bool{}, 1.0
			for x := -45; x < 45; x++ {
				shade := img.at(x, 49)[channel]
				seen[int(shade*25)], least = true, min(least, shade)
			}
			words := []string{"one", "two", "many"}[min(len(seen), 3)-1]
			if len(seen) > 1 && least > 0.3 {
				words += ", dulled"
			}
			return words
		}
		assert.Equal(s.t, want, shades{describe(0), describe(1)}, filter)
		s.empty()
	}
}
