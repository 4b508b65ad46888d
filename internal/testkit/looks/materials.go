package looks

import (
	"bytes"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var materialRules = []rule{
	{"AWhiteSurfaceVanishesInEvenLight", whiteVanishesInEvenLight},
	{"RoughnessSpreadsAHighlightAndMetalTintsIt", roughnessAndMetal},
	{"EachMapDoesItsPart", eachMapDoesItsPart},
	{"ANormalMapTiltsTheSameWithAndWithoutTangents", normalMapTilts},
	{"GlassTintsWhatIsBehindAndKeepsItsHighlight", glassTints},
	{"OnlyWhatAsksIsShadedAnew", onlyWhatAsks},
}

// No light is gained or lost, however rough or metallic the surface.
func whiteVanishesInEvenLight(s *scene) {
	s.underPanorama(func(mgl64.Vec3) mgl64.Vec3 { return grey(0.5) })
	s.shine(renderer.LightSpec{Off: true})
	for i := range 8 {
		s.ball(renderer.Material{Color: renderer.White, PBR: &renderer.PBR{Metallic: float64(i / 4), Roughness: float64(i%4) / 3}}, float64(i%4*70-105), float64(i/4*70-35))
	}
	got := s.shot()
	for i := range 8 {
		for _, off := range []int{0, 15, 25} {
			s.near(grey(0.5), got.light(i%4*70-105+off, i/4*70-35), 0.025, "ball", i, "off its middle by", off)
		}
	}
}

func roughnessAndMetal(s *scene) {
	s.surround(plainLight)
	s.shine(headOn)
	for i, pbr := range []renderer.PBR{{Roughness: 0.3}, {Roughness: 1}, {Roughness: 0.3, Metallic: 1}} {
		s.ball(renderer.Material{Color: red, PBR: &pbr}, float64(80*i-80), 0)
	}
	got := s.shot()
	assert.Greater(s.t, got.light(-80, 0).Y(), 0.6, "plastic has a white highlight")
	s.near(mgl64.Vec3{0.75, 0, 0}, got.light(-80+18, 0), 0.05, "and is matt beside it")
	s.near(mgl64.Vec3{0.97, 0.01, 0.01}, got.light(0, 0), 0.02, "chalk shows its own colour")
	s.near(rgb(red), got.light(80, 0), 0.01, "a metal's highlight has its colour")
	s.near(grey(0), got.light(80+22, 0), 0.04, "and it is dark beside it")
}

func eachMapDoesItsPart(s *scene) {
	s.underPanorama(func(mgl64.Vec3) mgl64.Vec3 { return grey(0.5) })
	sun := s.shine(renderer.LightSpec{Off: true})
	halves := func(left, right color.NRGBA) renderer.TextureMap {
		return renderer.TextureMap{Picture: sideBySide(left, right)}
	}
	half := color.NRGBA{128, 0, 0, 7}
	s.card(renderer.Material{Color: renderer.White, PBR: &renderer.PBR{Roughness: 1, Occlusion: halves(white, half)}}, at(-100, 40, 0))
	file := renderer.TextureMap{Texture: s.file("glow.png", sideBySide(black, half).Image)}
	s.card(renderer.Material{Color: renderer.Black, PBR: &renderer.PBR{Roughness: 1, Metallic: 1, Emissive: file}}, at(0, 40, 0))

	flipped, second := geometryOf(renderer.Plane, 0), halves(white, half)
	for _, uv := range flipped.UVs {
		flipped.SecondUVs = append(flipped.SecondUVs, [2]float32{1 - uv[0], uv[1]})
	}
	second.SecondUVs = true
	s.put(renderer.MeshSpec{Geometry: flipped, Material: renderer.Material{
		Picture: sideBySide(white, color.NRGBA{255, 0, 0, 255}), PBR: &renderer.PBR{Roughness: 1, Occlusion: second},
	}}, at(100, 40, 0).Mul4(scaled(60)))

	got := s.shot()
	s.near(grey(0.5), got.light(-115, 40), 0.02, "in the open")
	s.near(grey(0.25), got.light(-85, 40), 0.02, "occlusion is a number, whatever its alpha")
	s.near(grey(0), got.light(-15, 40), 0.01, "no glow")
	s.near(mgl64.Vec3{0.216, 0, 0}, got.light(15, 40), 0.01, "a glow is sRGB, whatever its alpha")
	s.near(grey(0.25), got.light(85, 40), 0.02, "occluded by the second UVs")
	s.near(mgl64.Vec3{0.5, 0, 0}, got.light(115, 40), 0.02, "coloured by the first")

	s.empty()
	s.surround(plainLight)
	s.ok(s.SetLight(sun, renderer.LightSpec{Direction: mgl64.Vec3{0, -1, -1}}))
	chalk, mirror := color.NRGBA{255, 255, 0, 255}, color.NRGBA{255, 0, 255, 255}
	s.card(renderer.Material{Color: renderer.White, PBR: &renderer.PBR{Roughness: 1, Metallic: 1, MetalRoughness: halves(chalk, mirror)}}, at(0, 0, 0))
	got = s.shot()
	s.near(grey(0.69), got.light(-15, 0), 0.02, "chalk")
	s.near(grey(0), got.light(15, 0), 0.01, "a mirror that faces away from the sun")
}

func normalMapTilts(s *scene) {
	s.surround(plainLight)
	sun := s.shine(headOn)
	toRight, toTop := color.NRGBA{218, 128, 218, 255}, color.NRGBA{128, 218, 218, 255}
	material := renderer.Material{Color: renderer.White, DoubleSided: true, PBR: &renderer.PBR{Roughness: 1, Normal: renderer.TextureMap{Picture: sideBySide(toRight, toTop)}}}
	bare, given := geometryOf(renderer.Plane, 0), geometryOf(renderer.Plane, 0)
	given.Tangents = slices.Repeat([][4]float32{{1, 0, 0, 1}}, len(given.Positions))
	// Seen from behind, a bump is a dent.
	cases := []struct {
		turn      mgl64.Mat4
		right, up float64
		first     int
	}{{mgl64.Ident4(), 1, 1, -15}, {mgl64.Scale3D(-1, 1, 1), -1, 1, 15}, {mgl64.HomogRotate3DY(math.Pi), 1, -1, 15}}
	for i, c := range cases {
		for row, g := range []*renderer.Geometry{bare, given} {
			s.put(renderer.MeshSpec{Geometry: g, Material: material}, at(float64(90*i-90), float64(80*row-40), 0).Mul4(c.turn).Mul4(scaled(60)))
		}
	}
	s.ok(s.SetLight(sun, renderer.LightSpec{Direction: mgl64.Vec3{-1, -1, -1}}))
	got := s.shot()
	for i, c := range cases {
		for row := range 2 {
			x, y := 90*i-90, 80*row-40
			s.near(grey(0.4+0.4*c.right), got.light(x+c.first, y), 0.03, "sideways, case", i, "tangents", row)
			s.near(grey(0.4+0.4*c.up), got.light(x-c.first, y), 0.03, "upward, case", i, "tangents", row)
		}
	}
}

func glassTints(s *scene) {
	s.surround(plainLight)
	s.shine(headOn)
	s.plane(400, renderer.Material{Color: greyOf(0.5)}, at(0, 0, -100))
	s.ball(renderer.Material{Color: renderer.Color{R: 1, G: 1}, PBR: &renderer.PBR{Roughness: 0.2, Transmission: 1}}, 0, 0)
	got := s.shot()
	s.near(mgl64.Vec3{0.49, 0.49, 0}, got.light(15, 0), 0.03, "through it")
	s.near(grey(1), got.light(0, 0), 0.03, "its highlight")
}

func onlyWhatAsks(s *scene) {
	s.ball(renderer.Material{Color: red}, -60, 0)
	before := s.shot()
	h := s.ball(renderer.Material{Color: red, PBR: &renderer.PBR{Metallic: 1}}, 60, 0)
	got := s.shot()
	assert.Equal(s.t, before.mean(-60, 0, 70), got.mean(-60, 0, 70), "the plain one stays as it was")
	assert.InDelta(s.t, 0.25, got.light(60, 20).X(), 0.1, "without a sky, a mirror shows the ambient light")

	s.DisposeMesh(h)
	s.surround(renderer.Environment{Bloom: 1})
	assert.NotEqual(s.t, before.mean(-60, 0, 30), s.shot().mean(-60, 0, 30))
	s.ok(s.scenery().SetEnvironment(nil))
	assert.True(s.t, bytes.Equal(before.Pix, s.shot().Pix), "the environment leaves no trace")
}
