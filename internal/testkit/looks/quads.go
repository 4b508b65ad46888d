package looks

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

var quadRules = []rule{
	{"QuadsShowForOneFrame", quadsShowForOneFrame},
	{"QuadsFaceAsTheyAreTold", quadsFace},
	{"QuadsShowTheirRegion", quadsShowTheirRegion},
	{"QuadsBlendFarToNearAmongMeshes", quadsBlendFarToNear},
	{"QuadsOfManyTexturesKeepTheirOrder", quadsOfManyTextures},
	{"ThousandsOfQuadsAllShow", thousandsOfQuads},
	{"SquaresLookAsWholeQuadsDo", squaresLookAsWholeQuads},
	{"CutOutQuadsAreSolid", cutOutQuadsAreSolid},
	{"QuadsLieInTheAirAsUnlitMeshesDo", quadsLieInTheAir},
}

func (s *scene) quads(style renderer.QuadStyle, quads ...renderer.Quad) {
	s.t.Helper()
	drawer, ok := renderer.As[renderer.Quads](s.RendererAdapter)
	require.True(s.t, ok)
	s.ok(drawer.DrawQuads(style, quads))
}

func squareQuad(x, y, z, side float32, c renderer.Color, transparency float32) renderer.Quad {
	return renderer.Quad{Position: mgl32.Vec3{x, y, z}, Right: mgl32.Vec3{side}, Up: mgl32.Vec3{0, side}, Color: c, Transparency: transparency}
}

func quadsShowForOneFrame(s *scene) {
	nan := float32(math.NaN())
	s.plane(20, renderer.Material{Color: blue}, at(-100, 0, 10))
	s.quads(renderer.QuadStyle{},
		squareQuad(-100, 0, 0, 40, renderer.Color{}, 0), squareQuad(0, 0, nan, 400, red, 0), squareQuad(0, 0, 0, 400, renderer.Color{R: nan}, 0))
	s.quads(renderer.QuadStyle{Additive: true}, squareQuad(0, 0, 0, 40, red, 0), squareQuad(0, 0, 1, 40, green, 0.5))
	img := s.shot()
	s.near(rgb(blue), img.at(-100, 0), 0.01, "behind a solid")
	s.near(grey(1), img.at(-118, 18), 0.01, "the default colour")
	s.near(grey(0), img.at(-122, 0), 0.01, "beside it")
	s.near(mgl64.Vec3{1, 0.5, 0}, img.at(0, 0), 0.01, "added")
	s.near(grey(0), s.shot().at(0, 0), 0.01, "a frame later")
}

func quadsFace(s *scene) {
	camera := flatCamera
	camera.Position = mgl64.Vec3{500, 0, 0}
	s.ok(s.SetCamera(camera))
	s.quads(renderer.QuadStyle{}, squareQuad(0, 0, 100, 40, red, 0),
		renderer.Quad{Position: mgl32.Vec3{0, 80, 100}, Right: mgl32.Vec3{0, 0, 40}, Up: mgl32.Vec3{0, 40}, Color: red})
	s.quads(renderer.QuadStyle{Facing: renderer.FacingCamera}, renderer.Quad{Right: mgl32.Vec3{50, 50}, Up: mgl32.Vec3{-5, 5}, Color: green})
	s.quads(renderer.QuadStyle{Facing: renderer.FacingAxis},
		renderer.Quad{Position: mgl32.Vec3{0, 0, -100}, Right: mgl32.Vec3{10}, Up: mgl32.Vec3{0, 50, 50}, Color: blue})
	s.quads(renderer.QuadStyle{Facing: renderer.FacingStreak},
		renderer.Quad{Position: mgl32.Vec3{0, -80, 100}, Right: mgl32.Vec3{20}, Up: mgl32.Vec3{300}, Color: red},
		renderer.Quad{Position: mgl32.Vec3{0, -80, 0}, Right: mgl32.Vec3{20}, Up: mgl32.Vec3{300, 0, 40}, Color: red})
	img := s.shot()
	s.near(rgb(red), img.mean(-100, -80, 16), 0.01, "a streak, end on")
	s.near(rgb(red), img.at(27, -73), 0.01, "a streak, foreshortened")
	s.near(grey(0), img.at(33, -80).Add(img.at(0, -67)), 0.01, "beside that")
	s.near(grey(0), img.mean(-100, 0, 10), 0.01, "fixed, edge on")
	s.near(rgb(red), img.mean(-100, 80, 30), 0.01, "fixed, from behind")
	s.near(rgb(green), img.at(20, 20), 0.01, "turned on the screen")
	s.near(grey(0), img.at(-20, 20), 0.01, "beside that")
	s.near(rgb(blue), img.at(80, 20), 0.01, "along its axis")
	s.near(grey(0), img.at(120, 20), 0.01, "beside that")
}

func quadsShowTheirRegion(s *scene) {
	corners := [2][2]color.NRGBA{{{R: 255, A: 255}, {G: 255, A: 255}}, {{B: 255, A: 255}, white}}
	sheet := s.file("sheet.png", painted(2, func(x, y int) color.NRGBA { return corners[y][x] }))
	part, mirrored := squareQuad(0, 0, 0, 60, renderer.White, 0), squareQuad(100, 0, 0, 60, renderer.White, 0)
	part.Region, mirrored.Region = mgl32.Vec4{0.5, 0, 1, 0.5}, mgl32.Vec4{1, 0, 0, 1}
	s.quads(renderer.QuadStyle{Texture: sheet}, part)
	s.quads(renderer.QuadStyle{Texture: sheet, Pixelated: true}, squareQuad(-100, 0, 0, 60, renderer.White, 0), mirrored)
	img := s.shot()
	s.near(rgb(red), img.at(-102, 2), 0.01, "the top left")
	s.near(rgb(blue), img.at(-102, -2), 0.01, "the bottom left")
	s.near(rgb(green), img.mean(0, 0, 58), 0.01, "a part, with nothing of its neighbours")
	s.near(rgb(green), img.at(98, 2), 0.01, "mirrored")
}

func quadsBlendFarToNear(s *scene) {
	for _, z := range []float64{10, -10} {
		s.plane(40, renderer.Material{Color: green, Transparency: 0.5}, at(0, 0, z))
	}
	s.quads(renderer.QuadStyle{}, squareQuad(0, 0, 20, 40, red, 0.5), squareQuad(0, 0, -20, 40, red, 0))
	s.quads(renderer.QuadStyle{Additive: true}, squareQuad(0, 0, 0, 40, blue, 0))
	s.quads(renderer.QuadStyle{}, squareQuad(100, 0, 0.001, 40, green, 0), squareQuad(100, 0, 0, 60, red, 0),
		squareQuad(100, 20, 0, 10, blue, 0), squareQuad(0, 0, -1e9, 1, red, 0))
	img := s.shot()
	s.near(mgl64.Vec3{0.625, 0.375, 0.25}, img.at(0, 0), 0.01, "five layers")
	s.near(rgb(green), img.at(100, 0), 0.01, "a little nearer")
	s.near(rgb(blue), img.at(100, 23), 0.01, "given later")
}

func quadsOfManyTextures(s *scene) {
	const count = 20
	for i := range count {
		shade := color.NRGBA{uint8(10 * i), 0, 255, 255}
		picture := &renderer.Picture{Image: painted(2, func(int, int) color.NRGBA { return shade })}
		s.quads(renderer.QuadStyle{Picture: picture}, squareQuad(float32(10*i-100), 0, float32(-i), 20, renderer.White, 0))
	}
	img := s.shot()
	for i := range count {
		s.near(mgl64.Vec3{float64(10*i) / 255, 0, 1}, img.at(10*i-95, 0), 0.01, i)
	}
}

func thousandsOfQuads(s *scene) {
	const columns, each = 10, 1000
	for _, additive := range []bool{false, true} {
		var quads []renderer.Quad
		for i := range columns * each {
			side := float32(10 * (i % each / (each - 1))) // Only the last of a column has a size.
			quads = append(quads, squareQuad(float32(20*(i/each)-100), 0, -float32(i)/100, side, green, 0))
		}
		s.quads(renderer.QuadStyle{Additive: additive}, quads...)
		img := s.shot()
		for i := range columns {
			s.near(rgb(green), img.at(20*i-100, 0), 0.01, i)
		}
	}
}

// squaresLookAsWholeQuads draws as particles do, where quads with other tails were a frame before.
func squaresLookAsWholeQuads(s *scene) {
	drawer, _ := renderer.As[renderer.Quads](s.RendererAdapter)
	own, nan := direct.QuadStage(drawer), float32(math.NaN())
	require.NotNil(s.t, own)
	corner := &renderer.Picture{Image: painted(2, func(x, y int) color.NRGBA { return either(x+y == 0, white, color.NRGBA{A: 255}) })}
	spoilt := renderer.Quad{Right: mgl32.Vec3{0, 0, nan}, Up: mgl32.Vec3{nan}, Region: mgl32.Vec4{nan}}
	for _, additive := range []bool{false, true} {
		for _, alone := range []bool{false, true} {
			s.quads(renderer.QuadStyle{}, spoilt, spoilt)
			s.shot()
			style := renderer.QuadStyle{Picture: corner, Pixelated: true, Additive: additive, Facing: renderer.FacingCamera}
			heads, _ := own.SpareQuads(1)
			heads[0] = stage.QuadHead{Right: mgl32.Vec2{0, 80}, Color: red, Transparency: 0.5}
			if s.ok(own.DrawSpareQuads(style, 1, true)); !alone {
				s.quads(style, squareQuad(100, 0, -1, 80, green, 0))
			}
			img := s.shot()
			s.near(mgl64.Vec3{0.5, 0, 0}, img.mean(-20, -20, 36), 0.01, "its top left, a quarter turn on")
			s.near(grey(0), img.at(-20, 20).Add(img.at(20, -20)).Add(img.at(-43, -20)), 0.01, "beside that")
			if !alone {
				s.near(rgb(green), img.at(80, 20), 0.01, "a whole quad")
			}
		}
	}
}

func cutOutQuadsAreSolid(s *scene) {
	halves := painted(16, func(x, _ int) color.NRGBA {
		return either(x < 8, color.NRGBA{255, 255, 255, 160}, color.NRGBA{255, 255, 255, 90})
	})
	style := renderer.QuadStyle{Picture: &renderer.Picture{Image: halves}, AlphaCutoff: 0.5}
	leaning := squareQuad(0, 0, 0, 80, red, 0)
	leaning.Up[2] = 80
	s.quads(style, leaning, squareQuad(0, 0, 0, 80, green, 0))
	s.quads(style, squareQuad(100, 0, 0, 80, blue, 0.5))
	img := s.shot()
	s.near(rgb(red), img.at(-20, 20), 0.01, "in front")
	s.near(rgb(green), img.at(-20, -20), 0.01, "behind")
	s.near(grey(0), img.at(20, 0), 0.01, "the hole")
	s.near(mgl64.Vec3{0, 0, 0.5}, img.at(80, 0), 0.01, "fading")
	s.near(grey(0), img.at(120, 0), 0.01, "its hole")
}

func quadsLieInTheAir(s *scene) {
	scenery, _ := renderer.As[renderer.Scenery](s.RendererAdapter)
	s.ok(scenery.SetEnvironment(&renderer.Environment{Exposure: 0.5, Fog: renderer.Fog{Density: 0.002, Color: blue}}))
	bright := renderer.Hex(0xff8030).Times(3)
	for i, additive := range []bool{false, true} {
		s.plane(40, renderer.Material{Color: bright, Transparency: 0.3, Additive: additive}, at(-50, float64(60*i), 0))
		s.quads(renderer.QuadStyle{Additive: additive}, squareQuad(50, float32(60*i), 0, 40, bright, 0.3))
	}
	img := s.shot()
	for i := range 2 {
		s.near(img.mean(-50, 60*i, 8), img.mean(50, 60*i, 8), 0.01, i)
		require.Greater(s.t, img.at(50, 60*i).Sub(img.at(0, 60*i)).Len(), 0.2)
	}
}
